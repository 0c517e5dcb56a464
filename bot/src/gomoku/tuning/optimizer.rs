//! AdamW. Lines of one shape also share a vector, so that a rare class learns from the common ones like it.

use rand::RngExt;
use rand::rngs::StdRng;

use crate::gomoku::network::line_class::{CLASSES, class_shapes};
use crate::gomoku::network::simd::Simd;
use crate::gomoku::network::weights::{WIDTH, Weights};
use crate::gomoku::shape::Shape;

const MEAN_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.99;
/// How strongly a weight is drawn back to where it started.
const WEIGHT_DECAY: f32 = 0.02;
/// A class's own vector moves more slowly than other weights, and is drawn back harder.
const CLASS_RATE: f32 = 0.3;
const CLASS_DECAY: f32 = 0.2;
const LINE_WEIGHTS: usize = CLASSES * WIDTH;
const LARGEST_LINE_WEIGHT: f32 = 1.99;

type ByShape = [[f32; WIDTH]; Shape::ALL.len()];

/// How far one weight has moved, and the running moments of its gradient.
#[derive(Clone, Copy, Default)]
struct Adam {
    change: f32,
    mean: f32,
    variance: f32,
}

impl Adam {
    fn step(&mut self, gradient: f32, rate: f32, decay: f32) -> f32 {
        // The small terms keep an unused weight's moments from becoming subnormal numbers, which are slow.
        self.mean += (1.0 - MEAN_DECAY) * (gradient + 1e-20 - self.mean);
        self.variance += (1.0 - VARIANCE_DECAY) * (gradient * gradient + 1e-8 - self.variance);
        self.change -= rate * (self.mean / self.variance.sqrt() + decay * self.change);
        self.change
    }
}

/// Trains one colour's weights.
pub(super) struct Optimizer {
    start: Weights,
    shapes: [Shape; CLASSES],
    /// In the order of [`Weights::numbers`].
    own: Vec<Adam>,
    by_shape: Vec<Adam>,
}

impl Optimizer {
    pub(super) fn new(mut start: Weights) -> Optimizer {
        let own = vec![Adam::default(); start.numbers().count()];
        Optimizer { start, shapes: class_shapes(), own, by_shape: vec![Adam::default(); Shape::ALL.len() * WIDTH] }
    }

    /// The weights after one more step.
    pub(super) fn step(&mut self, mut gradient: Weights, rate: f32) -> Weights {
        let mut shared: ByShape = [[0.0; WIDTH]; _];
        for (slope, shape) in gradient.lines.iter().zip(self.shapes) {
            Simd::PORTABLE.add_scaled(&mut shared[shape as usize], slope, 1.0);
        }
        for (number, adam) in shared.as_flattened_mut().iter_mut().zip(&mut self.by_shape) {
            *number = adam.step(*number, rate, WEIGHT_DECAY);
        }
        let mut weights = self.start.clone();
        let steps = gradient.numbers().zip(&mut self.own).enumerate().map(|(index, (slope, adam))| match index {
            ..LINE_WEIGHTS => adam.step(*slope, rate * CLASS_RATE, CLASS_DECAY),
            _ => adam.step(*slope, rate, WEIGHT_DECAY),
        });
        weights.numbers().zip(steps).for_each(|(weight, change)| *weight += change);
        for (vector, shape) in weights.lines.iter_mut().zip(self.shapes) {
            Simd::PORTABLE.add_scaled(vector, &shared[shape as usize], 1.0);
            *vector = vector.map(|weight| weight.clamp(-LARGEST_LINE_WEIGHT, LARGEST_LINE_WEIGHT));
        }
        weights
    }
}

/// Weights to start from. Few features are active on a point with no stones in line.
pub(super) fn random_weights(random: &mut StdRng) -> Weights {
    let mut weights = Weights::zero();
    weights.numbers().for_each(|weight| *weight = random.random_range(-0.2..0.2));
    let by_shape: ByShape = Shape::ALL.map(|shape| {
        let spread = 0.02 + 0.03 * f32::from(shape as u8);
        std::array::from_fn(|_| 0.015 + random.random_range(-spread..spread))
    });
    weights.lines = class_shapes().map(|shape| by_shape[shape as usize]).into();
    weights
}
