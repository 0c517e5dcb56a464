//! Renju's forbidden points, read from the grid's shapes. The tests compare this with `boardwire_games`.

use boardwire_games::Seat;

use super::grid::Grid;
use super::pattern::{Legality, Threat};
use super::point::{AXES, Point};
use super::shape::Shape;

const BLACK: Seat = Seat::First;
/// Bounds the recursion: whether a three counts depends on whether another point is forbidden, and so on.
const MAX_TRIAL_STONES: u32 = 200;

impl Grid {
    /// Whether `seat` may play on the empty `point`.
    pub(super) fn allows(&mut self, point: Point, seat: Seat) -> bool {
        self.pattern(point, seat).legality == Legality::Allowed || !self.is_foul(point, &mut { MAX_TRIAL_STONES })
    }

    fn is_foul(&mut self, point: Point, stones_left: &mut u32) -> bool {
        match self.pattern(point, BLACK).legality {
            Legality::Allowed => false,
            Legality::Doubtful if *stones_left > 0 => {
                *stones_left -= 1;
                let shapes = self.shapes(point, BLACK);
                self.place(point, BLACK);
                let threes = AXES.filter(|&axis| shapes.on(axis).is_open_three());
                let is_double = threes.filter(|&axis| self.is_real_three(point, axis, stones_left)).nth(1).is_some();
                self.undo(point, BLACK);
                is_double
            }
            _ => true,
        }
    }

    /// Whether black may make a straight four of the three through `stone`, without making five.
    fn is_real_three(&mut self, stone: Point, axis: usize, stones_left: &mut u32) -> bool {
        [-1, 1].into_iter().any(|step| {
            let mut end = stone;
            while self.has_stone(end, BLACK) {
                end = end.along(axis, step);
            }
            self.is_empty(end)
                && self.shapes(end, BLACK).on(axis) == Shape::OpenFour
                && self.pattern(end, BLACK).threat != Threat::Five
                && !self.is_foul(end, stones_left)
        })
    }
}
