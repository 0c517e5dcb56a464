//! What a stone would achieve on all four lines through a point.

use super::line::Shape;
use crate::deepening::Score;

/// How hard a stone would press the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    #[default]
    Quiet,
    /// It must be answered on the one point that completes it.
    Four,
    /// An open four or two fours: only a five beats it.
    Unstoppable,
    Five,
}

impl Threat {
    pub(super) const COUNT: usize = Threat::Five as usize + 1;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Prospect {
    pub threat: Threat,
    pub worth: Score,
}

/// For two forcing shapes at once, which one reply seldom answers.
const FORK_WORTH: Score = 150;

impl Prospect {
    pub(super) fn of(shapes: [Shape; 4]) -> Prospect {
        let at_least = |least| shapes.iter().filter(|&&shape| shape >= least).count();
        let threat = match (at_least(Shape::Five), at_least(Shape::OpenFour), at_least(Shape::Four)) {
            (1.., _, _) => Threat::Five,
            (_, 1.., _) | (_, _, 2..) => Threat::Unstoppable,
            (_, _, 1) => Threat::Four,
            _ => Threat::Quiet,
        };
        let fork = if at_least(Shape::OpenThree) > 1 { FORK_WORTH } else { 0 };
        Prospect { threat, worth: shapes.into_iter().map(worth).sum::<Score>() + fork }
    }
}

fn worth(shape: Shape) -> Score {
    match shape {
        Shape::Dead => 0,
        Shape::One => 1,
        Shape::Two => 3,
        Shape::OpenTwo => 10,
        Shape::Three => 12,
        Shape::OpenThree => 36,
        Shape::Four => 40,
        Shape::OpenFour => 200,
        Shape::Five => 400,
    }
}
