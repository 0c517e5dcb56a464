//! Two kinds of time: a steady one for deadlines, and the calendar for what is stored.

use std::ops::Add;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

/// From the real clock, since a test's paused one may have run ahead of the next test's.
static ORIGIN: LazyLock<Instant> = LazyLock::new(|| std::time::Instant::now().into());

/// Milliseconds on a clock that never goes back. It means nothing outside this process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Timestamp(u64);

impl Timestamp {
    pub(crate) fn now() -> Timestamp {
        Timestamp(ORIGIN.elapsed().as_millis() as u64)
    }

    pub(crate) fn instant(self) -> Instant {
        *ORIGIN + Duration::from_millis(self.0)
    }

    /// What to shift a time on another process's clock by, if that one read `theirs` when this one read `self`.
    pub(crate) fn offset_from(self, theirs: Timestamp) -> i64 {
        self.0.wrapping_sub(theirs.0) as i64
    }

    pub(crate) fn shifted(self, ms: i64) -> Timestamp {
        Timestamp(self.0.saturating_add_signed(ms))
    }

    pub(crate) fn since(self, earlier: Timestamp) -> Duration {
        Duration::from_millis(self.ms_since(earlier).into())
    }

    /// Zero if `earlier` is in fact later.
    pub(crate) fn ms_since(self, earlier: Timestamp) -> u32 {
        u32::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(u32::MAX)
    }
}

impl Add<u32> for Timestamp {
    type Output = Timestamp;

    fn add(self, ms: u32) -> Timestamp {
        Timestamp(self.0 + u64::from(ms))
    }
}

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnixMs(pub i64);

impl UnixMs {
    pub(crate) fn now() -> UnixMs {
        UnixMs(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as i64))
    }

    pub(crate) fn rfc3339(self) -> String {
        format!("{:.3}", jiff::Timestamp::from_millisecond(self.0).unwrap_or_default())
    }
}
