//! The built-in engine, thinking off the async runtime.

use anyhow::{Context, Result};
use boardwire_client::Room;
use boardwire_games::{Level, Position, Seat};
use tokio::task::{JoinHandle, spawn_blocking};

use crate::game_loop::Action;

pub(crate) struct Engine {
    level: Level,
    search: Option<Search>,
}

struct Search {
    position: Position,
    task: JoinHandle<Option<Action>>,
}

impl Engine {
    pub(crate) fn new(level: Level) -> Engine {
        Engine { level, search: None }
    }

    /// Chooses `seat`'s move or step. Cancelled and called again on the same position, it carries on with the same search.
    pub(crate) async fn choose(&mut self, room: &Room, position: &Position, seat: Seat) -> Result<Action> {
        let search = match &mut self.search {
            Some(search) if search.position == *position => search,
            stale => {
                let (level, budget) = (self.level, boardwire_bot::think_time(room.state().clock, room.clock_ms(seat)));
                let (searched, seed) = (position.clone(), rand::random());
                let task = spawn_blocking(move || match boardwire_bot::choose_step(&searched, level, budget, seed) {
                    Some((choice, cells)) => Some(Action::Step(choice, cells)),
                    None => Some(Action::Move(seat, boardwire_bot::choose_move(&searched, seat, level, budget, seed)?)),
                });
                stale.insert(Search { position: position.clone(), task })
            }
        };
        let chosen = (&mut search.task).await;
        self.search = None;
        chosen?.context("the engine was asked to move out of turn")
    }
}
