//! Checks every request, message and write as it happens, and keeps the first invariant that is broken.

mod archive;
mod messages;
mod secrets;
mod takebacks;
mod tickets;
mod view;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use boardwire_games::Move;
use boardwire_protocol::request::TakeStep;
use boardwire_protocol::{Player, Request, RoomId, Status};
use uuid::Uuid;

pub(super) use archive::{Archive, Write};
pub(super) use secrets::SECRET_GAME;

use super::coverage::{Coverage, Situation};
use crate::domain::room::Fact;
use crate::support::time::Timestamp;
use tickets::Tickets;
use view::View;

#[derive(Default)]
pub(super) struct Audit {
    pub archive: Archive,
    /// The open connections, by their tabs' numbers.
    pub clients: BTreeMap<usize, Client>,
    pub coverage: Coverage,
    tickets: Tickets,
    moves_sent: BTreeMap<(Uuid, RoomId), Vec<(u64, Move)>>,
    steps_sent: BTreeMap<(Uuid, RoomId), Vec<TakeStep>>,
    room_requests: BTreeMap<(Uuid, RoomId), Vec<Request>>,
    tabs_opened: usize,
    requests_sent: i64,
    started_at: Timestamp,
    pub transcript: Option<Vec<String>>,
    pub fault: Option<String>,
}

/// What one connection has been told and is owed.
#[derive(Default)]
pub(super) struct Client {
    pub player: Uuid,
    pub views: BTreeMap<RoomId, View>,
    is_bot: bool,
    unanswered: BTreeMap<i64, Asked>,
    results_owed: BTreeSet<RoomId>,
}

#[derive(Debug)]
struct Asked {
    request: Request,
    room: Option<RoomId>,
    /// The player's latest ticket when it was sent.
    ticket: Option<usize>,
}

impl Audit {
    pub(super) fn new(keeps_transcript: bool) -> Audit {
        Audit { transcript: keeps_transcript.then(Vec::new), ..Audit::default() }
    }

    fn log(&mut self, line: impl FnOnce() -> String) {
        if let (Some(transcript), None) = (&mut self.transcript, &self.fault) {
            transcript.push(format!("{:>8} {}", Timestamp::now().ms_since(self.started_at), line()));
        }
    }

    fn note_fault(&mut self, checked: Result<()>) {
        if let Err(fault) = checked {
            self.fault.get_or_insert(format!("{fault:#}"));
        }
    }

    /// Returns the logs to restore.
    pub(super) fn start(&mut self) -> Vec<(RoomId, Vec<Fact>)> {
        self.started_at = Timestamp::now();
        for (_, stored) in self.archive.live().filter(|(_, stored)| stored.turns_told > 0) {
            self.coverage.note(Situation::GameRestored);
            self.coverage.note_if(stored.position.is_in_opening(), Situation::OpeningRestored);
            self.coverage.note_if(stored.takebacks.count > 0, Situation::TakebackRestored);
            self.coverage.note_if(stored.position.kind() == *SECRET_GAME, Situation::GameFileRestored);
        }
        self.archive.live().map(|(room, stored)| (room, stored.log.clone())).collect()
    }

    pub(super) fn crash(&mut self, has_unconfirmed_writes: bool) {
        self.log(|| "the server stops".into());
        self.coverage.note_if(has_unconfirmed_writes, Situation::CrashBeforeTelling);
        self.clients.clear();
        self.tickets = Tickets::default();
    }

    /// Returns the new tab's number.
    pub(super) fn connect(&mut self, player: &Player) -> usize {
        self.tabs_opened += 1;
        let tab = self.tabs_opened;
        self.log(|| format!("tab {tab} opens for {}", player.name));
        self.clients.insert(tab, Client { player: player.id, is_bot: player.bot, ..Client::default() });
        tab
    }

    pub(super) fn disconnect(&mut self, tab: usize) {
        self.log(|| format!("tab {tab} closes"));
        self.clients.remove(&tab);
    }

