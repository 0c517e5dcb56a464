//! How long a player has taken over its moves.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct MoveTimes {
    pub moves: u32,
    pub total_us: u64,
    pub longest_us: u64,
}

impl MoveTimes {
    pub(super) fn of_one(time: Duration) -> MoveTimes {
        let micros = time.as_micros() as u64;
        MoveTimes { moves: 1, total_us: micros, longest_us: micros }
    }

    pub(super) fn plus(self, other: MoveTimes) -> MoveTimes {
        MoveTimes {
            moves: self.moves.saturating_add(other.moves),
            total_us: self.total_us.saturating_add(other.total_us),
            longest_us: self.longest_us.max(other.longest_us),
        }
    }
}
