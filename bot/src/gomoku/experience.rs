//! Which moves have worked elsewhere in this search, and so are worth trying early.

use boardwire_games::Seat;

use super::judge::Score;
use super::moves::Urge;
use super::point::{POINTS, Point};
use super::search::{LONGEST_LINE, Node, PLY};

const FULL_RECORD: i32 = 1 << 10;
const FULL_RECORD_URGE: Urge = 24;
const KILLER_URGE: Urge = 4;
/// For each ply of depth.
const REWARD: i32 = 32;
const PENALTY: i32 = 8;

pub(super) struct Experience {
    /// By seat, within `FULL_RECORD` of zero.
    records: [[i16; POINTS]; 2],
    /// The last move to refute another at each ply.
    killers: [Point; LONGEST_LINE as usize],
}

impl Experience {
    pub(super) fn new() -> Experience {
        Experience { records: [[0; POINTS]; 2], killers: [Point::NOWHERE; LONGEST_LINE as usize] }
    }

    #[inline]
    pub(super) fn urge(&self, point: Point, mover: Seat, ply: Score) -> Urge {
        let killer = if self.killers[ply as usize] == point { KILLER_URGE } else { 0 };
        killer + i32::from(self.records[mover][point.index()]) * FULL_RECORD_URGE / FULL_RECORD
    }

    /// Notes whether `point` refuted the move before it. A deep result counts for more, and older ones fade.
    pub(super) fn learn(&mut self, point: Point, node: Node, refutes: bool) {
        if refutes {
            self.killers[node.ply as usize] = point;
        }
        let change = (node.depth * if refutes { REWARD } else { -PENALTY } / PLY).clamp(-FULL_RECORD, FULL_RECORD);
        let record = &mut self.records[node.mover][point.index()];
        *record += (change - i32::from(*record) * change.abs() / FULL_RECORD) as i16;
    }
}
