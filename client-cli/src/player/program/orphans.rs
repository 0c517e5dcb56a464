//! Descendants that left their process group, as a daemon or `timeout` does. Only Linux lets us find them.

use std::fs;
use std::sync::{Mutex, PoisonError};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid};

/// Bounds the rounds of killing, in case a process forks as fast as it is killed.
const MOST_GENERATIONS: usize = 100;

static WATCH: Mutex<Watch> = Mutex::new(Watch { guards: 0, unrelated: Vec::new() });

struct Watch {
    guards: usize,
    /// Children that were there first, such as those of a shell that this process replaced.
    unrelated: Vec<Pid>,
}

/// Makes orphans our children. Nothing says whose they were, so they are ended when the last guard is dropped.
pub(super) struct Guard(());

impl Guard {
    pub(super) fn new() -> Guard {
        let mut watch = WATCH.lock().unwrap_or_else(PoisonError::into_inner);
        if watch.guards == 0 {
            // Without it, process groups still end.
            let _ = set_child_subreaper(Some(getpid()));
            watch.unrelated = children();
        }
        watch.guards += 1;
        Guard(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut watch = WATCH.lock().unwrap_or_else(PoisonError::into_inner);
        watch.guards -= 1;
        if watch.guards > 0 {
            return;
        }
        for _ in 0..MOST_GENERATIONS {
            let orphans = children().into_iter().filter(|child| !watch.unrelated.contains(child));
            let killed: Vec<Pid> = orphans.filter(|&orphan| kill_process(orphan, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                break;
            }
            for orphan in killed {
                let _ = waitpid(Some(orphan), WaitOptions::empty());
            }
        }
    }
}

/// Those of the main thread, which starts every program and is given the orphans.
fn children() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id())).unwrap_or_default();
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
