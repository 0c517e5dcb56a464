//! The network's inputs. A line's class is finer than its shape: it tells where one seat's stones and the nearest
//! obstacles lie, within four cells on each side of a point. A line and its mirror image have one class.

use boardwire_games::Seat;

use crate::gomoku::Rule;
use crate::gomoku::shape::{ARM_BITS, ARM_PAIRS, REACH, Shape, ShapeTable};

/// An arm that is cut to four cells has a code from 1 to this.
const SHORT_ARMS: usize = (1 << REACH) - 1;
const LAYOUTS: usize = SHORT_ARMS * (SHORT_ARMS + 1) / 2;
/// A line that is dead, or whose shape the rule on overlines changes, is known by its shape alone.
pub(in crate::gomoku) const CLASSES: usize = LAYOUTS + Shape::ALL.len();

pub(in crate::gomoku) struct ClassTable {
    shapes: &'static ShapeTable,
    by_arms: [[u16; ARM_PAIRS]; 2],
}

impl ClassTable {
    pub(in crate::gomoku) fn new(rule: Rule) -> ClassTable {
        let (shapes, freestyle) = (ShapeTable::of(rule), ShapeTable::of(Rule::Freestyle));
        let class = |seat, arms| match shapes.shape(seat, arms) {
            shape if shape == Shape::Dead || shape != freestyle.shape(seat, arms) => LAYOUTS + shape as usize,
            _ => layout(arms),
        };
        ClassTable { shapes, by_arms: Seat::BOTH.map(|seat| std::array::from_fn(|arms| class(seat, arms) as u16)) }
    }

    /// Each seat's class on the middle one of the eleven cells in the low bits of `window`.
    #[inline(always)]
    pub(in crate::gomoku) fn classes(&self, window: u64) -> [usize; 2] {
        let arms = self.shapes.arms(window);
        [usize::from(self.by_arms[0][arms[0]]) % CLASSES, usize::from(self.by_arms[1][arms[1]]) % CLASSES]
    }
}

/// The shape of each class's lines.
#[cfg(any(test, feature = "tuning"))]
pub(in crate::gomoku) fn class_shapes() -> [Shape; CLASSES] {
    let mut shapes = [Shape::Dead; CLASSES];
    (0..ARM_PAIRS).for_each(|arms| shapes[layout(arms)] = ShapeTable::of(Rule::Freestyle).shape(Seat::First, arms));
    shapes[LAYOUTS..].copy_from_slice(&Shape::ALL);
    shapes
}

fn layout(arms: usize) -> usize {
    let end = 1 << (REACH - 1);
    let shorten = |arm: usize| if arm > SHORT_ARMS { (arm % end) | end } else { arm }.saturating_sub(1);
    let (before, after) = (shorten(arms >> ARM_BITS), shorten(arms % (1 << ARM_BITS)));
    before.max(after) * (before.max(after) + 1) / 2 + before.min(after)
}
