//! The transposition table: what is already known about a position.

use super::evaluation::{DECISIVE, Score};
use super::point::Point;
use super::search::Depth;

const FEWEST_SLOTS: usize = 1 << 8;
/// A slot holds the top of the position's hash above this many bits of entry.
const ENTRY_BITS: u32 = 38;
const DEEPEST: Depth = (1 << 10) - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub score: Score,
    pub best: Point,
    pub depth: Depth,
    /// The true score is no lower, or no higher. An exact one is both.
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
}

pub(super) struct TranspositionTable(Vec<u64>);

impl TranspositionTable {
    /// No larger than the search can use, since touching fresh memory is most of what a call costs to set up.
    pub(super) fn new(expected_nodes: u64, most_bytes: usize) -> TranspositionTable {
        let slots = expected_nodes.min((most_bytes / size_of::<u64>()) as u64) as usize;
        TranspositionTable(vec![0; 1 << slots.max(FEWEST_SLOTS).ilog2()])
    }

    pub(super) fn get(&self, hash: u64, ply: Score) -> Option<Entry> {
        let slot = self.0[self.index(hash)];
        (slot != 0 && (slot ^ hash) >> ENTRY_BITS == 0).then(|| Entry {
            score: shift_wins(Score::from(slot as i16), -ply),
            best: Point::from_index((slot >> 16) as usize),
            depth: (slot >> 26) as Depth & DEEPEST,
            is_lower_bound: slot >> 36 & 1 == 1,
            is_upper_bound: slot >> 37 & 1 == 1,
        })
    }

    pub(super) fn put(&mut self, hash: u64, ply: Score, entry: Entry) {
        let index = self.index(hash);
        self.0[index] = hash >> ENTRY_BITS << ENTRY_BITS
            | u64::from(shift_wins(entry.score, ply) as u16)
            | (entry.best.index() as u64) << 16
            | (entry.depth.clamp(0, DEEPEST) as u64) << 26
            | u64::from(entry.is_lower_bound) << 36
            | u64::from(entry.is_upper_bound) << 37;
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }
}

/// The search counts a win's distance from its root, and the table from the position itself.
fn shift_wins(score: Score, plies: Score) -> Score {
    if score.abs() >= DECISIVE { score + score.signum() * plies } else { score }
}
