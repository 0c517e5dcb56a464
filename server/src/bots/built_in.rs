//! Runs the built-in bots off the async runtime, on a bounded number of threads.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use boardwire_bot::{choose_move, choose_step};
use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Family, GameKind, Level, Move, Position, Seat};
use parking_lot::Mutex;
use rand::seq::IndexedRandom;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use crate::catalogue::threads::ABANDON_AFTER;
use crate::domain::room::Cause;
use crate::support::time::{Timestamp, timeout};

/// Moves with at most this budget have their own lane, so that real-time snake never waits behind a gomoku search.
const QUICK: Duration = Duration::from_millis(100);
/// How many searches of one game file may be stuck before they leave the others fewer threads.
const STUCK_SEARCHES: usize = 2;
/// How long a search of a game file waits to begin. A lane that is only busy is quicker, as its searches share the time.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(crate) struct BotPool {
    quick: Arc<Lane>,
    slow: Arc<Lane>,
    /// A search in a game file runs its code, which may be slow, so each version of one has a lane to itself.
    of_files: Arc<Mutex<HashMap<GameKind, Arc<Lane>>>>,
}

struct Lane {
    workers: Arc<Semaphore>,
    /// For a game file. A search that is abandoned gives its worker back, but keeps one of these while it runs.
    threads: Arc<Semaphore>,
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

pub(crate) struct BotStep {
    /// How many steps come before it.
    pub number: u64,
    pub chosen: Option<(Choice, Vec<Cell>)>,
    pub thinking_ms: u32,
}

impl Lane {
    fn new() -> Arc<Lane> {
        // Half the cores in each lane; the scheduler favours the runtime's threads, which mostly sleep.
        let size = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let [workers, threads] = [size, size + STUCK_SEARCHES].map(|permits| Arc::new(Semaphore::new(permits)));
        Arc::new(Lane { workers, threads, size, searches: Arc::default() })
    }

    /// Searches in a busy lane divide the time, so that a whole class playing the bot still gets prompt replies.
    fn share_of(&self, budget: Duration) -> Duration {
        budget / (Arc::strong_count(&self.searches) - 1).div_ceil(self.size) as u32
    }

    /// Waits for a worker. `counted` is the search's clone of `searches`.
    async fn search<T: Send + 'static>(
        &self,
        counted: Arc<()>,
        budget: Duration,
        choose: impl FnOnce(Duration) -> Option<T> + Send + 'static,
    ) -> (Option<T>, Duration) {
        let worker = self.workers.clone().acquire_owned().await;
        let budget = self.share_of(budget);
        start(move || choose(budget), (worker, counted)).await.unwrap_or_default()
    }

    /// A long native call in the file cannot be interrupted. The bot plays at random if its own search is stuck in one,
    /// or if it cannot begin because others are.
    async fn search_a_file(
        &self,
        position: Position,
        seat: Seat,
        level: Level,
        budget: Duration,
    ) -> (Option<Move>, Duration) {
        let any = position.legal_moves(seat).choose(&mut rand::rng()).copied();
        let permits = async { (self.workers.acquire().await, self.threads.clone().acquire_owned().await) };
        let Ok((_worker, thread)) = timeout(LONGEST_WAIT, permits).await else { return (any, Duration::ZERO) };
        let budget = self.share_of(budget);
        let thinking = start(move || choose_move(&position, seat, level, budget, rand::random()), thread);
        timeout(budget + ABANDON_AFTER, thinking).await.unwrap_or(Ok((any, budget))).unwrap_or_default()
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
            self.lane_of(game)
        } else if is_deep && budget > QUICK {
            self.slow.clone()
        } else {
            self.quick.clone()
        };
        let search = lane.searches.clone();
        async move {
            let turn = position.turn();
            let (chosen, took) = if searches_a_file {
                let _search = search;
                lane.search_a_file(position, seat, level, budget).await
            } else {
                lane.search(search, budget, move |budget| choose_move(&position, seat, level, budget, rand::random()))
                    .await
            };
            BotMove { seat, turn, chosen: chosen.ok_or(Cause::Crash), thinking_ms: took.as_millis() as u32 }
        }
    }

    /// Chooses the step of an opening rule that `position` awaits. Every level but the easy one searches for it.
    pub(crate) fn think_of_a_step(
        &self,
        position: Position,
        level: Level,
        budget: Duration,
    ) -> impl Future<Output = BotStep> + use<> {
        let lane = if level == Level::Easy { self.quick.clone() } else { self.slow.clone() };
        let number = position.opening_steps().len() as u64;
        let search = lane.searches.clone();
        async move {
            let choose = move |budget| choose_step(&position, level, budget, rand::random());
            let (chosen, took) = lane.search(search, budget, choose).await;
            BotStep { number, chosen, thinking_ms: took.as_millis() as u32 }
        }
    }

    /// How many searches are running or waiting.
    pub(crate) fn searches(&self) -> usize {
        let of_files = self.of_files.lock();
        of_files.values().chain([&self.quick, &self.slow]).map(|lane| Arc::strong_count(&lane.searches) - 1).sum()
    }

    fn lane_of(&self, file: GameKind) -> Arc<Lane> {
        self.of_files.lock().entry(file).or_insert_with(Lane::new).clone()
    }
}

/// Searches on a thread that keeps `held` until it is done. Gives what was chosen and the time that it took.
fn start<T: Send + 'static>(
    choose: impl FnOnce() -> T + Send + 'static,
    held: impl Send + 'static,
) -> JoinHandle<(T, Duration)> {
    tokio::task::spawn_blocking(move || {
        let (_held, began) = (held, Timestamp::now());
        (choose(), Timestamp::now().since(began))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only the first of its many moves wins.
    fn start_of(version: u32) -> Position {
        let source = format!(
            "export default {{ name: 'Pick', rules: '{version}', setup: () => '', toMove: () => [0],
               moves: () => [...Array(99).keys()].map(String), play: (_, moves) => moves[0],
               result: (picked) => (picked ? {{ winner: picked === '0' ? 0 : 1 }} : null) }}"
        );
        let game = GameKind::from_source("pick".parse().unwrap(), &source).unwrap();
        Position::new(game, game.layout(None, 0).unwrap()).unwrap()
    }

    #[tokio::test(start_paused = true)]
    async fn stuck_searches_stop_neither_the_bots_of_their_file_nor_the_search_of_its_next_version() {
        let pool = BotPool::new();
        let think = |version| pool.think(start_of(version), Seat::First, Level::Hard, Duration::from_secs(20));
        let lane = pool.lane_of(start_of(1).kind());
        let winning = Some(Move::Action("0".parse().unwrap()));

        lane.threads.forget_permits(STUCK_SEARCHES);
        assert_eq!(think(1).await.chosen.ok(), winning);
        lane.threads.forget_permits(lane.size);
        assert!(think(1).await.chosen.is_ok());
        assert_eq!(think(2).await.chosen.ok(), winning);
    }
}
