//! A point's pattern: what a stone there would make on all four lines together, and what that is worth.

use std::sync::OnceLock;

use super::shape::{Shape, Shapes};
use super::weights::{ATTACK, DEFENCE, MOVING, WAITING};

/// The shapes that have weights. A five or a foul needs none, since it wins or may not be played.
const WEIGHED_SHAPES: usize = Shape::Five as usize;
pub(super) const SHAPE_PAIRS: usize = WEIGHED_SHAPES * (WEIGHED_SHAPES + 1) / 2;
pub(super) const FEATURE_COUNT: usize = SHAPE_PAIRS + WEIGHED_SHAPES;
/// Weights are this much finer than the scores and priorities that they add up to.
pub(super) const WEIGHT_SCALE: i32 = 16;
const CODES: usize = 1 << u16::BITS;

/// The threat that a stone would make, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    #[default]
    Quiet,
    /// It must be answered on the one point that completes it.
    Four,
    /// A four, and a closed three from which another can follow.
    LinkedFour,
    DoubleThree,
    FourThree,
    /// An open four or two fours: only a five beats it.
    Unstoppable,
    Five,
}

impl Threat {
    pub(super) const COUNT: usize = Threat::Five as usize + 1;

    pub(super) fn is_four_or_five(self) -> bool {
        !matches!(self, Threat::Quiet | Threat::DoubleThree)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Legality {
    #[default]
    Allowed,
    /// Two open threes, which renju forbids only if both can really become straight fours.
    Doubtful,
    Forbidden,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern {
    /// What the point adds to its seat's position when that seat is to move, and when it is not.
    pub moving: i16,
    pub waiting: i16,
    /// The priority of playing here for the seat, and for its opponent.
    pub attack: i8,
    pub defence: i8,
    /// Never more than a four unless the point is surely allowed.
    pub threat: Threat,
    pub legality: Legality,
}

/// The pattern for every combination of shapes.
#[derive(Clone, Copy)]
pub(super) struct PatternTable(&'static [Pattern; CODES]);

impl PatternTable {
    /// `restricted` is for black in renju.
    pub(super) fn of(restricted: bool) -> PatternTable {
        static BOTH: [OnceLock<Box<[Pattern; CODES]>>; 2] = [const { OnceLock::new() }; 2];
        PatternTable(BOTH[usize::from(restricted)].get_or_init(|| {
            let mut all = Vec::with_capacity(CODES);
            for code in 0..=u16::MAX {
                // The two straight lines are alike, and so are the diagonals, so most entries repeat an earlier one.
                let (shapes, each) = (Shapes(code), Shapes(code).each());
                all.push(match [0, 2].into_iter().find(|&axis| each[axis] < each[axis + 1]) {
                    Some(axis) => all[usize::from(shapes.with(axis, each[axis + 1]).with(axis + 1, each[axis]).0)],
                    None => Pattern::of(each, restricted),
                });
            }
            all.try_into().expect("there is an entry for every code")
        }))
    }

    pub(super) fn get(self, shapes: Shapes) -> &'static Pattern {
        &self.0[usize::from(shapes.0)]
    }
}

impl Pattern {
    fn of(shapes: [Shape; 4], restricted: bool) -> Pattern {
        let count = |test: fn(Shape) -> bool| shapes.into_iter().filter(|&shape| test(shape)).count();
        let (fours, threes) = (count(Shape::is_four), count(Shape::is_open_three));
        if shapes.contains(&Shape::Five) {
            return Pattern { threat: Threat::Five, ..Pattern::default() };
        } else if shapes.contains(&Shape::Foul) || (restricted && fours > 1) {
            return Pattern { legality: Legality::Forbidden, ..Pattern::default() };
        } else if restricted && threes > 1 {
            let threat = if fours > 0 { Threat::LinkedFour } else { Threat::Quiet };
            return Pattern { threat, legality: Legality::Doubtful, ..Pattern::default() };
        }
        let threat = match (fours, threes) {
            _ if fours > 1 || shapes.contains(&Shape::OpenFour) => Threat::Unstoppable,
            (1, 1..) => Threat::FourThree,
            (1, 0) if count(|shape| shape >= Shape::Three) > 1 => Threat::LinkedFour,
            (1, 0) => Threat::Four,
            (_, 2..) => Threat::DoubleThree,
            _ => Threat::Quiet,
        };
        let sum = |weights: &[i16; FEATURE_COUNT], shapes| {
            feature_indices(shapes).map(|index| i32::from(weights[index])).iter().sum()
        };
        let score = |weights| i32::clamp(sum(weights, shapes), i16::MIN.into(), i16::MAX.into()) as i16;
        let priority = |weights| {
            let above_isolated_point: i32 = sum(weights, shapes) - sum(weights, [Shape::OpenOne; 4]);
            (above_isolated_point / WEIGHT_SCALE).clamp(i8::MIN.into(), i8::MAX.into()) as i8
        };
        Pattern {
            moving: score(&MOVING),
            waiting: score(&WAITING),
            attack: priority(&ATTACK),
            defence: priority(&DEFENCE),
            threat,
            legality: Legality::Allowed,
        }
    }
}

/// Which weights apply: one for each pair of lines, so that a fork can count for more than its parts, and one for
/// each diagonal, whose stones lie further apart than those of a row.
pub(super) fn feature_indices(shapes: [Shape; 4]) -> [usize; 8] {
    let [row, column, falling, rising] = shapes.map(|shape| shape as usize);
    let pair = |a: usize, b: usize| a.max(b) * (a.max(b) + 1) / 2 + a.min(b);
    [
        pair(row, column),
        pair(row, falling),
        pair(row, rising),
        pair(column, falling),
        pair(column, rising),
        pair(falling, rising),
        SHAPE_PAIRS + falling,
        SHAPE_PAIRS + rising,
    ]
}
