//! What a stone would make along one line.

use std::sync::atomic::{AtomicU8, Ordering};

/// A five through a point reaches four cells out, and the fifth tells whether it is an overline.
pub(super) const REACH: i32 = 5;
const LINE_COUNT: usize = 3_usize.pow(2 * REACH as u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FiveRule {
    OrMore,
    Exactly,
}

/// A shape is defined by what one more stone can make of it, so gaps and overlines need no cases of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// No five can pass through the point.
    Dead,
    One,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    /// One point completes it.
    Four,
    /// Two points complete it, so it cannot be stopped.
    OpenFour,
    Five,
}

impl Shape {
    const ALL: [Shape; 9] = {
        use Shape::*;
        [Dead, One, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five]
    };

    fn less_one_stone(self) -> Shape {
        match self {
            Shape::Five => Shape::Four,
            Shape::OpenFour => Shape::OpenThree,
            Shape::Four => Shape::Three,
            Shape::OpenThree => Shape::OpenTwo,
            Shape::Three => Shape::Two,
            Shape::OpenTwo | Shape::Two | Shape::One => Shape::One,
            Shape::Dead => Shape::Dead,
        }
    }
}

/// A cell as one seat sees it. The edge of the board blocks like an opposing stone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    Own,
    Blocked,
}

/// The cells within [`REACH`] on both sides of a point, as one base-3 digit each.
#[derive(Clone, Copy, Default)]
pub(super) struct Line(u16);

impl Line {
    /// Puts `mark` on the empty cell at `offset` from the point.
    pub(super) fn with(self, offset: i32, mark: Mark) -> Line {
        Line(self.0 + mark as u16 * place_value(offset))
    }

    pub(super) fn without(self, offset: i32, mark: Mark) -> Line {
        Line(self.0 - mark as u16 * place_value(offset))
    }

    /// What a stone on the point would make.
    pub(super) fn shape(self, rule: FiveRule) -> Shape {
        // Filled on demand, so that no move's budget has to pay for the whole table. Zero means not yet known.
        static KNOWN: [[AtomicU8; LINE_COUNT]; 2] = [const { [const { AtomicU8::new(0) }; LINE_COUNT] }; 2];
        let entry = &KNOWN[rule as usize][usize::from(self.0)];
        match entry.load(Ordering::Relaxed).checked_sub(1) {
            Some(known) => Shape::ALL[usize::from(known)],
            None => {
                let shape = self.classify(rule);
                entry.store(shape as u8 + 1, Ordering::Relaxed);
                shape
            }
        }
    }

    #[cold]
    fn classify(self, rule: FiveRule) -> Shape {
        let run_towards = |side: i32| (1..=REACH).take_while(|step| self.has(side * step, Mark::Own)).count();
        match (run_towards(-1) + 1 + run_towards(1), rule) {
            (5, _) | (6.., FiveRule::OrMore) => return Shape::Five,
            (6.., FiveRule::Exactly) => return Shape::Dead,
            _ => {}
        }
        let next_shapes = (1 - REACH..REACH)
            .filter(|&offset| offset != 0 && self.has(offset, Mark::Empty))
            .map(|offset| self.with(offset, Mark::Own).shape(rule));
        if next_shapes.clone().filter(|&shape| shape == Shape::Five).count() > 1 {
            Shape::OpenFour
        } else {
            next_shapes.max().map_or(Shape::Dead, Shape::less_one_stone)
        }
    }

    fn has(self, offset: i32, mark: Mark) -> bool {
        self.0 / place_value(offset) % 3 == mark as u16
    }
}

fn place_value(offset: i32) -> u16 {
    // The point itself has no digit.
    const BY_OFFSET: [u16; 2 * REACH as usize + 1] = [1, 3, 9, 27, 81, 0, 243, 729, 2_187, 6_561, 19_683];
    BY_OFFSET[(offset + REACH) as usize]
}
