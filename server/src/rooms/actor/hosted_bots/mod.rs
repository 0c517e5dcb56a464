//! The hosted bots of one room: their share of the server's processes, and their logs.

mod player;
mod wait;

use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::api::BotLog;
use boardwire_protocol::{BotWait, Error, RoomId};
use tokio::sync::Mutex;
use uuid::Uuid;

use crate::bots::built_in::BotMove;
use crate::bots::hosting::{Job, ProcessPermits, Purpose};
use crate::domain::room::Room;
use crate::net::connection::RoomSignals;
use crate::rooms::RoomManager;
use crate::store::Store;
use player::{HostedPlayer, Question, SharedLog};
use wait::WaitReporter;

/// Dropping it, and any move in progress, kills the bots' processes. Its pairs are by the seats that the bots started on.
pub(super) struct HostedSeats {
    children: Arc<Mutex<Children>>,
    logs: [Option<SharedLog>; 2],
    /// Whether turns were played before this room was loaded, so that only the store has their logs.
    is_resumed: bool,
    waits: WaitReporter,
}

struct Children {
    players: [Option<HostedPlayer>; 2],
    admitted: Option<(Job, ProcessPermits)>,
}

impl HostedSeats {
    /// `None` for a room without one.
    pub(super) fn of(room: &Room, signals: &RoomSignals) -> Option<Box<HostedSeats>> {
        let players = Seat::BOTH.map(|seat| HostedPlayer::of(room, room.present_seat(seat)));
        let logs = Seat::BOTH.map(|seat| players[seat].as_ref().map(|player| player.log.clone()));
        let is_resumed = room.turn() as usize > room.opening_turns();
        logs.iter().any(Option::is_some).then(|| {
            let children = Arc::new(Mutex::new(Children { players, admitted: None }));
            Box::new(HostedSeats { children, logs, is_resumed, waits: WaitReporter::new(signals.clone()) })
        })
    }

    pub(super) fn wait(&self) -> Option<BotWait> {
        self.waits.current()
    }

    pub(super) fn think(
        &self,
        manager: Arc<RoomManager>,
        room: &Room,
        seat: Seat,
    ) -> Option<impl Future<Output = BotMove> + use<>> {
        let owner = room.occupant(seat).filter(|bot| bot.version.is_some())?.owner?;
        let tournament = room.settings().tournament().map(|(id, _)| id);
        let cpu_ms = room.settings().cpu_ms();
        let (position, opening_turns) = (room.position().clone(), room.opening_turns());
        let question = Question { position, seat, opening_turns, cpu_ms, clock_ms: room.banked_ms(seat) };
        let (children, count) = (self.children.clone(), self.logs.iter().flatten().count() as u32);
        let (waits, starting_seat) = (self.waits.clone(), room.starting_seat(seat));
        Some(async move {
            let mut children = children.lock().await;
            let job = match children.admitted {
                Some((job, _)) => job,
                None => {
                    let admitted = waits.during(BotWait::Process, admit(&manager, owner, tournament, count)).await;
                    children.admitted.insert(admitted).0
                }
            };
            let player = children.players[starting_seat].as_mut().expect("a seat with a version has a player");
            let (chosen, thinking_ms) = player.least_loaded(&manager, job, &question, &waits).await;
            BotMove { seat, turn: question.position.turn(), chosen, thinking_ms }
        })
    }

    pub(super) async fn logs(&self, store: &Store, room: &Room) -> Result<Vec<BotLog>, Error> {
        let mut logs = Vec::new();
        for (seat, bot) in room.claimed_seats() {
            let Some(shared) = &self.logs[room.starting_seat(seat)] else { continue };
            let stored =
                if self.is_resumed { store.with_priority().bot_turns(room.id(), bot).await? } else { Vec::new() };
            let mut log = shared.lock().merged_with(stored);
            log.seat = seat;
            logs.push(log);
        }
        Ok(logs)
    }
}

/// Waits until there is room for a game's `count` bots.
async fn admit(manager: &RoomManager, owner: Uuid, tournament: Option<RoomId>, count: u32) -> (Job, ProcessPermits) {
    let (account, purpose) = match tournament {
        Some(id) => (manager.store.organiser(id).await.unwrap_or(owner), Purpose::Tournament),
        None => (owner, Purpose::Game),
    };
    let job = Job { account, purpose, may_idle: count < 2 };
    (job, manager.host.capacity.process_permits(job, count).await)
}
