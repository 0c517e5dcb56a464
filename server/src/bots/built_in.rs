//! Runs the built-in bots off the async runtime, on a bounded number of threads.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use boardwire_games::{Family, GameId, Level, Move, Position, Seat};
use parking_lot::Mutex;
use rand::seq::IndexedRandom;
use tokio::sync::Semaphore;

use crate::catalogue::threads::ABANDON_AFTER;
use crate::domain::room::Cause;
use crate::support::time::{Timestamp, timeout};

/// Moves with at most this budget have their own lane, so that real-time snake never waits behind a gomoku search.
const QUICK: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct BotPool {
    quick: Arc<Lane>,
    slow: Arc<Lane>,
    /// A search in a game file runs its code, which may be slow, so each such game has a lane to itself.
    of_files: Arc<Mutex<HashMap<GameId, Arc<Lane>>>>,
}

struct Lane {
    workers: Arc<Semaphore>,
    size: usize,
    /// Each search, waiting or running, holds a clone, so the reference count is one more than their number.
    searches: Arc<()>,
}

pub(crate) struct BotMove {
    pub seat: Seat,
    pub turn: u32,
    pub chosen: Result<Move, Cause>,
    /// How long it held a worker.
    pub thinking_ms: u32,
}

impl Lane {
    fn new() -> Arc<Lane> {
        // Half the cores in each lane; the scheduler favours the runtime's threads, which mostly sleep.
        let size = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        Arc::new(Lane { workers: Arc::new(Semaphore::new(size)), size, searches: Arc::default() })
    }
}

impl BotPool {
    pub(crate) fn new() -> BotPool {
        BotPool { quick: Lane::new(), slow: Lane::new(), of_files: Arc::default() }
    }

    pub(crate) fn think(
        &self,
        position: Position,
        seat: Seat,
        level: Level,
        budget: Duration,
    ) -> impl Future<Output = BotMove> + use<> {
        let game = position.kind();
        let searches_a_file = game.family() == Family::File && level != Level::Easy;
        let is_deep = level == Level::Hard && game.family() != Family::TicTacToe;
        let lane = if searches_a_file {
            self.of_files.lock().entry(game.game_id()).or_insert_with(Lane::new).clone()
        } else if is_deep && budget > QUICK {
            self.slow.clone()
        } else {
            self.quick.clone()
        };
        let search = lane.searches.clone();
        async move {
            let turn = position.turn();
            let worker = lane.workers.clone().acquire_owned().await;
            // Searches in a busy lane divide the time, so that a whole class playing the bot still gets prompt replies.
            let budget = budget / (Arc::strong_count(&search) - 1).div_ceil(lane.size) as u32;
            let fallback = searches_a_file.then(|| position.legal_moves(seat).choose(&mut rand::rng()).copied());
            let thinking = tokio::task::spawn_blocking(move || {
                let (_held, began) = ((worker, search), Timestamp::now());
                let chosen = boardwire_bot::choose_move(&position, seat, level, budget, rand::random());
                (chosen, Timestamp::now().since(began))
            });
            let (chosen, took) = match fallback {
                // A long native call in the file cannot be interrupted, and the bot then plays at random.
                Some(any) => timeout(budget + ABANDON_AFTER, thinking).await.unwrap_or(Ok((any, budget))),
                None => thinking.await,
            }
            .unwrap_or_default();
            BotMove { seat, turn, chosen: chosen.ok_or(Cause::Crash), thinking_ms: took.as_millis() as u32 }
        }
    }
}
