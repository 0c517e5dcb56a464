//! Forward pruning and reductions. The margins were tuned by self-play.

use super::evaluation::{DECISIVE, Score};
use super::move_ordering::{PRIORITY_SCALE, Priority};
use super::node::{Depth, Node, PLY};

/// What a four costs in depth, and what parrying an open three or a four-three does. Blocking a four costs nothing.
const FOUR_COST: Depth = 13;
const BLOCK_COST: Depth = 6;
/// The depth down to which a threat to make a four-three is answered, and not left to the estimate.
const FOUR_THREE_DEPTH: Depth = -16;
/// The lead for each ply of depth that the opponent is not expected to make up, and the more when it has a threat.
const REVERSE_FUTILITY_MARGIN: Score = 33;
const THREATENED_MARGIN: Score = 260;
/// How far from beta towards the estimate a pruned node's score lies, in sixteenths.
const PRUNED_TRUST: Score = 9;
/// How far below alpha a threatened leaf's estimate must be for the threat to go unanswered.
const HOPELESS_MARGIN: Score = 220;
/// The most that a move or two without a win by fours is expected to gain, and the more for each ply.
const RAZOR_MARGIN: Score = 200;
const RAZOR_MARGIN_PER_PLY: Score = 170;
/// The same for a move that threatens nothing.
const FUTILITY_MARGIN: Score = 60;
const FUTILITY_MARGIN_PER_PLY: Score = 48;
const NULL_MOVE_REDUCTION: Depth = 58;
/// How many moves are tried at most, and how many more for every four plies.
const WIDTH: i32 = 7;
const WIDTH_GROWTH: i32 = 10;
/// How far below the highest a move's priority may be, and how much further for each ply.
const PRIORITY_GAP: Priority = 66;
const PRIORITY_GAP_PER_PLY: Priority = 32;
/// The depth lost each time that a move's rank doubles, and each time that its likelihood falls by e.
const RANK_REDUCTION: Depth = 4;
const PRIORITY_REDUCTION: Depth = 8;
const PRINCIPAL_RELIEF: Depth = 7;
const CUT_NODE_REDUCTION: Depth = 20;
/// The depth lost by the moves after one that has raised alpha.
const RAISED_ALPHA_REDUCTION: Depth = 10;
/// The depth lost by a node that should have a move in the table and has none (internal iterative reduction).
const NO_TABLE_MOVE_REDUCTION: Depth = 8;

/// Where a move comes in its node's ordering.
#[derive(Clone, Copy)]
pub(super) struct MoveRank {
    /// How many were tried before it.
    pub rank: i32,
    /// How far its priority is below the highest.
    pub priority_gap: Priority,
}

pub(super) fn move_cost(is_quiet: bool, is_four: bool) -> Depth {
    match (is_four, is_quiet) {
        (true, _) => FOUR_COST,
        (false, true) => PLY,
        (false, false) => BLOCK_COST,
    }
}

impl Node {
    pub(super) fn answers_four_three(self) -> bool {
        self.depth > FOUR_THREE_DEPTH
    }

    /// Whether only a win by fours is left to look for.
    pub(super) fn is_leaf(self, static_eval: Score, is_threatened: bool) -> bool {
        self.depth <= 0 && (!is_threatened || (static_eval + HOPELESS_MARGIN..DECISIVE).contains(&self.alpha))
    }

    pub(super) fn prunes_by_reverse_futility(self, static_eval: Score, is_threatened: bool) -> bool {
        let margin = self.per_ply(REVERSE_FUTILITY_MARGIN) + if is_threatened { THREATENED_MARGIN } else { 0 };
        !self.is_principal() && self.beta > -DECISIVE && static_eval - margin >= self.beta
    }

    pub(super) fn pruned_score(self, static_eval: Score) -> Score {
        self.beta + (static_eval - self.beta) * PRUNED_TRUST / 16
    }

    pub(super) fn prunes_by_razoring(self, estimate: Score) -> bool {
        let reach = estimate + RAZOR_MARGIN + self.per_ply(RAZOR_MARGIN_PER_PLY);
        !self.is_principal() && self.depth <= 3 * PLY && (reach..DECISIVE).contains(&self.alpha)
    }

    /// The depth that a null move costs, at nodes where one is worth trying.
    pub(super) fn null_move_reduction(self, estimate: Score) -> Option<Depth> {
        let is_ahead = (-DECISIVE..=estimate).contains(&self.beta);
        (!self.is_principal() && self.depth >= 2 * PLY && is_ahead).then_some(NULL_MOVE_REDUCTION + self.depth / 4)
    }

    pub(super) fn reduction_without_table_move(self) -> Depth {
        if self.depth >= 3 * PLY && (self.is_principal() || self.expects_cutoff) { NO_TABLE_MOVE_REDUCTION } else { 0 }
    }

    pub(super) fn with_alpha_raised(self, alpha: Score) -> Node {
        let is_reduced = self.depth >= 3 * PLY && alpha > -DECISIVE;
        Node { alpha, depth: self.depth - if is_reduced { RAISED_ALPHA_REDUCTION } else { 0 }, ..self }
    }

    /// Whether this move and all after it come too late in the ordering to be searched.
    pub(super) fn prunes_late_move(self, move_rank: MoveRank) -> bool {
        move_rank.rank >= WIDTH + self.per_ply(WIDTH_GROWTH) / 4
            || move_rank.priority_gap > PRIORITY_GAP + self.per_ply(PRIORITY_GAP_PER_PLY)
    }

    /// Whether a move that threatens nothing cannot be expected to reach alpha.
    pub(super) fn prunes_by_futility(self, static_eval: Score, move_rank: MoveRank) -> bool {
        static_eval + FUTILITY_MARGIN + self.per_ply(FUTILITY_MARGIN_PER_PLY) - move_rank.priority_gap < self.alpha
    }

    /// The late move reduction. The first move has none.
    pub(super) fn reduction(self, MoveRank { rank, priority_gap }: MoveRank) -> Option<Depth> {
        let lateness = (rank + 1).ilog2() as i32 * RANK_REDUCTION + priority_gap * PRIORITY_REDUCTION / PRIORITY_SCALE;
        let scaled = lateness * (self.depth.clamp(0, 12 * PLY) + 4 * PLY) / (8 * PLY);
        let by_kind = match (self.is_principal(), self.expects_cutoff) {
            (true, _) => -PRINCIPAL_RELIEF,
            (false, true) => CUT_NODE_REDUCTION,
            (false, false) => 0,
        };
        (rank > 0).then_some((scaled + by_kind).max(0))
    }

    fn per_ply(self, amount: i32) -> i32 {
        amount * self.depth.max(0) / PLY
    }
}
