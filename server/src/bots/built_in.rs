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
    quick: Arc<Workers>,
    slow: Arc<Workers>,
}

struct Workers {
    workers: Arc<Semaphore>,
    size: u32,
    thinkers: AtomicU32,
}

pub(crate) struct BotMove {
    pub seat: Seat,
    pub turn: u32,
    pub chosen: Result<Move, Cause>,
    /// How long it held a worker.
    pub thinking_ms: u32,
}

impl BotPool {
    pub(crate) fn new() -> BotPool {
        // Half the cores in each lane; the scheduler favours the runtime's threads, which mostly sleep.
        let size = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let lane =
            || Workers { workers: Arc::new(Semaphore::new(size)), size: size as u32, thinkers: AtomicU32::new(0) };
        BotPool { quick: Arc::new(lane()), slow: Arc::new(lane()) }
    }

    pub(crate) fn think(
        &self,
        position: Position,
        seat: Seat,
        level: Level,
        budget: Duration,
    ) -> impl Future<Output = BotMove> + use<> {
        let searches = level == Level::Hard && position.kind().family() != Family::TicTacToe;
        let thinker = Thinker::take(if searches && budget > QUICK { &self.slow } else { &self.quick });
        async move {
            let turn = position.turn();
            let worker = thinker.0.workers.clone().acquire_owned().await;
            let budget = thinker.share_of(budget);
            let thinking = tokio::task::spawn_blocking(move || {
                let (_held, began) = ((worker, thinker), Timestamp::now());
                let chosen = boardwire_bot::choose_move(&position, seat, level, budget, rand::random());
                (chosen, Timestamp::now().since(began))
            });
            let (chosen, took) = thinking.await.unwrap_or_default();
            BotMove { seat, turn, chosen: chosen.ok_or(Cause::Crash), thinking_ms: took.as_millis() as u32 }
        }
    }
}

/// Counts one thinker, waiting or at work, for as long as it lives.
struct Thinker(Arc<Workers>);

impl Thinker {
    fn take(lane: &Arc<Workers>) -> Thinker {
        lane.thinkers.fetch_add(1, Ordering::Relaxed);
        Thinker(lane.clone())
    }

    /// A crowded lane thinks less deeply, so that a whole class playing the bot still gets prompt replies.
    fn share_of(&self, budget: Duration) -> Duration {
        budget / self.0.thinkers.load(Ordering::Relaxed).div_ceil(self.0.size).max(1)
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.0.thinkers.fetch_sub(1, Ordering::Relaxed);
    }
}
