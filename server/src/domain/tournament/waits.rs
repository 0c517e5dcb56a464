//! Games that are due while an entrant is missing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::support::time::{Timestamp, UnixMs};

/// A forfeit's stored time is corrected once it is out by this much.
const DELAY_PRECISION_MS: u64 = 1_500;

/// Whether an entrant can start a game: `Busy` is seated elsewhere, and `Away` has no connection that can play it. Its
/// JSON is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Attendance {
    Ready,
    Busy,
    Away,
}

/// The games that are due, by index. It is not stored, so after a restart every wait starts again.
#[derive(Default)]
pub(crate) struct Waits(pub(super) BTreeMap<usize, Wait>);

#[derive(Clone, Copy)]
pub(super) struct Wait {
    pub since: Timestamp,
    pub attendance: [Attendance; 2],
    /// By seat: whether the entrant has been connected at any time during the wait.
    pub seen: [bool; 2],
    /// Until whoever is missing forfeits. It is 0 if no one is.
    pub left_ms: u32,
}

/// A wait as those who follow the tournament see it. Its JSON is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Delay {
    pub game: usize,
    pub attendance: [Attendance; 2],
    pub forfeit_at: UnixMs,
}

impl Waits {
    /// The waits that have lasted long enough to report. Between two games an entrant can seem busy for an instant.
    pub(super) fn lasting(&self, now: Timestamp) -> impl Iterator<Item = (usize, &Wait)> {
        let waits = self.0.iter().map(|(&game, wait)| (game, wait));
        waits.filter(move |(_, wait)| wait.left_ms > 0 && now.ms_since(wait.since) >= 200)
    }

    /// The delays to store, unless `stored` says the same.
    pub(crate) fn changed_delays(&self, stored: &[Delay], now: Timestamp, date: UnixMs) -> Option<Vec<Delay>> {
        let delay = |(game, wait): (usize, &Wait)| Delay {
            game,
            attendance: wait.attendance,
            forfeit_at: UnixMs(date.0 + i64::from(wait.left_ms)),
        };
        let delays: Vec<_> = self.lasting(now).map(delay).collect();
        let agree = |(new, old): (&Delay, &Delay)| {
            let is_on_time = new.forfeit_at.0.abs_diff(old.forfeit_at.0) < DELAY_PRECISION_MS;
            (new.game, new.attendance) == (old.game, old.attendance) && is_on_time
        };
        (delays.len() != stored.len() || !delays.iter().zip(stored).all(agree)).then_some(delays)
    }
}
