//! The network in floating point, and the gradient of its loss.

use boardwire_games::Seat;

use super::samples::Sample;
use super::self_play::SIZE;
use crate::gomoku::Rule;
use crate::gomoku::lines::Lines;
use crate::gomoku::network::line_class::ClassTable;
use crate::gomoku::network::simd::Simd;
use crate::gomoku::network::weights::{HIDDEN, Head, POOL_SCALE, WIDTH, Weights, dot, swap_halves};
use crate::gomoku::point::Point;
use crate::gomoku::shape::REACH;

/// How much the choice of move counts in the loss, beside the chance of winning.
const POLICY_WEIGHT: f32 = 0.06;

type Vector = [f32; WIDTH];

/// Cross-entropies, summed over samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Loss {
    pub value: f64,
    pub policy: f64,
}

#[cfg(test)]
impl Loss {
    pub(super) fn total(self) -> f64 {
        self.value + f64::from(POLICY_WEIGHT) * self.policy
    }
}

/// An empty point, as the mover sees it.
struct Input {
    point: Point,
    /// On each axis, the mover's class and then the other's.
    classes: [[u16; 2]; 4],
    /// The clipped sum, and the features that are its square.
    clipped: Vector,
    features: Vector,
    /// The slope of the policy's loss by the features.
    policy_slope: Vector,
}

pub(super) struct Backpropagation {
    classes: ClassTable,
    empty_board: Lines,
}

impl Backpropagation {
    pub(super) fn new(rule: Rule) -> Backpropagation {
        Backpropagation { classes: ClassTable::new(rule), empty_board: Lines::new(SIZE) }
    }

    /// The loss of `batch`, and its gradient. `weights` has one set for each colour, or one for both.
    pub(super) fn run(&self, weights: &[Weights], batch: &[Sample]) -> (Loss, Vec<Weights>) {
        let (mut loss, mut gradient) = (Loss::default(), vec![Weights::zero(); weights.len()]);
        Simd::detect().run(
            #[inline(always)]
            |simd| {
                let (mut inputs, mut empty_inputs) = (Vec::new(), Vec::new());
                for mover in Seat::BOTH {
                    let sets = [mover, mover.other()].map(|seat| seat.index() % weights.len());
                    let swapped = Vec::from_iter(weights[sets[1]].lines.iter().map(swap_halves));
                    let lines = [&weights[sets[0]].lines[..], &swapped];
                    let empty_total = self.features(simd, lines, &self.empty_board, mover, &mut empty_inputs);
                    let mut empty_slope = [0.0; WIDTH];
                    for sample in batch.iter().filter(|sample| sample.moves.len() % 2 == mover.index()) {
                        let mut board = self.empty_board.clone();
                        sample.moves.iter().zip(0..).for_each(|(it, turn)| board.toggle(it.0, Seat::BOTH[turn % 2]));
                        let mut total = self.features(simd, lines, &board, mover, &mut inputs);
                        simd.add_scaled(&mut total, &empty_total, -1.0);
                        let (head, head_gradient) = (&weights[sets[0]].head, &mut gradient[sets[0]].head);
                        let slope = through_head(simd, head, head_gradient, sample, &total, &mut inputs, &mut loss);
                        simd.add_scaled(&mut empty_slope, &slope, -1.0);
                        through_lines(simd, &mut gradient, sets, &inputs, &slope);
                    }
                    through_lines(simd, &mut gradient, sets, &empty_inputs, &empty_slope);
                }
            },
        );
        (loss, gradient)
    }

    /// Fills `inputs` with the board's empty points, and adds up their features.
    #[inline(always)]
    fn features(
        &self,
        simd: Simd,
        lines: [&[Vector]; 2],
        board: &Lines,
        mover: Seat,
        inputs: &mut Vec<Input>,
    ) -> Vector {
        inputs.clear();
        for point in board.empty().points() {
            let mut classes = [[0; 2]; 4];
            for (axis, classes) in classes.iter_mut().enumerate() {
                let by_seat = self.classes.classes(board.window(point, axis, REACH));
                *classes = [by_seat[mover] as u16, by_seat[mover.other()] as u16];
            }
            inputs.push(Input {
                point,
                classes,
                clipped: [0.0; WIDTH],
                features: [0.0; WIDTH],
                policy_slope: [0.0; WIDTH],
            });
        }
        let mut total = [0.0; WIDTH];
        for input in inputs {
            let row = |axis: usize, side: usize| &lines[side][usize::from(input.classes[axis][side])];
            let rows = [row(0, 0), row(1, 0), row(2, 0), row(3, 0), row(0, 1), row(1, 1), row(2, 1), row(3, 1)];
            let mut clipped = [0.0; WIDTH];
            for (index, clipped) in clipped.iter_mut().enumerate() {
                let sum = rows.iter().fold(0.0, |sum, row| sum + row[index]);
                *clipped = sum.clamp(0.0, 1.0);
            }
            input.features.iter_mut().zip(clipped).for_each(|(feature, clipped)| *feature = clipped * clipped);
            input.clipped = clipped;
            simd.add_scaled(&mut total, &input.features, 1.0);
        }
        total
    }
}

