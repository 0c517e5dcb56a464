//! Notices a connection that says nothing although news is due, as on a frozen node.

use std::time::Duration;

use tokio::time::Instant;

/// It has to look by the clock, since news also falls due through what other bots hear.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Counted in looks and not in time, so that a stall of the generator itself is not blamed on the server.
const SILENT_LOOKS: u8 = 4;

pub(super) struct Watchdog {
    next_look: Instant,
    silent_looks: u8,
}

impl Watchdog {
    pub(super) fn new(now: Instant) -> Watchdog {
        Watchdog { next_look: now + LOOK_EVERY, silent_looks: 0 }
    }

    pub(super) fn next_look(&self) -> Instant {
        self.next_look
    }

    pub(super) fn heard(&mut self, now: Instant) {
        *self = Watchdog::new(now);
    }

    /// Whether it is time to give the connection up.
    pub(super) fn barks(&mut self, expects_news: bool, now: Instant) -> bool {
        if now >= self.next_look {
            self.next_look = now + LOOK_EVERY;
            self.silent_looks = if expects_news { self.silent_looks + 1 } else { 0 };
        }
        self.silent_looks >= SILENT_LOOKS
    }
}
