//! The percentiles of a timing.

use hdrhistogram::Histogram;
use serde::Serialize;

const LONGEST_MICROS: u64 = 3_600_000_000;

/// For times in microseconds, to three digits.
pub(super) fn histogram() -> Histogram<u64> {
    Histogram::new_with_max(LONGEST_MICROS, 3).expect("the bounds are valid")
}

/// Milliseconds. With no samples they are absent, since a zero would pass for a good result.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Spread {
    pub count: u64,
    pub p50: Option<f64>,
    pub p99: Option<f64>,
    pub p99_9: Option<f64>,
    pub max: Option<f64>,
}

impl Spread {
    pub(super) const HEADINGS: [&str; 4] = ["p50", "p99", "p99.9", "max"];

    pub(super) fn of(micros: &Histogram<u64>) -> Spread {
        let at = |quantile| (!micros.is_empty()).then(|| micros.value_at_quantile(quantile) as f64 / 1000.0);
        Spread { count: micros.len(), p50: at(0.5), p99: at(0.99), p99_9: at(0.999), max: at(1.0) }
    }

    /// What a table shows under [`Spread::HEADINGS`].
    pub(super) fn cells(&self) -> [String; 4] {
        [self.p50, self.p99, self.p99_9, self.max].map(|ms| ms.map_or("-".into(), |ms| format!("{ms:.2}")))
    }
}