/// Returns the loss's slope by the pooled `total`.
#[inline(always)]
fn through_head(
    simd: Simd,
    head: &Head,
    gradient: &mut Head,
    sample: &Sample,
    total: &Vector,
    inputs: &mut [Input],
    loss: &mut Loss,
) -> Vector {
    let pooled = total.map(|sum| sum * POOL_SCALE);
    let hidden = head.hidden_layer(simd, &pooled);
    let log_odds = head.value(&hidden);
    let softplus = log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p();
    loss.value += f64::from(softplus - sample.chance * log_odds);
    let value_slope = (log_odds - softplus).exp() - sample.chance;
    let policy_slope = through_policy(simd, head, gradient, sample, &head.policy(simd, &hidden), inputs, loss);

    let mut hidden_slope = [0.0; HIDDEN];
    for (unit, activity) in hidden.into_iter().chain([1.0]).enumerate().filter(|unit| unit.1 > 0.0) {
        gradient.value[unit] += value_slope * activity;
        simd.add_scaled(&mut gradient.policy[unit], &policy_slope, activity);
        if let Some(slope) = hidden_slope.get_mut(unit) {
            *slope = value_slope * head.value[unit] + dot(&head.policy[unit], &policy_slope);
        }
    }
    for (row, input) in gradient.hidden.iter_mut().zip(pooled.into_iter().chain([1.0])) {
        simd.add_scaled(row, &hidden_slope, input);
    }
    std::array::from_fn(|index| dot(&head.hidden[index], &hidden_slope) * POOL_SCALE)
}

/// A softmax over the candidates. Returns the loss's slope by `policy`.
#[inline(always)]
fn through_policy(
    simd: Simd,
    head: &Head,
    gradient: &mut Head,
    sample: &Sample,
    policy: &Vector,
    inputs: &mut [Input],
    loss: &mut Loss,
) -> Vector {
    let recent = [0, 1].map(|ago| sample.moves.iter().nth_back(ago).map_or(Point::NOWHERE, |stone| stone.0));
    let proximities = |point: Point| recent.map(|stone| point.proximity(stone) as usize);
    let is_candidate = |input: &Input| sample.best.is_some() && sample.candidates.contains(input.point);
    let mut odds = Vec::with_capacity(inputs.len());
    for input in inputs.iter().filter(|input| is_candidate(input)) {
        let [last, earlier] = proximities(input.point);
        odds.push(dot(&input.features, policy) + head.proximity[0][last] + head.proximity[1][earlier]);
    }
    let highest = odds.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps clear of subnormal numbers, which are slow.
    odds.iter_mut().for_each(|odds| *odds = (*odds - highest).max(-30.0).exp());
    let (all_odds, mut odds, mut policy_slope) = (odds.iter().sum::<f32>(), odds.into_iter(), [0.0; WIDTH]);
    for input in inputs {
        let Some(odds) = is_candidate(input).then(|| odds.next()).flatten() else { continue };
        let is_best = Some(input.point) == sample.best;
        if is_best {
            loss.policy -= f64::from((odds / all_odds).ln());
        }
        let slope = POLICY_WEIGHT * (odds / all_odds - f32::from(is_best));
        simd.add_scaled(&mut policy_slope, &input.features, slope);
        simd.add_scaled(&mut input.policy_slope, policy, slope);
        for (row, proximity) in gradient.proximity.iter_mut().zip(proximities(input.point)) {
            row[proximity] += slope;
        }
    }
    policy_slope
}

#[inline(always)]
fn through_lines(
    simd: Simd,
    gradient: &mut [Weights],
    [own, other]: [usize; 2],
    inputs: &[Input],
    total_slope: &Vector,
) {
    for Input { classes, clipped, policy_slope, .. } in inputs {
        let mut slope = [0.0; WIDTH];
        for index in 0..WIDTH {
            let steepness = if clipped[index] < 1.0 { 2.0 * clipped[index] } else { 0.0 };
            slope[index] = steepness * (total_slope[index] + policy_slope[index]);
        }
        let swapped = swap_halves(&slope);
        for [own_class, other_class] in classes {
            simd.add_scaled(&mut gradient[own].lines[usize::from(*own_class)], &slope, 1.0);
            simd.add_scaled(&mut gradient[other].lines[usize::from(*other_class)], &swapped, 1.0);
        }
    }
}
