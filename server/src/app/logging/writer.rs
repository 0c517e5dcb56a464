//! Writes the log on a thread of its own, so that a blocked standard error blocks nothing else.

use std::io::{self, Write};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

const MAX_BYTES: usize = 1 << 20;
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);
/// Lines that arrive during this wait share one write, and need not wake the thread.
const BATCH_INTERVAL: Duration = Duration::from_millis(5);

static BACKLOG: Mutex<Backlog> = Mutex::new(Backlog::EMPTY);
static ADDED: Condvar = Condvar::new();
static WRITTEN: Condvar = Condvar::new();

struct Backlog {
    lines: Vec<u8>,
    dropped: u64,
    is_being_written: bool,
}

impl Backlog {
    const EMPTY: Backlog = Backlog { lines: Vec::new(), dropped: 0, is_being_written: false };

    fn add(&mut self, line: &[u8]) {
        if self.lines.len() < MAX_BYTES { self.lines.extend_from_slice(line) } else { self.dropped += 1 }
    }
}

/// Takes a whole line at each write, and never waits for the log's reader.
pub(super) struct LogWriter;

impl Write for LogWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        BACKLOG.lock().add(line);
        ADDED.notify_one();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn start() -> io::Result<()> {
    std::thread::Builder::new().name("log".into()).spawn(keep_writing).map(drop)
}

/// Waits a moment for the lines so far to be written, and returns whether they were.
pub(crate) fn flush() -> bool {
    let is_pending = |backlog: &mut Backlog| backlog.is_being_written || !backlog.lines.is_empty();
    !WRITTEN.wait_while_for(&mut BACKLOG.lock(), is_pending, FLUSH_TIMEOUT).timed_out()
}

fn keep_writing() {
    loop {
        let Backlog { lines, dropped, .. } = {
            let mut backlog = BACKLOG.lock();
            ADDED.wait_while(&mut backlog, |backlog| backlog.lines.is_empty());
            std::mem::replace(&mut *backlog, Backlog { is_being_written: true, ..Backlog::EMPTY })
        };
        if dropped > 0 {
            tracing::error!(lines = dropped, "the log was not read in time, and lines were dropped");
        }
        // There is nowhere to report a failure, such as a full disk.
        io::stderr().write_all(&lines).ok();
        BACKLOG.lock().is_being_written = false;
        WRITTEN.notify_all();
        std::thread::sleep(BATCH_INTERVAL);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_backlog_drops_whole_lines_and_counts_them() {
        let mut backlog = Backlog::EMPTY;
        (0..1_030).for_each(|_| backlog.add(&[b'x'; 1_024]));
        assert_eq!((backlog.lines.len(), backlog.dropped), (MAX_BYTES, 6));
    }
}
