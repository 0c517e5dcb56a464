//! Notices a connection that is silent although a message is due, as on a frozen node.

use std::time::Duration;

use tokio::time::Instant;

/// The watchdog polls, because a message can also become due through what another bot receives.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// Counted in checks and not in time, so that a stall of the generator itself is not blamed on the server.
const MAX_SILENT_CHECKS: u8 = 4;

pub(super) struct Watchdog {
    next_check: Instant,
    silent_looks: u8,
}

impl Watchdog {
    pub(super) fn new(now: Instant) -> Watchdog {
        Watchdog { next_check: now + CHECK_INTERVAL, silent_looks: 0 }
    }

    pub(super) fn next_check(&self) -> Instant {
        self.next_check
    }

    pub(super) fn reset(&mut self, now: Instant) {
        *self = Watchdog::new(now);
    }

    /// Whether it is time to give the connection up.
    pub(super) fn has_timed_out(&mut self, expects_news: bool, now: Instant) -> bool {
        if now >= self.next_check {
            self.next_check = now + CHECK_INTERVAL;
            self.silent_looks = if expects_news { self.silent_looks + 1 } else { 0 };
        }
        self.silent_looks >= MAX_SILENT_CHECKS
    }
}
