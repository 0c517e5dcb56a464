//! Where the built-in bots think: off the async runtime, on a bounded number of threads.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use boardwire_games::{Family, Level, Move, Position, Seat};
use tokio::sync::Semaphore;

use crate::domain::room::Cause;
use crate::support::time::Timestamp;

/// Thoughts this short have their own workers, so that a real-time snake never waits behind a gomoku search.
const QUICK: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct BotPool {
    quick: Arc<Lane>,
    slow: Arc<Lane>,
}

struct Lane {
    workers: Arc<Semaphore>,
    size: u32,
    thinkers: AtomicU32,
}

pub(crate) struct Thought {
    pub seat: Seat,
    pub turn: u32,
    pub chosen: Result<Move, Cause>,
    /// How long it held a worker.
    pub thought_ms: u32,
}

impl BotPool {
    pub(crate) fn new() -> BotPool {
        // Half the cores in each lane; the scheduler favours the runtime's threads, which mostly sleep.
        let size = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let lane = || Lane { workers: Arc::new(Semaphore::new(size)), size: size as u32, thinkers: AtomicU32::new(0) };
        BotPool { quick: Arc::new(lane()), slow: Arc::new(lane()) }
    }

    pub(crate) fn think(
        &self,
        position: Position,
        seat: Seat,
        level: Level,
        budget: Duration,
    ) -> impl Future<Output = Thought> + use<> {
        let searches = level == Level::Hard && position.kind().family() != Family::TicTacToe;
        let place = Place::take(if searches && budget > QUICK { &self.slow } else { &self.quick });
        async move {
            let turn = position.turn();
            let worker = place.0.workers.clone().acquire_owned().await;
            let budget = place.share_of(budget);
            let thinking = tokio::task::spawn_blocking(move || {
                let (_held, began) = ((worker, place), Timestamp::now());
                let chosen = boardwire_bot::choose_move(&position, seat, level, budget, rand::random());
                (chosen, Timestamp::now().since(began))
            });
            let (chosen, took) = thinking.await.unwrap_or_default();
            Thought { seat, turn, chosen: chosen.ok_or(Cause::Crash), thought_ms: took.as_millis() as u32 }
        }
    }
}

/// Counts one thinker, waiting or at work, for as long as it lives.
struct Place(Arc<Lane>);

impl Place {
    fn take(lane: &Arc<Lane>) -> Place {
        lane.thinkers.fetch_add(1, Ordering::Relaxed);
        Place(lane.clone())
    }

    /// A crowded lane thinks less deeply, so that a whole class playing the bot still gets prompt replies.
    fn share_of(&self, budget: Duration) -> Duration {
        budget / self.0.thinkers.load(Ordering::Relaxed).div_ceil(self.0.size).max(1)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.thinkers.fetch_sub(1, Ordering::Relaxed);
    }
}
