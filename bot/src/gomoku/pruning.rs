//! Forward pruning and late move reductions. The margins were tuned by self-play.

use super::evaluation::{DECISIVE, Score};
use super::move_ordering::{PRIORITY_SCALE, Priority};
use super::search::{Depth, Node, PLY};

/// What parrying an open three or a four-three costs in depth. Blocking a four costs nothing.
pub(super) const BLOCK_COST: Depth = 6;
/// The lead for each ply of depth that the opponent is not expected to make up.
const REVERSE_FUTILITY_MARGIN: Score = 33;
/// The most that a move or two without a win by fours is expected to gain, and the more for each ply.
const RAZOR_MARGIN: Score = 150;
const RAZOR_MARGIN_PER_PLY: Score = 100;
/// The same for a move that threatens nothing.
const FUTILITY_MARGIN: Score = 80;
const FUTILITY_MARGIN_PER_PLY: Score = 40;
const NULL_MOVE_REDUCTION: Depth = 48;
/// How many moves are tried at most, and how many more for every four plies.
const WIDTH: i32 = 7;
const WIDTH_GROWTH: i32 = 10;
/// How far below the highest a move's priority may be, and how much further for each ply.
const PRIORITY_GAP: Priority = 19;
const PRIORITY_GAP_PER_PLY: Priority = 8;
/// The depth lost each time that a move's rank doubles, and each time that its likelihood falls by e.
const RANK_REDUCTION: Depth = 5;
const PRIORITY_REDUCTION: Depth = 8;
const PRINCIPAL_RELIEF: Depth = 4;

/// Where a move comes in its node's ordering.
#[derive(Clone, Copy)]
pub(super) struct MoveRank {
    /// How many were tried before it.
    pub rank: i32,
    /// How far its priority is below the highest.
    pub priority_gap: Priority,
}

impl Node {
    pub(super) fn prunes_by_reverse_futility(self, static_eval: Score) -> bool {
        !self.is_principal()
            && self.beta > -DECISIVE
            && static_eval - self.per_ply(REVERSE_FUTILITY_MARGIN) >= self.beta
    }

    pub(super) fn prunes_by_razoring(self, static_eval: Score) -> bool {
        let reach = static_eval + RAZOR_MARGIN + self.per_ply(RAZOR_MARGIN_PER_PLY);
        !self.is_principal() && self.depth <= 3 * PLY && (reach..DECISIVE).contains(&self.alpha)
    }

    /// The depth that a null move costs, at nodes where one is worth trying.
    pub(super) fn null_move_reduction(self, static_eval: Score) -> Option<Depth> {
        let is_promising =
            !self.is_principal() && self.depth >= 2 * PLY && (-DECISIVE..=static_eval).contains(&self.beta);
        is_promising.then_some(NULL_MOVE_REDUCTION + self.depth / 4)
    }

    /// Whether this move and all after it come too late in the ordering to be searched.
    pub(super) fn prunes_late_move(self, move_rank: MoveRank) -> bool {
        move_rank.rank >= WIDTH + self.per_ply(WIDTH_GROWTH) / 4
            || move_rank.priority_gap > PRIORITY_GAP + self.per_ply(PRIORITY_GAP_PER_PLY)
    }

    /// Whether a move that threatens nothing cannot be expected to reach alpha.
    pub(super) fn prunes_by_futility(self, static_eval: Score, move_rank: MoveRank) -> bool {
        static_eval + FUTILITY_MARGIN + self.per_ply(FUTILITY_MARGIN_PER_PLY) - 4 * move_rank.priority_gap < self.alpha
    }

    /// The late move reduction. The first move has none.
    pub(super) fn reduction(self, MoveRank { rank, priority_gap }: MoveRank) -> Option<Depth> {
        let lateness = (rank + 1).ilog2() as i32 * RANK_REDUCTION + priority_gap * PRIORITY_REDUCTION / PRIORITY_SCALE;
        let scaled = lateness * (self.depth.clamp(0, 12 * PLY) + 4 * PLY) / (8 * PLY);
        (rank > 0).then_some((scaled - if self.is_principal() { PRINCIPAL_RELIEF } else { 0 }).max(0))
    }

    fn per_ply(self, amount: i32) -> i32 {
        amount * self.depth.max(0) / PLY
    }
}
