//! The actor that runs one room: expire what is due, decide, store, and only then tell.

mod audience;
mod bot_moves;
mod game_end;
mod game_file;
mod hosted_bots;
mod lag;
mod requests;
mod signals;
mod spectators;
mod steps;
mod supervision;

use std::pin::pin;
use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::{Error, ErrorCode, Message, Status};
use tokio::task::JoinSet;

use super::RoomManager;
use super::limits::RoomCount;
use super::listings::Listing;
use super::mailbox::Mailbox;
use super::roster::Seating;
use crate::domain::room::{Announcement, Command, Event, Fact, Room};
use crate::net::connection::Signal;
use crate::support::metrics::{self, Counted};
use crate::support::time::Timestamp;
use audience::Audience;
use bot_moves::BotAnswer;
use hosted_bots::HostedSeats;
use spectators::SpectatorQueue;
use steps::WaitingStep;

/// The timer of a room with no deadline is set this far ahead, and finds nothing to do.
const IDLE_MS: u32 = 3_600_000;
const VIEWERS: [Option<Seat>; 3] = [Some(Seat::First), Some(Seat::Second), None];

pub(super) struct RoomActor {
    manager: Arc<RoomManager>,
    pub room: Room,
    mailbox: Mailbox,
    pub audience: Audience,
    spectators: SpectatorQueue,
    /// The next move or step that the server chooses for a bot. A room asks for one at a time.
    thinking: JoinSet<BotAnswer>,
    /// The room's count of takebacks when that was asked for.
    takebacks_when_asked: u32,
    waiting_step: Option<Box<WaitingStep>>,
    hosted: Option<Box<HostedSeats>>,
    listing: Option<Listing>,
    /// Until the game is over.
    live: Option<RoomCount>,
    _counted: Counted,
}

impl RoomActor {
    pub(super) fn new(
        manager: Arc<RoomManager>,
        room: Room,
        mailbox: Mailbox,
        live: Option<RoomCount>,
    ) -> Box<RoomActor> {
        let audience = Audience::new(mailbox.room, room.position().opener(), mailbox.signals.clone());
        mailbox.signals.signal(Signal::Attendance);
        let listing = manager.listings.list(&room);
        let (thinking, hosted) = (JoinSet::new(), HostedSeats::of(&room, &mailbox.signals));
        Box::new(RoomActor {
            manager,
            room,
            mailbox,
            audience,
            spectators: SpectatorQueue::default(),
            thinking,
            waiting_step: None,
            takebacks_when_asked: 0,
            hosted,
            listing,
            live,
            _counted: Counted::room(),
        })
    }

    /// Returns once the room is over and no one follows it, with the room out of the registry.
    async fn run(&mut self) {
        let mut alarm_at = Timestamp::now() + IDLE_MS;
        let mut alarm = pin!(tokio::time::sleep_until(alarm_at.instant()));
        loop {
            self.handle_signals().await;
            self.audience.flush();
            self.spectators.drop_the_excess();
            self.answer_the_waiting_step();
            self.prompt_a_bot();
            if self.is_done() {
                return;
            }
            // Most moves push the deadline back, and an alarm that rings early is cheaper than resetting it each time.
            if let Some(deadline) = self.room.deadline().filter(|&deadline| deadline < alarm_at) {
                alarm_at = deadline;
                alarm.as_mut().reset(alarm_at.instant());
            }
            // Requests come first, so that one that was read before a deadline is handled before it.
            tokio::select! {
                biased;
                envelope = self.mailbox.receive() => {
                    self.audience.prefetch();
                    let Some(envelope) = envelope.and_then(|it| self.next_request_from_a_player(it)) else { continue };
                    self.handle_signals().await;
                    if self.awaits_remote_moves(envelope.at) {
                        Box::pin(self.settle_across_nodes(envelope.at, Some(envelope))).await;
                    } else {
                        self.expire_until(envelope.at).await;
                        self.answer(envelope).await;
                    }
                }
                Some(Ok(answer)) = self.thinking.join_next(), if !self.thinking.is_empty() => {
                    Box::pin(self.act_for_the_bot(answer)).await;
                }
                () = &mut alarm => {
                    let now = Timestamp::now();
                    if self.awaits_remote_moves(now) {
                        Box::pin(self.settle_across_nodes(now, None)).await;
                    } else if self.mailbox.is_empty() {
                        self.expire_until(now).await;
                    }
                    alarm_at = self.room.deadline().unwrap_or(Timestamp::now() + IDLE_MS);
                    alarm.as_mut().reset(alarm_at.instant());
                }
                Some(work) = self.spectators.next(), if !self.spectators.is_idle() => {
                    Box::pin(self.serve_spectator(work)).await;
                }
            }
        }
    }

    fn is_done(&self) -> bool {
        let unwanted = self.room.is_cancelled() || (self.room.status() == Status::Finished && self.audience.is_empty());
        unwanted && self.spectators.is_idle() && self.mailbox.is_empty() && self.retire()
    }

