//! Measures how long this process did not run, from gaps between regular ticks.

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

/// Whatever a gap between two ticks lasts beyond this counts as a pause.
pub(super) const LONGEST_GAP_MS: u64 = 100;

/// The `uptime` arguments read a clock, in milliseconds, that keeps going during a pause.
pub(super) struct Pauses {
    total_ms: AtomicU64,
    /// The uptime by which the next tick is due, or `u64::MAX` before the first.
    due_by: AtomicU64,
    updating: Mutex<()>,
}

impl Pauses {
    pub(super) const fn new() -> Pauses {
        Pauses { total_ms: AtomicU64::new(0), due_by: AtomicU64::new(u64::MAX), updating: Mutex::new(()) }
    }

    pub(super) fn total_ms(&self) -> u64 {
        self.total_ms.load(Ordering::Acquire)
    }

    /// The uptime minus all pauses. The first caller after a pause records it, so no one sees time jump.
    pub(super) fn running_time(&self, uptime: impl Fn() -> u64) -> u64 {
        // Read in this order, so that a pause between any two of the readings shows as a missed tick.
        let (due_by, total_ms, now) = (self.due_by.load(Ordering::Acquire), self.total_ms(), uptime());
        if now <= due_by { now - total_ms } else { self.tick(uptime) }
    }

    /// Records a tick, and returns the running time.
    pub(super) fn tick(&self, uptime: impl Fn() -> u64) -> u64 {
        let _updating = self.updating.lock();
        let now = uptime();
        let total_ms = self.total_ms() + now.saturating_sub(self.due_by.load(Ordering::Acquire));
        self.total_ms.store(total_ms, Ordering::Release);
        self.due_by.store(now + LONGEST_GAP_MS, Ordering::Release);
        now - total_ms
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_between_ticks_is_left_out_by_whoever_reads_the_time_first() {
        let pauses = Pauses::new();
        assert_eq!(pauses.running_time(|| 5_000), 5_000);
        assert_eq!([5_000, 5_050, 5_150].map(|now| pauses.tick(|| now)), [5_000, 5_050, 5_150]);
        assert_eq!([5_200, 12_250, 12_260].map(|now| pauses.running_time(|| now)), [5_200, 5_250, 5_260]);
        assert_eq!((pauses.tick(|| 12_300), pauses.total_ms()), (5_300, 7_000));
    }
}
