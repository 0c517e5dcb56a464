//! The measured time, second by second.

use hdrhistogram::Histogram;
use serde::Serialize;

use super::spread::{Spread, histogram};

#[derive(Clone, Default, Serialize)]
pub(super) struct Second {
    /// From 0, when measuring began.
    pub second: u64,
    pub moves: u64,
    pub games: u64,
    pub errors: u64,
    pub latency_ms: Spread,
}

/// Only the latest second keeps a histogram, so that a long run takes little memory.
pub(super) struct Series {
    past: Vec<Second>,
    pub latest: Second,
    pub latest_micros: Histogram<u64>,
}

impl Series {
    pub(super) fn new() -> Series {
        Series { past: Vec::new(), latest: Second::default(), latest_micros: histogram() }
    }

    /// Makes `second` the latest, unless a later one has begun.
    pub(super) fn advance_to(&mut self, second: u64) {
        while self.latest.second < second {
            self.past.push(self.latest_so_far());
            self.latest = Second { second: self.latest.second + 1, ..Second::default() };
            self.latest_micros.reset();
        }
    }

    pub(super) fn seconds(&self) -> Vec<Second> {
        self.past.iter().cloned().chain([self.latest_so_far()]).collect()
    }

    fn latest_so_far(&self) -> Second {
        Second { latency_ms: Spread::of(&self.latest_micros), ..self.latest }
    }
}
