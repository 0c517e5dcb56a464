//! The servers of a run, which are nodes of one service, and which of them to try next.

use std::cell::Cell;
use std::time::Duration;

use boardwire_client::ServerAddress;
use tokio::time::Instant;

/// How long to keep trying while the service is down, wherever the run cannot go on without it.
pub(super) const LONGEST_OUTAGE: Duration = Duration::from_secs(30);
/// Once a bot has failed to reach a server the others pass it over for this long, instead of each waiting for it.
const RETRY_FAILED_AFTER: Duration = Duration::from_secs(5);

pub(super) struct Servers {
    addresses: Vec<ServerAddress>,
    failed_at: Vec<Cell<Option<Instant>>>,
}

impl Servers {
    pub(super) fn new(addresses: &[ServerAddress]) -> Servers {
        Servers { addresses: addresses.into(), failed_at: vec![Cell::new(None); addresses.len()] }
    }

    pub(super) fn all(&self) -> &[ServerAddress] {
        &self.addresses
    }

    pub(super) fn are_several(&self) -> bool {
        self.addresses.len() > 1
    }

    /// The first from `index` on, going round, that has not just failed. If all have, it is the one at `index`.
    pub(super) fn first_from(&self, index: usize, now: Instant) -> usize {
        let count = self.addresses.len();
        let is_worth_trying =
            |&index: &usize| self.failed_at[index].get().is_none_or(|at| at + RETRY_FAILED_AFTER <= now);
        (index..index + count).map(|index| index % count).find(is_worth_trying).unwrap_or(index % count)
    }

    pub(super) fn failed(&self, index: usize, now: Instant) {
        self.failed_at[index].set(Some(now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_failed_is_passed_over_for_a_while_unless_all_did() {
        let servers = Servers::new(&["a:1", "b:1", "c:1"].map(|address| address.parse().unwrap()));
        let now = Instant::now();
        let choices = |now| [0, 1, 2, 3].map(|index| servers.first_from(index, now));
        servers.failed(2, now);
        assert_eq!((choices(now), choices(now + RETRY_FAILED_AFTER)), ([0, 1, 0, 0], [0, 1, 2, 0]));
        (0..2).for_each(|index| servers.failed(index, now));
        assert_eq!(choices(now), [0, 1, 2, 0]);
    }
}
