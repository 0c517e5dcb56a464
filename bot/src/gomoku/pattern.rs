//! A point's pattern: what a stone there would make on all four lines together.

use std::sync::OnceLock;

use super::shape::{Shape, Shapes};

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

    pub(super) fn is_fork(self) -> bool {
        matches!(self, Threat::DoubleThree | Threat::FourThree)
    }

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
            let all = Vec::from_iter((0..=u16::MAX).map(|code| Pattern::of(Shapes(code).each(), restricted)));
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
            return Pattern { threat, legality: Legality::Doubtful };
        }
        let threat = match (fours, threes) {
            _ if fours > 1 || shapes.contains(&Shape::OpenFour) => Threat::Unstoppable,
            (1, 1..) => Threat::FourThree,
            (1, 0) if count(|shape| shape >= Shape::Three) > 1 => Threat::LinkedFour,
            (1, 0) => Threat::Four,
            (_, 2..) => Threat::DoubleThree,
            _ => Threat::Quiet,
        };
        Pattern { threat, legality: Legality::Allowed }
    }
}