    pub(super) fn unfollow(&mut self, tab: usize, room: RoomId) {
        if let Some(view) = self.clients.get_mut(&tab).and_then(|client| client.views.get_mut(&room)) {
            view.is_followed = false;
        }
    }

    /// Returns the request's id.
    pub(super) fn ask(&mut self, tab: usize, request: &Request, room: Option<RoomId>) -> i64 {
        self.requests_sent += 1;
        let id = self.requests_sent;
        self.log(|| format!("tab {tab} > {}", request.encode(Some(id))));
        self.coverage.note(Situation::Request);
        let client = self.clients.get_mut(&tab).unwrap();
        if let (Request::Move(sent), Some(room)) = (request, room) {
            self.moves_sent.entry((client.player, room)).or_default().push((sent.turn, sent.chosen));
        }
        if let (Request::Step(sent), Some(room)) = (request, room) {
            self.steps_sent.entry((client.player, room)).or_default().push(sent.clone());
        }
        if let Some(room) = room {
            self.room_requests.entry((client.player, room)).or_default().push(request.clone());
        }
        let ticket = self.tickets.latest(client.player);
        client.unanswered.insert(id, Asked { request: request.clone(), room, ticket });
        id
    }

    pub(super) fn moves_sent(&self, player: Uuid, room: RoomId) -> impl Iterator<Item = (u64, Move)> {
        self.moves_sent.get(&(player, room)).into_iter().flatten().copied()
    }

    pub(super) fn steps_sent(&self, player: Uuid, room: RoomId) -> &[TakeStep] {
        self.steps_sent.get(&(player, room)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn begin_write(&mut self, room: RoomId, write: &Write) {
        for player in write.matched_players() {
            let checked = self.tickets.spend(player, room);
            self.note_fault(checked);
        }
    }

    pub(super) fn fail_write(&mut self, room: RoomId, write: &Write) {
        self.log(|| format!("{room} fails to store {write}"));
        self.coverage.note(Situation::FailedWrite);
        if !write.matched_players().is_empty() {
            self.tickets.refund(room);
            self.coverage.note(Situation::FailedMatch);
        }
    }

    pub(super) fn store(&mut self, room: RoomId, write: Write) {
        self.log(|| format!("{room} stores {write}"));
        self.coverage.note_if(!write.matched_players().is_empty(), Situation::Match);
        if let Write::Finish(record) = &write {
            let plays = |client: &&mut Client| record.seats.iter().any(|occupant| occupant.id == client.player);
            self.clients.values_mut().filter(plays).for_each(|client| client.results_owed.extend([room]));
        }
        let checked = self.check_is_asked_for(room, &write);
        self.note_fault(checked);
        let checked = self.archive.store(room, write, &mut self.coverage);
        self.note_fault(checked);
    }

    /// Call it once every clock has run out. `seated` is a player who still has a seat in the roster, which none
    /// should.
    pub(super) fn conclude(&mut self, seated: Option<&Player>) {
        self.note_fault(self.check_nothing_is_left(seated));
    }

    fn check_nothing_is_left(&self, seated: Option<&Player>) -> Result<()> {
        let live = self.archive.live().next().map(|(room, _)| room);
        ensure!(live.is_none(), "{live:?} never got a result");
        ensure!(seated.is_none(), "{seated:?} is still held to a seat");
        for (tab, Client { unanswered, results_owed, views, .. }) in &self.clients {
            ensure!(unanswered.is_empty(), "tab {tab} got no answer to {unanswered:?}");
            ensure!(results_owed.is_empty(), "tab {tab} was not told its result in {results_owed:?}");
            for (room, view) in views {
                // Its player may have left the waiting room from another tab.
                let has_left = view.status == Status::Waiting && !view.is_followed;
                ensure!(view.status == Status::Finished || has_left, "tab {tab} stopped hearing of {room}");
            }
        }
        Ok(())
    }
}
