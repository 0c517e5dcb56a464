//! The transposition table: what is already known about a position, from this search or from those of earlier moves.

use super::evaluation::{DECISIVE, Score};
use super::node::{Depth, PLY};
use super::point::Point;

const FEWEST_BUCKETS: usize = 1 << 6;
/// Few nodes are stored, as most are leaves or forced replies.
const NODES_A_BUCKET: u64 = 16;
/// How much less deep an entry counts for each search since it was stored.
const AGE_PENALTY: Depth = 4 * PLY;
/// An entry gives way to one for the same position that is at most this much less deep.
const REPLACEMENT_MARGIN: Depth = 3 * PLY;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub score: Score,
    pub best: Point,
    pub depth: Depth,
    /// The true score is no lower, or no higher. An exact one is both.
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
}

impl Entry {
    /// `estimate`, brought within this bound.
    pub(super) fn correct(self, estimate: Score) -> Score {
        let is_bounded = if self.score > estimate { self.is_lower_bound } else { self.is_upper_bound };
        if is_bounded && self.score.abs() < DECISIVE { self.score } else { estimate }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The top half of the position's hash. The bottom half chose the bucket.
    key: u32,
    score: i16,
    best: Point,
    depth: i16,
    /// Neither is set in an empty slot.
    is_lower_bound: bool,
    is_upper_bound: bool,
    generation: u8,
}

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// It serves one rule and one size of board.
#[derive(Default)]
pub(crate) struct TranspositionTable {
    /// Allocated only once a search starts, since many moves need none.
    buckets: Vec<Bucket>,
    wanted_buckets: usize,
    generation: u8,
}

impl TranspositionTable {
    pub(super) fn new(nodes: u64, most_bytes: usize) -> TranspositionTable {
        let mut table = TranspositionTable::default();
        table.reserve(nodes, most_bytes);
        table
    }

    /// Makes room for what a search of `nodes` can fill and no more, since touching fresh memory is most of what a
    /// search costs to set up. A table that has to grow starts afresh.
    pub(crate) fn reserve(&mut self, nodes: u64, most_bytes: usize) {
        let buckets = (nodes / NODES_A_BUCKET).min((most_bytes / size_of::<Bucket>()) as u64) as usize;
        self.wanted_buckets = 1 << buckets.max(FEWEST_BUCKETS).ilog2();
    }

    /// Comes before any `get` or `put`, and marks what is stored as older than what follows.
    pub(super) fn start_search(&mut self) {
        self.generation = self.generation.wrapping_add(1);
        if self.buckets.len() < self.wanted_buckets {
            self.buckets = vec![Bucket::default(); self.wanted_buckets];
        }
    }

    pub(super) fn get(&self, hash: u64, ply: Score) -> Option<Entry> {
        self.buckets[self.index(hash)].0.iter().find(|slot| slot.holds(hash)).map(|slot| Entry {
            score: shift_wins(slot.score.into(), -ply),
            best: slot.best,
            depth: slot.depth.into(),
            is_lower_bound: slot.is_lower_bound,
            is_upper_bound: slot.is_upper_bound,
        })
    }

    pub(super) fn put(&mut self, hash: u64, ply: Score, entry: Entry) {
        let (index, generation) = (self.index(hash), self.generation);
        let worth = |slot: &Slot| match slot.holds(hash) {
            true => Depth::MIN,
            false => Depth::from(slot.depth) - AGE_PENALTY * Depth::from(generation.wrapping_sub(slot.generation)),
        };
        let slot = self.buckets[index].0.iter_mut().min_by_key(|slot| worth(slot)).expect("a bucket has slots");
        let is_final = entry.score.abs() >= DECISIVE || (entry.is_lower_bound && entry.is_upper_bound);
        if slot.holds(hash) && !is_final && Depth::from(slot.depth) > entry.depth + REPLACEMENT_MARGIN {
            slot.generation = generation;
            return;
        }
        *slot = Slot {
            key: (hash >> 32) as u32,
            score: shift_wins(entry.score, ply) as i16,
            best: entry.best,
            depth: entry.depth.max(0) as i16,
            is_lower_bound: entry.is_lower_bound,
            is_upper_bound: entry.is_upper_bound,
            generation,
        };
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }
}

impl Slot {
    fn holds(&self, hash: u64) -> bool {
        self.key == (hash >> 32) as u32 && (self.is_lower_bound || self.is_upper_bound)
    }
}

/// The search counts a win's distance from its root, and the table from the position itself.
fn shift_wins(score: Score, plies: Score) -> Score {
    if score.abs() >= DECISIVE { score + score.signum() * plies } else { score }
}
