//! The built-in engine, thinking off the async runtime.

use anyhow::{Context, Result};
use boardwire_client::Room;
use boardwire_games::{Level, Move, Position, Seat};
use boardwire_protocol::RoomId;
use tokio::task::{JoinHandle, spawn_blocking};

pub(crate) struct Engine {
    level: Level,
    pending_move: Option<PendingMove>,
}

struct PendingMove {
    about: (RoomId, u32),
    task: JoinHandle<Option<Move>>,
}

impl Engine {
    pub(crate) fn new(level: Level) -> Engine {
        Engine { level, pending_move: None }
    }

    /// Chooses `seat`'s move. Cancelled and called again on the same turn, it carries on with the same search.
    pub(crate) async fn choose(&mut self, room: &Room, position: &Position, seat: Seat) -> Result<Move> {
        let about = (room.state().room, room.state().turn);
        let pending_move = match &mut self.pending_move {
            Some(pending_move) if pending_move.about == about => pending_move,
            stale => {
                let position = position.clone();
                let (level, budget) = (self.level, boardwire_bot::think_time(room.state().clock, room.clock_ms(seat)));
                let task =
                    spawn_blocking(move || boardwire_bot::choose_move(&position, seat, level, budget, rand::random()));
                stale.insert(PendingMove { about, task })
            }
        };
        let chosen = (&mut pending_move.task).await;
        self.pending_move = None;
        chosen?.context("the engine was asked to move out of turn")
    }
}
