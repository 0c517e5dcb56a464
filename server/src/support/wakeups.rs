//! Coalesces the runtime's wake-ups, as a network card does its interrupts.
//!
//! Waking a thread for each message costs more than handling it. While the next commit is a moment away, a move gains
//! nothing by being read at once. So during that window idle workers sleep without watching the sockets, and then read
//! all that has come.

use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use tokio::sync::Notify;

/// Tokio's timers count whole milliseconds.
const TIMER_SLACK: Duration = Duration::from_millis(1);

static WINDOW: Mutex<Window> = Mutex::new(Window { end: None, has_work: false });
static SLEEPERS: Condvar = Condvar::new();
static ENDED: Notify = Notify::const_new();

struct Window {
    end: Option<Instant>,
    /// Another thread has woken a task, which a worker must run before it sleeps.
    has_work: bool,
}

/// Until it ends, an idle worker notices no socket, timer or task, unless [`wake_workers`] is called.
pub(crate) fn open_window(length: Duration) {
    *WINDOW.lock() = Window { end: Some(Instant::now() + length), has_work: false };
}

/// The runtime calls this on a worker that has run out of tasks.
pub(crate) fn on_idle() {
    let mut window = WINDOW.lock();
    let Some(end) = window.end else { return };
    if !window.has_work {
        SLEEPERS.wait_until(&mut window, end);
    }
    window.has_work = false;
    if window.end.take_if(|end| *end <= Instant::now()).is_some() {
        drop(window);
        ENDED.notify_waiters();
    }
}

/// Call it after waking a task from outside the runtime, if that task should not wait.
pub(crate) fn wake_workers() {
    WINDOW.lock().has_work = true;
    SLEEPERS.notify_all();
}

/// Returns once the window has ended, and the tasks that are ready have had their turn.
pub(crate) async fn wait_for_input() {
    let (ended, end) = (ENDED.notified(), WINDOW.lock().end);
    if let Some(left) = end.and_then(|end| end.checked_duration_since(Instant::now())) {
        // The timer is for when no worker falls idle.
        tokio::time::timeout(left + TIMER_SLACK, ended).await.ok();
        tokio::task::yield_now().await;
    }
    // A task that yields runs again once its worker has run out of tasks and has polled the sockets.
    tokio::task::yield_now().await;
}
