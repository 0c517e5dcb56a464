//! The network's weights, and the files that hold them. `examples/tune.rs` writes those files.
//!
//! A file is little-endian 16-bit numbers, in the order of [`Weights::numbers`]. Renju's has black's weights and then
//! white's. Under the other rules the colours are alike, and share one set.

use super::line_class::CLASSES;
use super::simd::Simd;
use crate::gomoku::Rule;
use crate::gomoku::point::Proximity;

/// How many features a point has. Each seat's weights see its own half first.
pub(in crate::gomoku) const WIDTH: usize = 32;
pub(in crate::gomoku) const HIDDEN: usize = 32;
/// A weight of one, in a file and in a point's sum.
pub(in crate::gomoku) const UNIT: f32 = 2_048.0;
/// What the pooled features are multiplied by, to bring them near one.
pub(in crate::gomoku) const POOL_SCALE: f32 = 0.25;

/// One colour's weights.
#[derive(Clone)]
pub(in crate::gomoku) struct Weights {
    /// By class. None reaches 2, so that the sum of eight fits in 16 bits.
    pub lines: Vec<[f32; WIDTH]>,
    pub head: Head,
}

/// The layers after pooling. Each has a row for every input, and then one of biases.
#[derive(Clone)]
pub(in crate::gomoku) struct Head {
    pub hidden: [[f32; HIDDEN]; WIDTH + 1],
    pub value: [f32; HIDDEN + 1],
    pub policy: [[f32; WIDTH]; HIDDEN + 1],
    /// Added to a move's log odds, by how near it is to the last move and to the one before.
    pub proximity: [[f32; Proximity::COUNT]; 2],
}

impl Weights {
    pub(in crate::gomoku) fn zero() -> Weights {
        let head = Head {
            hidden: [[0.0; HIDDEN]; _],
            value: [0.0; _],
            policy: [[0.0; WIDTH]; _],
            proximity: [[0.0; Proximity::COUNT]; _],
        };
        Weights { lines: vec![[0.0; WIDTH]; CLASSES], head }
    }

    pub(in crate::gomoku) fn of(rule: Rule) -> Vec<Weights> {
        let file: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("gomoku.bin"),
            Rule::Standard => include_bytes!("gomoku-standard.bin"),
            Rule::Renju => include_bytes!("renju.bin"),
        };
        let size = Weights::zero().numbers().count() * size_of::<i16>();
        let read = |bytes: &[u8]| {
            let mut weights = Weights::zero();
            for (weight, &pair) in weights.numbers().zip(bytes.as_chunks().0) {
                *weight = f32::from(i16::from_le_bytes(pair)) / UNIT;
            }
            weights
        };
        file.chunks_exact(size).map(read).collect()
    }

    pub(in crate::gomoku) fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let Head { hidden, value, policy, proximity } = &mut self.head;
        let (hidden, policy) = (hidden.as_flattened_mut(), policy.as_flattened_mut());
        [self.lines.as_flattened_mut(), hidden, value, policy, proximity.as_flattened_mut()].into_iter().flatten()
    }
}

impl Head {
    #[inline(always)]
    pub(in crate::gomoku) fn hidden_layer(&self, simd: Simd, pooled: &[f32; WIDTH]) -> [f32; HIDDEN] {
        let mut hidden = affine(simd, &self.hidden, pooled);
        for unit in &mut hidden {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        hidden
    }

    /// The log odds that the mover wins.
    #[inline(always)]
    pub(in crate::gomoku) fn value(&self, hidden: &[f32; HIDDEN]) -> f32 {
        dot(hidden, &self.value) + self.value[HIDDEN]
    }

    /// What each of a point's features adds to the log odds that it is the best move.
    #[inline(always)]
    pub(in crate::gomoku) fn policy(&self, simd: Simd, hidden: &[f32; HIDDEN]) -> [f32; WIDTH] {
        affine(simd, &self.policy, hidden)
    }
}

/// Turns one seat's view of a vector into the other's.
#[inline(always)]
pub(in crate::gomoku) fn swap_halves(vector: &[f32; WIDTH]) -> [f32; WIDTH] {
    let mut swapped = [0.0; WIDTH];
    swapped[..WIDTH / 2].copy_from_slice(&vector[WIDTH / 2..]);
    swapped[WIDTH / 2..].copy_from_slice(&vector[..WIDTH / 2]);
    swapped
}

/// Keeps eight sums side by side, since the compiler may not reorder additions to use vector instructions.
#[inline(always)]
pub(in crate::gomoku) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}

#[inline(always)]
fn affine<const N: usize>(simd: Simd, rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    let mut outputs = rows[inputs.len()];
    for (row, &input) in rows.iter().zip(inputs) {
        simd.add_scaled(&mut outputs, row, input);
    }
    outputs
}
