//! Commands for tests to run as players, and a check that they have gone.

use std::fs;
use std::time::{Duration, Instant};

use boardwire_tests::PATIENCE;
use rustix::process::{Pid, test_kill_process};

use crate::support::User;

pub(crate) const PYTHON_EXAMPLE: &str = r#"python3 "$SOURCE/examples/bot.py""#;
pub(crate) const JAVASCRIPT_EXAMPLE: &str = r#"node "$SOURCE/examples/bot.js""#;
/// Starts a child, and on Linux one that leaves the process group, and lists them and itself in the file `pids`.
pub(crate) const SPAWN_CHILDREN: &str = if cfg!(target_os = "linux") {
    "sleep 300 & child=$!; setsid sleep 300 & echo $$ $child $! >> pids"
} else {
    "sleep 300 & echo $$ $! >> pids"
};

pub(crate) fn mock_engine(habits: &str) -> String {
    format!(r#"node "$SOURCE/tests/tests/terminal/mock_engine.js" {habits}"#)
}

/// The process id of each mock engine that has run, and the commands that it obeyed.
pub(crate) fn heard(user: &User) -> Vec<(i32, String)> {
    let read = |name: &str| {
        let pid = name.strip_prefix("heard-")?.strip_suffix(".txt")?.parse().ok()?;
        Some((pid, fs::read_to_string(user.file(name)).unwrap()))
    };
    fs::read_dir(user.file("")).unwrap().filter_map(|file| read(file.unwrap().file_name().to_str()?)).collect()
}

/// Waits until [`SPAWN_CHILDREN`] has run.
pub(crate) fn spawned_pids(user: &User) -> Vec<i32> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match fs::read_to_string(user.file("pids")) {
            Ok(pids) if pids.ends_with('\n') => {
                break pids.split_whitespace().map(|pid| pid.parse().unwrap()).collect();
            }
            _ => assert!(Instant::now() < deadline, "the program never started"),
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub(crate) fn assert_gone(pids: impl IntoIterator<Item = i32>) {
    for pid in pids {
        assert!(test_kill_process(Pid::from_raw(pid).unwrap()).is_err(), "process {pid} was left behind");
    }
}
