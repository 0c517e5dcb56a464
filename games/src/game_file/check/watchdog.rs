//! Notices a check that is stuck. QuickJS looks at its time limit only every few thousand steps, so a loop of long
//! native calls, such as sorting a huge list, can run for many minutes.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, panic, thread};

use crate::moves::Turn;

/// The patience is counted in this many waits, so that a process that is suspended for a while uses up only one.
const WAITS: u32 = 8;

/// How far a check has come.
#[derive(Default)]
pub struct Progress(Mutex<Place>);

#[derive(Default)]
struct Place {
    turns: Vec<Turn>,
    has_changed: bool,
}

impl Progress {
    pub(super) fn change(&self, change: impl FnOnce(&mut Vec<Turn>)) {
        let mut place = self.place();
        change(&mut place.turns);
        place.has_changed = true;
    }

    /// From the start of the game, up to and including the turn that is being played.
    pub(super) fn turns(&self) -> Vec<Turn> {
        self.place().turns.clone()
    }

    fn place(&self) -> MutexGuard<'_, Place> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Does `work` on another thread. If that makes no progress for `patience`, the error is the turns that lead there. The
/// thread cannot be stopped, so the process should then end.
pub fn with_watchdog<T: Send + 'static>(
    patience: Duration,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
) -> Result<T, Vec<Turn>> {
    let progress = Arc::new(Progress::default());
    let (shared, (running, ended)) = (progress.clone(), mpsc::channel::<()>());
    let worker = thread::spawn(move || {
        let _running = running;
        work(&shared)
    });
    let mut idle_waits = 0;
    while ended.recv_timeout(patience / WAITS) == Err(RecvTimeoutError::Timeout) {
        idle_waits = if mem::take(&mut progress.place().has_changed) { 0 } else { idle_waits + 1 };
        if idle_waits == WAITS {
            return Err(progress.turns());
        }
    }
    Ok(worker.join().unwrap_or_else(|panicked| panic::resume_unwind(panicked)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_is_stuck_is_reported_with_its_turns() {
        let (_release, released) = mpsc::channel::<()>();
        let stuck = with_watchdog(Duration::from_secs(1), move |progress| {
            progress.change(|turns| turns.push([None; 2]));
            released.recv()
        });
        assert_eq!(stuck, Err(vec![[None; 2]]));
    }
}
