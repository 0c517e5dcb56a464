//! The network's first layer for one board, kept in integers so that a stone changes it exactly.

use boardwire_games::Seat;

use super::simd::Simd;
use super::weights::{HIDDEN, POOL_SCALE, UNIT, WIDTH};
use super::{Network, Vector};
use crate::gomoku::Rule;
use crate::gomoku::lines::{Lines, Placement};
use crate::gomoku::move_ordering::PRIORITY_SCALE;
use crate::gomoku::point::{AXES, POINTS, Point, Points};
use crate::gomoku::shape::REACH;

/// A feature of one. What a stone changes on 41 points then fits in 16 bits.
const FEATURE_UNIT: f32 = 512.0;
/// A policy weight of one.
const POLICY_UNIT: f32 = 256.0;
pub(super) const LOG_ODDS_UNIT: f32 = FEATURE_UNIT * POLICY_UNIT;

pub(in crate::gomoku) struct Accumulator {
    pub simd: Simd,
    rule: Rule,
    network: &'static Network,
    /// Each point's sum of line vectors, as an index into `sums`.
    slots: [u16; POINTS],
    /// A stone adds new sums and leaves the old, so that undoing it only restores indices.
    sums: Vec<Vector>,
    /// For each sum that a stone added, its point and that point's slot before.
    undo_log: Vec<(Point, u16)>,
    /// After each stone: the pooled features, less those of the empty board so that its size does not matter, and the
    /// length of `undo_log`.
    stack: Vec<([i32; WIDTH], usize)>,
}

impl Accumulator {
    pub(in crate::gomoku) fn new(rule: Rule, empty_board: &Lines) -> Accumulator {
        let (network, mut slots, mut sums) = (Network::of(rule), [0; POINTS], Vec::new());
        for point in empty_board.empty().points() {
            let mut sum = [0; WIDTH];
            for axis in AXES {
                let classes = network.classes.classes(empty_board.window(point, axis, REACH));
                for (lines, class) in network.lines.iter().zip(classes) {
                    sum.iter_mut().zip(lines[class].0).for_each(|(sum, weight)| *sum += weight);
                }
            }
            slots[point.index()] = sums.len() as u16;
            sums.push(Vector(sum));
        }
        let stack = vec![([0; WIDTH], 0)];
        Accumulator { simd: Simd::detect(), rule, network, slots, sums, undo_log: Vec::new(), stack }
    }

    /// Catches up with `placements`, which are all the stones on the board. Many positions in a search are never judged,
    /// so this waits until one is.
    #[inline(always)]
    fn update(&mut self, placements: &[Placement]) {
        for placement in &placements[self.stack.len() - 1..] {
            self.place(placement);
        }
    }

    /// Forgets all but the first `stones` stones.
    #[inline]
    pub(in crate::gomoku) fn truncate(&mut self, stones: usize) {
        if self.stack.len() > stones + 1 {
            self.stack.truncate(stones + 1);
            let length = self.stack[stones].1;
            self.sums.truncate(self.sums.len() - (self.undo_log.len() - length));
            for &(point, slot) in self.undo_log[length..].iter().rev() {
                self.slots[point.index()] = slot;
            }
            self.undo_log.truncate(length);
        }
    }

    /// The log odds that `mover` wins.
    pub(in crate::gomoku) fn value(&mut self, placements: &[Placement], mover: Seat) -> f32 {
        self.simd.run(
            #[inline(always)]
            |simd| {
                self.update(placements);
                self.network.heads[mover].value(&self.hidden_layer(simd, mover))
            },
        )
    }

    /// Each of `points`, with its priority as `mover`'s move.
    pub(in crate::gomoku) fn policy(
        &mut self,
        placements: &[Placement],
        mover: Seat,
        points: Points,
    ) -> Vec<(Point, i16)> {
        let recent =
            [1, 2].map(|ago| placements.len().checked_sub(ago).map_or(Point::NOWHERE, |at| placements[at].point));
        self.simd.run(
            #[inline(always)]
            |simd| {
                self.update(placements);
                let head = &self.network.heads[mover];
                let (exact, mut weights) = (head.policy(simd, &self.hidden_layer(simd, mover)), [0; WIDTH]);
                for index in 0..WIDTH {
                    weights[index] = (exact[index] * POLICY_UNIT) as i16;
                }
                let mut moves = Vec::with_capacity(160);
                let [to_last, to_earlier] = &self.network.proximity[mover];
                for point in points {
                    let log_odds = simd.dot(&features(self.sum(point)), &weights)
                        + to_last[point.proximity(recent[0]) as usize]
                        + to_earlier[point.proximity(recent[1]) as usize];
                    moves.push((point, (log_odds / (LOG_ODDS_UNIT as i32 / PRIORITY_SCALE)) as i16));
                }
                moves
            },
        )
    }

    #[inline(always)]
    fn sum(&self, point: Point) -> &Vector {
        &self.sums[usize::from(self.slots[point.index()])]
    }

    #[inline(always)]
    fn hidden_layer(&self, simd: Simd, mover: Seat) -> [f32; HIDDEN] {
        let (totals, mut pooled) = (&self.stack[self.stack.len() - 1].0, [0.0; WIDTH]);
        for index in 0..WIDTH {
            pooled[index] = totals[index] as f32 * (POOL_SCALE / FEATURE_UNIT);
        }
        self.network.heads[mover].hidden_layer(simd, &pooled)
    }

    #[inline(always)]
    fn place(&mut self, placement: &Placement) {
        let Network { classes, lines: [black, white], .. } = self.network;
        let mut lost = features(self.sum(placement.point));
        for axis in AXES {
            for (point, windows) in placement.neighbours(axis, self.rule) {
                let (before, after) = (classes.classes(windows[0]), classes.classes(windows[1]));
                let (old, mut new) = (*self.sum(point), Vector([0; WIDTH]));
                for (index, lost) in lost.iter_mut().enumerate() {
                    let rest =
                        old.0[index].wrapping_sub(black[before[0]].0[index].wrapping_add(white[before[1]].0[index]));
                    new.0[index] = rest.wrapping_add(black[after[0]].0[index].wrapping_add(white[after[1]].0[index]));
                    *lost = lost.wrapping_add(feature(old.0[index]).wrapping_sub(feature(new.0[index])));
                }
                self.undo_log.push((point, std::mem::replace(&mut self.slots[point.index()], self.sums.len() as u16)));
                self.sums.push(new);
            }
        }
        let mut totals = self.stack[self.stack.len() - 1].0;
        for index in 0..WIDTH {
            totals[index] -= i32::from(lost[index]);
        }
        self.stack.push((totals, self.undo_log.len()));
    }
}

#[inline(always)]
fn features(sum: &Vector) -> [i16; WIDTH] {
    let mut features = [0; WIDTH];
    for (feature_of_sum, &sum) in features.iter_mut().zip(&sum.0) {
        *feature_of_sum = feature(sum);
    }
    features
}

/// Clips to between zero and one, and squares. Taking the top half of a product is one vector instruction.
#[inline(always)]
fn feature(sum: i16) -> i16 {
    const { assert!(UNIT * UNIT * 8.0 / 65_536.0 == FEATURE_UNIT) };
    let clipped = sum.clamp(0, UNIT as i16);
    ((i32::from(clipped) * i32::from(clipped << 3)) >> 16) as i16
}