    /// Holds the roster's lock throughout, so that no other task for this room can register a player in between.
    fn retire(&self) -> bool {
        let mut roster = self.manager.roster.lock();
        let retired = self.manager.registry.unregister_if_empty(&self.mailbox);
        if retired {
            self.room.remote_seats().for_each(|(_, player)| roster.release(player, self.room.id()));
        }
        retired
    }

    async fn expire_until(&mut self, now: Timestamp) {
        while self.is_due(now) {
            // A failed write stalls the room, which moves its deadline to the next attempt.
            Box::pin(self.commit(self.room.expire())).await.ok();
            if self.room.status() == Status::Waiting {
                // The write that failed may have been the start of the game.
                self.mailbox.signals.signal(Signal::Attendance);
            }
        }
    }

    async fn perform(&mut self, command: Command, at: Timestamp) -> Result<(), Error> {
        let mut events = self.room.decide(command, at)?;
        if let [Event::TurnReady { moves, clocks }] = &events[..] {
            self.audience.flush();
            events = Box::pin(self.compute_turn(moves, *clocks)).await;
        } else if let [Event::Fact(Fact::TookBack { turn, clocks })] = events[..]
            && self.room.settings().is_of_a_file()
        {
            events = vec![Box::pin(self.rewind(turn, clocks)).await?];
        }
        self.commit(events).await
    }

    async fn commit(&mut self, mut events: Vec<Event>) -> Result<(), Error> {
        self.audience.flush();
        let stored = self.store(&mut events).await;
        match &stored {
            Ok(()) => self.apply_and_tell(&events),
            Err(error) if error.code != ErrorCode::Unavailable || self.room.status() == Status::Finished => {}
            Err(_) if self.room.is_stalled() => self.room.apply(&Event::Stalled, Timestamp::now()),
            Err(_) => self.apply_and_tell(&[Event::Stalled]),
        }
        stored
    }

    async fn store(&self, events: &mut Vec<Event>) -> Result<(), Error> {
        let (journal, room) = (&self.manager.journal, self.room.id());
        match &mut events[..] {
            [before @ .., Event::Ended(ending)] => Box::pin(self.store_ending(before, ending)).await?,
            [Event::Said(remark)] => {
                let is_a_repeat = !journal.add_chat(room, remark).await?;
                if is_a_repeat {
                    events.clear();
                }
            }
            _ => {
                let facts: Vec<_> = events.iter().filter_map(Event::fact).cloned().collect();
                if !facts.is_empty() {
                    journal.append(room, facts).await?;
                }
            }
        }
        Ok(())
    }

    fn apply_and_tell(&mut self, events: &[Event]) {
        let now = Timestamp::now();
        // Before the last move is told, since a client may queue again as soon as it sees that.
        if let Some(Event::Ended(ending)) = events.last() {
            self.free_the_players(ending);
        }
        let mut needs_state = false;
        for event in events {
            self.room.apply(event, now);
            match event {
                Event::Fact(Fact::Played { .. }) | Event::Computed { .. } => metrics::count_turn(),
                Event::Presence { .. } if self.room.status() == Status::Waiting => {
                    self.listing = self.manager.listings.list(&self.room);
                }
                _ => {}
            }
            match self.room.announce(event, now) {
                Announcement::Nothing => {}
                Announcement::ToEveryone(message) => self.audience.tell_everyone(&message),
                Announcement::ToSpectators(message) => self.audience.tell_viewers(None, || message.clone()),
                Announcement::MovedToEachViewer => {
                    for viewer in VIEWERS {
                        self.audience.tell_viewers(viewer, || self.room.moved(viewer, now));
                    }
                }
                Announcement::WithNewState(message) => {
                    self.audience.tell_everyone(&message);
                    needs_state = true;
                }
                Announcement::NewState => needs_state = true,
            }
        }
        if needs_state {
            self.send_everyone_the_state();
        }
    }

    fn send_everyone_the_state(&mut self) {
        self.audience.follow_the_opener(self.room.position().opener());
        self.listing = self.manager.listings.list(&self.room);
        for viewer in VIEWERS {
            self.audience.tell_viewers(viewer, || Message::State(Box::new(self.room.state(viewer, Timestamp::now()))));
        }
    }

    pub(super) fn seating(&self, seat: Seat) -> Seating {
        Seating { room: self.room.id(), seat: self.room.starting_seat(seat), signals: self.mailbox.signals.clone() }
    }

    pub(super) fn state_for(&self, viewer: Option<Seat>) -> Message {
        Message::State(Box::new(self.room.state(viewer, Timestamp::now())))
    }

    /// Performs a command that is never refused or stored.
    fn note(&mut self, command: Command) {
        let events = self.room.decide(command, Timestamp::now()).unwrap_or_default();
        self.apply_and_tell(&events);
    }
}
