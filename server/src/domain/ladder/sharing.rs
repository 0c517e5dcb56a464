//! Sharing time: between the ladders and the rest of the server, and between accounts.

use std::collections::HashMap;
use std::time::Duration;

use uuid::Uuid;

use crate::support::time::Timestamp;

/// Unused time is saved for this long, so that a new version's first games are played at full speed.
const SAVED_SECONDS: f64 = 30.0;
const USAGE_HALF_LIFE_SECONDS: f64 = 60.0;
/// What a pair of games is taken to cost, so that patience also orders accounts that have used nothing.
const LEAST_SECONDS: f64 = 0.1;

/// A token bucket of processor time. Work is charged after it is done, so the balance can be negative.
pub(crate) struct Budget {
    cores: f64,
    seconds: f64,
    at: Timestamp,
}

impl Budget {
    /// `cores` is above zero.
    pub(crate) fn new(cores: f64, now: Timestamp) -> Budget {
        Budget { cores, seconds: cores * SAVED_SECONDS, at: now }
    }

    pub(crate) fn charge(&mut self, used: Duration, now: Timestamp) {
        (self.seconds, self.at) = (self.balance(now) - used.as_secs_f64(), now);
    }

    /// How long until more work may begin.
    pub(crate) fn wait(&self, now: Timestamp) -> Duration {
        Duration::from_secs_f64((-self.balance(now) / self.cores).max(0.0))
    }

    fn balance(&self, now: Timestamp) -> f64 {
        (self.seconds + self.cores * now.since(self.at).as_secs_f64()).min(self.cores * SAVED_SECONDS)
    }
}

/// The time that each account's entries have had lately.
#[derive(Default)]
pub(crate) struct Usage(HashMap<Uuid, (f64, Timestamp)>);

impl Usage {
    pub(crate) fn charge(&mut self, account: Uuid, used: Duration, now: Timestamp) {
        let seconds = self.seconds(account, now) + used.as_secs_f64();
        self.0.retain(|_, (_, at)| now.since(*at).as_secs_f64() < 20.0 * USAGE_HALF_LIFE_SECONDS);
        self.0.insert(account, (seconds, now));
    }

    /// Of all pairings, the one with the lowest of these is played next.
    pub(crate) fn rank(&self, account: Uuid, patience: f64, now: Timestamp) -> f64 {
        (self.seconds(account, now) + LEAST_SECONDS) * patience
    }

    fn seconds(&self, account: Uuid, now: Timestamp) -> f64 {
        let faded = |&(seconds, at): &(f64, Timestamp)| {
            seconds * 0.5_f64.powf(now.since(at).as_secs_f64() / USAGE_HALF_LIFE_SECONDS)
        };
        self.0.get(&account).map_or(0.0, faded)
    }
}
