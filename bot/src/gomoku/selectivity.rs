//! What the search may skip or look at less deeply. The numbers were settled by self-play.

use super::judge::{DECISIVE, Score};
use super::moves::{URGE_SCALE, Urge};
use super::search::{Depth, Node, PLY};

/// What parrying an open three or a four-three costs in depth. Blocking a four costs nothing.
pub(super) const BLOCK_COST: Depth = 6;
/// The lead for each ply of depth that the opponent is not expected to make up.
const SAFE_LEAD: Score = 33;
/// The most that a move or two without a win by fours is expected to gain, and the more for each ply.
const RECOVERY: Score = 150;
const RECOVERY_A_PLY: Score = 100;
/// The same for a move that threatens nothing.
const QUIET_GAIN: Score = 80;
const QUIET_GAIN_A_PLY: Score = 40;
const PASS_REDUCTION: Depth = 48;
/// How many moves are tried at most, and how many more for every four plies.
const WIDTH: i32 = 7;
const WIDTH_GROWTH: i32 = 10;
/// How far below the highest a move's urge may be, and how much further for each ply.
const SHORTFALL: Urge = 19;
const SHORTFALL_A_PLY: Urge = 8;
/// The depth lost each time that a move's rank doubles, and each time that its likelihood falls by e.
const RANK_REDUCTION: Depth = 5;
const URGE_REDUCTION: Depth = 8;
const PRINCIPAL_RELIEF: Depth = 4;

/// Where a move stands among its rivals.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// How many were tried before it.
    pub rank: i32,
    /// How far its urge is below the highest.
    pub shortfall: Urge,
}

impl Node {
    pub(super) fn is_far_ahead(self, estimate: Score) -> bool {
        !self.is_principal() && self.beta > -DECISIVE && estimate - self.per_ply(SAFE_LEAD) >= self.beta
    }

    pub(super) fn is_far_behind(self, estimate: Score) -> bool {
        let reach = estimate + RECOVERY + self.per_ply(RECOVERY_A_PLY);
        !self.is_principal() && self.depth <= 3 * PLY && (reach..DECISIVE).contains(&self.alpha)
    }

    /// The depth to spend on passing, where that may show that the mover is ahead even without a move.
    pub(super) fn pass_cost(self, estimate: Score) -> Option<Depth> {
        let is_promising = !self.is_principal() && self.depth >= 2 * PLY && (-DECISIVE..=estimate).contains(&self.beta);
        is_promising.then_some(PASS_REDUCTION + self.depth / 4)
    }

    /// Whether this move and all after it are too unlikely for a look.
    pub(super) fn is_too_late(self, standing: Standing) -> bool {
        standing.rank >= WIDTH + self.per_ply(WIDTH_GROWTH) / 4
            || standing.shortfall > SHORTFALL + self.per_ply(SHORTFALL_A_PLY)
    }

    /// Whether a move that threatens nothing cannot be expected to reach alpha.
    pub(super) fn is_too_slow(self, estimate: Score, standing: Standing) -> bool {
        estimate + QUIET_GAIN + self.per_ply(QUIET_GAIN_A_PLY) - 4 * standing.shortfall < self.alpha
    }

    /// The first move has none.
    pub(super) fn reduction(self, Standing { rank, shortfall }: Standing) -> Option<Depth> {
        let lateness = (rank + 1).ilog2() as i32 * RANK_REDUCTION + shortfall * URGE_REDUCTION / URGE_SCALE;
        let scaled = lateness * (self.depth.clamp(0, 12 * PLY) + 4 * PLY) / (8 * PLY);
        (rank > 0).then_some((scaled - if self.is_principal() { PRINCIPAL_RELIEF } else { 0 }).max(0))
    }

    fn per_ply(self, amount: i32) -> i32 {
        amount * self.depth.max(0) / PLY
    }
}
