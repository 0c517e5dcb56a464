//! A place in the search tree.

use boardwire_games::Seat;

use super::evaluation::{DECISIVE, Score};
use super::transposition::Entry;

/// In fractions of a move, so that a nearly forced one can cost less.
pub(super) type Depth = i32;
pub(super) const PLY: Depth = 16;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub mover: Seat,
    pub depth: Depth,
    /// Moves since the root.
    pub ply: Score,
    /// Only a score between these need be exact.
    pub alpha: Score,
    pub beta: Score,
    /// Whether one of its moves is expected to reach beta (a cut node).
    pub expects_cutoff: bool,
}

impl Node {
    pub(super) fn root(mover: Seat, depth: Depth, alpha: Score, beta: Score) -> Node {
        Node { mover, depth, ply: 0, alpha, beta, expects_cutoff: false }
    }

    pub(super) fn reply(self, cost: Depth) -> Node {
        Node {
            mover: self.mover.other(),
            depth: self.depth - cost,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
            expects_cutoff: !self.expects_cutoff && !self.is_principal(),
        }
    }

    pub(super) fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// A win or a loss holds at any depth.
    pub(super) fn is_cut_off_by(self, known: Entry) -> bool {
        let is_deep_enough = known.depth >= self.depth && !self.is_principal();
        let (low, high) = if is_deep_enough { (self.alpha, self.beta) } else { (-DECISIVE, DECISIVE) };
        (known.is_lower_bound && known.score >= high.min(DECISIVE))
            || (known.is_upper_bound && known.score <= low.max(-DECISIVE))
    }
}
