//! Runs game files' code off the async runtime. Each version of a game has queues and threads of its own. One thread
//! works through a queue while it keeps up, and a job that has had to wait brings another, so neither a slow file nor one
//! room in a loop holds up another room.

use std::collections::{HashMap, VecDeque};
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use boardwire_games::GameKind;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::support::time::Timestamp;
use crate::support::units::ms;

/// A job that has been queued for this long starts another thread, if its lane may have one.
const LONGEST_WAIT: Duration = Duration::from_millis(25);
/// With more queued than this for each thread, a further core is put to work at once.
const JOBS_PER_THREAD: usize = 32;
/// QuickJS checks its limit on CPU time only every few thousand steps, and a step such as sorting a huge list is long.
pub(crate) const ABANDON_AFTER: Duration = Duration::from_secs(8);

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
static QUEUES: LazyLock<Mutex<HashMap<(GameKind, Lane), SharedQueue>>> = LazyLock::new(Mutex::default);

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

impl Lane {
    fn most_threads(self) -> usize {
        match self {
            Lane::Turn => *CORES + 16,
            Lane::Recovery => *CORES + 4,
            Lane::Replay => 2,
        }
    }
}

type SharedQueue = Arc<Mutex<Queue>>;

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    /// A thread counts for as long as it runs, even if no one waits for its job any more.
    threads: usize,
    /// How many jobs threads have ever taken.
    begun: u64,
}

/// The thread ends when the queue is empty.
fn add_thread(queue: &mut Queue, shared: &SharedQueue) {
    queue.threads += 1;
    let shared = shared.clone();
    let next_job = move || {
        let mut queue = shared.lock();
        let job = queue.jobs.pop_front();
        if job.is_some() {
            queue.begun += 1
        } else {
            queue.threads -= 1
        }
        job
    };
    tokio::task::spawn_blocking(|| {
        std::iter::from_fn(next_job).for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))))
    });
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
    let (shared, (done, mut result)) = (QUEUES.lock().entry((game, lane)).or_default().clone(), oneshot::channel());
    let number = {
        let mut queue = shared.lock();
        queue.jobs.push_back(Box::new(|| {
            if !done.is_closed() {
                done.send(work()).ok();
            }
        }));
        if queue.jobs.len() > queue.threads * JOBS_PER_THREAD && queue.threads < lane.most_threads().min(*CORES) {
            add_thread(&mut queue, &shared);
        }
        queue.begun + queue.jobs.len() as u64
    };
    // A turn is abandoned once it has run for too long, or has waited that long in a queue that did not move.
    let (mut begun, mut moved_at) = (0, Timestamp::now());
    loop {
        if let Ok(result) = tokio::time::timeout(LONGEST_WAIT, &mut result).await {
            return result.ok();
        }
        let mut queue = shared.lock();
        if queue.begun < number && queue.threads < lane.most_threads() {
            add_thread(&mut queue, &shared);
        }
        if queue.begun.min(number) > begun {
            (begun, moved_at) = (queue.begun.min(number), Timestamp::now());
        } else if lane == Lane::Turn && Timestamp::now().ms_since(moved_at) >= ms(ABANDON_AFTER) {
            return None;
        }
    }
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
        assert!(
            tokio::time::timeout(LONGEST_WAIT * 2, run_rules(slow, Lane::Replay, || 3)).await.is_err(),
            "threads are bounded"
        );
    }

    #[tokio::test]
    async fn a_turn_does_not_wait_for_ever_behind_threads_that_are_all_stuck() {
        let (stuck, mut hung) = (game("stuck"), Vec::new());
        for _ in 0..Lane::Turn.most_threads() {
            hung.push(block(stuck, Lane::Turn).await);
        }
        tokio::time::pause();
        let job = tokio::spawn(run_rules(stuck, Lane::Turn, || 1));
        while !job.is_finished() {
            tokio::time::advance(Duration::from_secs(1)).await;
        }
        assert_eq!(job.await.unwrap(), None);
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
