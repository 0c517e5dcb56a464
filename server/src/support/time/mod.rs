//! Three clocks: [`Timestamp`] for deadlines, [`Uptime`] for comparing with other nodes, and [`UnixMs`] for storing.

mod pauses;
mod timers;

use std::ops::Add;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

pub(crate) use timers::{HttpTimer, Sleep, sleep, timeout};

use pauses::Pauses;

/// From the real clock, since a test's paused one may have run ahead of the next test's.
static ORIGIN: LazyLock<Instant> = LazyLock::new(|| std::time::Instant::now().into());
static PAUSES: Pauses = Pauses::new();

/// Milliseconds for which this process has been running. It is monotonic, and stands still while the process is
/// stopped, swapped out or starved, so that no deadline passes while the server cannot read its sockets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Timestamp(u64);

impl Timestamp {
    pub(crate) fn now() -> Timestamp {
        Timestamp(PAUSES.running_time(|| Uptime::now().0))
    }

    /// After a pause, a timer set to this instant fires early, so check the time again on waking.
    pub(crate) fn instant(self) -> Instant {
        *ORIGIN + Duration::from_millis(Uptime::from(self).0)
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

/// Milliseconds since this process started, pauses included, so that it keeps pace with another node's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Uptime(u64);

impl Uptime {
    pub(crate) fn now() -> Uptime {
        Uptime(ORIGIN.elapsed().as_millis() as u64)
    }

    /// The offset that converts another process's uptimes to ours, given that its clock read `theirs` when ours read
    /// `self`.
    pub(crate) fn offset_from(self, theirs: Uptime) -> i64 {
        self.0.wrapping_sub(theirs.0) as i64
    }

    pub(crate) fn shifted(self, ms: i64) -> Uptime {
        Uptime(self.0.saturating_add_signed(ms))
    }
}

impl From<Timestamp> for Uptime {
    fn from(time: Timestamp) -> Uptime {
        Uptime(time.0 + PAUSES.total_ms())
    }
}

impl From<Uptime> for Timestamp {
    fn from(time: Uptime) -> Timestamp {
        Timestamp(time.0.saturating_sub(PAUSES.total_ms()))
    }
}

/// Keeps pauses out of [`Timestamp`] for as long as it is polled, and reports the length of each. Never returns.
pub(crate) async fn watch_for_pauses(mut report: impl FnMut(Duration)) {
    let mut reported_ms = 0;
    loop {
        PAUSES.tick(|| Uptime::now().0);
        let total_ms = PAUSES.total_ms();
        if total_ms > reported_ms {
            report(Duration::from_millis(total_ms - reported_ms));
            reported_ms = total_ms;
        }
        tokio::time::sleep(Duration::from_millis(pauses::LONGEST_GAP_MS / 2)).await;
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
