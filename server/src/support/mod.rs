//! Small parts that everything else uses, and that know nothing of games.

pub(crate) mod errors;
pub(crate) mod fair_semaphore;
pub(crate) mod gzip;
pub(crate) mod metrics;
pub(crate) mod prefetch;
pub(crate) mod time;
pub(crate) mod token;
pub(crate) mod units;
pub(crate) mod wakeups;
