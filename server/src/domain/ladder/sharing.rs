//! Sharing the ladders' time between accounts: which pair is played next, and which may run at once.

use std::collections::HashMap;
use std::time::Duration;

use uuid::Uuid;

use crate::support::time::Timestamp;

/// A pair that has run for this long lets another start beside it, so that a slow bot holds up no one.
pub(crate) const SLOW_AFTER: Duration = Duration::from_secs(2);
/// How many pairs may start in that way.
const EXTRA_PAIRS: usize = 1;
const EXTRA_PLACEMENT_PAIRS: usize = 4;
const USAGE_HALF_LIFE_SECONDS: f64 = 60.0;
/// What a pair of games is taken to cost, so that patience also orders accounts that have used nothing.
const LEAST_SECONDS: f64 = 0.1;

/// Whom a pair is played for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub account: Uuid,
    pub is_placement: bool,
    /// Whether the entry that needs it is its bot's newest.
    pub is_newest: bool,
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

    /// Whether a pair may start beside those that have been `running` for so long. Placement games are counted apart
    /// from the others, and so never wait for them.
    pub(crate) fn has_room(
        &self,
        wanted: Demand,
        running: &[(Demand, Duration)],
        workers: usize,
        now: Timestamp,
    ) -> bool {
        let alike = || running.iter().filter(|(it, _)| it.is_placement == wanted.is_placement);
        let (all, of_its_account) = (alike().count(), alike().filter(|(it, _)| it.account == wanted.account).count());
        if alike().filter(|&&(_, age)| age < SLOW_AFTER).count() >= workers {
            return false;
        }
        if wanted.is_placement {
            // A new version does not wait for a slow one that it replaces.
            return all < workers + EXTRA_PLACEMENT_PAIRS && of_its_account < workers + usize::from(wanted.is_newest);
        }
        // Otherwise a slow bot would always find a place, however much time it has had.
        let has_had_more = |(it, age): &(Demand, Duration)| {
            self.seconds(it.account, now) + age.as_secs_f64() > self.seconds(wanted.account, now)
        };
        all < workers || (all < workers + EXTRA_PAIRS && of_its_account < workers && alike().any(has_had_more))
    }

    fn seconds(&self, account: Uuid, now: Timestamp) -> f64 {
        let faded = |&(seconds, at): &(f64, Timestamp)| {
            seconds * 0.5_f64.powf(now.since(at).as_secs_f64() / USAGE_HALF_LIFE_SECONDS)
        };
        self.0.get(&account).map_or(0.0, faded)
    }
}
