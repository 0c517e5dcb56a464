//! Runs game files' code off the async runtime. Each game has threads of its own, and a job that proves slow steps
//! aside, so neither a slow file nor one room in a loop holds up another room.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use boardwire_games::{GameId, GameKind};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::support::time::timeout;

/// A job that has run for this long gives up its place, if the lane has one for a slow job.
const SLOW_AFTER: Duration = Duration::from_millis(25);
/// QuickJS checks its limit on CPU time only every few thousand steps, and a step such as sorting a huge list is long.
pub(crate) const ABANDON_AFTER: Duration = Duration::from_secs(8);

static LANES: LazyLock<Mutex<HashMap<(GameId, Lane), Places>>> = LazyLock::new(Mutex::default);

#[cfg(test)]
thread_local! {
    /// The simulation must not depend on how threads are scheduled.
    pub(crate) static RUNS_INLINE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Lane {
    /// Setting up a game, or one turn of it. A job is abandoned after [`ABANDON_AFTER`].
    Turn,
    /// Bringing back a game in play.
    Recovery,
    /// Whole games for whoever asks, which must not delay those in play.
    Replay,
}

#[derive(Clone)]
struct Places {
    quick: Arc<Semaphore>,
    slow: Arc<Semaphore>,
}

impl Places {
    fn new(lane: Lane) -> Places {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let (quick, slow) = match lane {
            Lane::Turn => (cores, 16),
            Lane::Recovery => (cores, 4),
            Lane::Replay => (1, 1),
        };
        Places { quick: Arc::new(Semaphore::new(quick)), slow: Arc::new(Semaphore::new(slow)) }
    }
}

/// Does `work`, which plays `game`. For a built-in game that is quick, and is done at once. `None` if it was abandoned
/// or panicked.
pub(crate) async fn run_rules<T: Send + 'static>(
    game: GameKind,
    lane: Lane,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    if game.version().is_none() {
        return Some(work());
    }
    #[cfg(test)]
    if RUNS_INLINE.get() {
        tokio::task::yield_now().await;
        return Some(work());
    }
    let places = LANES.lock().entry((game.game_id(), lane)).or_insert_with(|| Places::new(lane)).clone();
    // The thread shares the place, so that a job that no one waits for any more still counts.
    let place = Arc::new(Mutex::<OwnedSemaphorePermit>::new(places.quick.acquire_owned().await.ok()?));
    let held = place.clone();
    let mut job = tokio::task::spawn_blocking(move || (work(), held).0);
    if let Ok(done) = tokio::time::timeout(SLOW_AFTER, &mut job).await {
        return done.ok();
    }
    let slow_job = async {
        tokio::select! {
            done = &mut job => return done.ok(),
            Ok(slow) = places.slow.acquire_owned() => *place.lock() = slow,
        }
        job.await.ok()
    };
    if lane == Lane::Turn { timeout(ABANDON_AFTER, slow_job).await.ok()? } else { slow_job.await }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn game(id: &str) -> GameKind {
        let source =
            "export default { name: 'A', rules: '', setup() {}, toMove() {}, moves() {}, play() {}, result() {} }";
        GameKind::from_source(id.parse().unwrap(), source).unwrap()
    }

    /// Starts a job that lasts until the sender is dropped, and waits until it has a thread.
    async fn block(game: GameKind, lane: Lane) -> (mpsc::Sender<()>, tokio::task::JoinHandle<Option<()>>) {
        let ((release, released), (begin, begun)) = (mpsc::channel::<()>(), tokio::sync::oneshot::channel());
        let job = tokio::spawn(run_rules(game, lane, move || {
            begin.send(()).unwrap();
            released.recv().ok();
        }));
        begun.await.unwrap();
        (release, job)
    }

    #[tokio::test]
    async fn jobs_that_hang_hold_up_neither_their_own_game_nor_another() {
        let (slow, mut hung) = (game("hangs"), Vec::new());
        for lane in [Lane::Turn; 16].into_iter().chain([Lane::Replay; 2]) {
            hung.push(block(slow, lane).await);
        }
        assert_eq!(run_rules(slow, Lane::Turn, || 1).await, Some(1));
        assert_eq!(run_rules(game("other"), Lane::Replay, || 2).await, Some(2));
        assert!(timeout(SLOW_AFTER * 2, run_rules(slow, Lane::Replay, || 3)).await.is_err(), "threads are bounded");
    }

    #[tokio::test]
    async fn a_turn_that_never_returns_is_abandoned() {
        let (_release, job) = block(game("abandoned"), Lane::Turn).await;
        tokio::time::pause();
        while !job.is_finished() {
            tokio::time::advance(Duration::from_secs(1)).await;
        }
        assert_eq!(job.await.unwrap(), None);
    }
}
