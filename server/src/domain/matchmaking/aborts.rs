//! Makes someone who keeps aborting queue games wait, since each abort wastes an opponent's time.

use hashlink::LinkedHashMap;
use uuid::Uuid;

use crate::support::time::Timestamp;

const FREE_ABORTS: u32 = 2;
const FIRST_WAIT_MS: u32 = 30_000;
const LONGEST_WAIT_MS: u32 = 8 * 60_000;
const FORGOTTEN_AFTER_MS: u32 = 30 * 60_000;

/// Ordered by each player's latest abort, so that old entries are dropped from the front.
#[derive(Default)]
pub(crate) struct Aborts(LinkedHashMap<Uuid, Strikes>);

struct Strikes {
    count: u32,
    latest: Timestamp,
}

impl Aborts {
    pub(crate) fn strike(&mut self, player: Uuid, now: Timestamp) {
        while self.0.front().is_some_and(|(_, oldest)| now.ms_since(oldest.latest) >= FORGOTTEN_AFTER_MS) {
            self.0.pop_front();
        }
        let count = self.0.get(&player).map_or(0, |strikes| strikes.count).saturating_add(1);
        self.0.insert(player, Strikes { count, latest: now });
    }

    pub(crate) fn has_struck(&self, player: Uuid) -> bool {
        self.0.get(&player).is_some_and(|strikes| strikes.count > 0)
    }

    /// Each game played out makes up for one abort.
    pub(crate) fn forgive_one(&mut self, player: Uuid) {
        if let Some(strikes) = self.0.get_mut(&player) {
            strikes.count = strikes.count.saturating_sub(1);
        }
    }

    /// How much longer the player must wait before queueing, if at all. The wait doubles with each further abort.
    pub(crate) fn wait_ms(&self, player: Uuid, now: Timestamp) -> Option<u32> {
        let strikes = self.0.get(&player)?;
        let doublings = strikes.count.checked_sub(FREE_ABORTS + 1)?;
        let wait = FIRST_WAIT_MS.saturating_mul(2u32.saturating_pow(doublings)).min(LONGEST_WAIT_MS);
        Some((strikes.latest + wait).ms_since(now)).filter(|&left| left > 0)
    }
}
