//! The history and killer heuristics: moves that caused cutoffs elsewhere in this search are tried early.

use boardwire_games::Seat;

use super::evaluation::Score;
use super::move_ordering::Priority;
use super::node::{Node, PLY};
use super::point::{POINTS, Point};
use super::search::MAX_PLY;

const MAX_HISTORY: i32 = 1 << 10;
const MAX_HISTORY_PRIORITY: Priority = 64;
const KILLER_PRIORITY: Priority = 12;
/// What a cutoff adds to a move's history, and a failure takes from it, for each ply of depth.
const REWARD: i32 = 32;
const PENALTY: i32 = 8;

pub(super) struct History {
    /// Each point's history by seat, within `MAX_HISTORY` of zero.
    scores: [[i16; POINTS]; 2],
    /// The last move to cause a cutoff at each ply.
    killers: [Point; MAX_PLY as usize],
}

impl History {
    pub(super) fn new() -> History {
        History { scores: [[0; POINTS]; 2], killers: [Point::NOWHERE; MAX_PLY as usize] }
    }

    #[inline]
    pub(super) fn priority(&self, point: Point, mover: Seat, ply: Score) -> Priority {
        let killer = if self.killers[ply as usize] == point { KILLER_PRIORITY } else { 0 };
        killer + i32::from(self.scores[mover][point.index()]) * MAX_HISTORY_PRIORITY / MAX_HISTORY
    }

    /// Notes whether `point` refuted the move before it. A deep result counts for more, and older ones fade.
    pub(super) fn update(&mut self, point: Point, node: Node, refutes: bool) {
        if refutes {
            self.killers[node.ply as usize] = point;
        }
        let change = (node.depth * if refutes { REWARD } else { -PENALTY } / PLY).clamp(-MAX_HISTORY, MAX_HISTORY);
        let score = &mut self.scores[node.mover][point.index()];
        *score += (change - i32::from(*score) * change.abs() / MAX_HISTORY) as i16;
    }
}
