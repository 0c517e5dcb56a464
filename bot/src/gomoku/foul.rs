//! Renju's forbidden points, read from the grid's shapes. The tests hold this to the rules' own referee.

use boardwire_games::Seat;

use super::grid::Grid;
use super::point::{AXES, Point};
use super::prospect::{Legality, Threat};
use super::shape::Shape;

const BLACK: Seat = Seat::First;
/// Whether a three counts depends on whether another point is forbidden, which a composed board can nest without end.
const STONES_IMAGINED: u32 = 200;

impl Grid {
    /// Whether `seat` may play on the empty `point`.
    pub(super) fn allows(&mut self, point: Point, seat: Seat) -> bool {
        self.prospect(point, seat).legality == Legality::Allowed || !self.is_foul(point, &mut { STONES_IMAGINED })
    }

    fn is_foul(&mut self, point: Point, stones_left: &mut u32) -> bool {
        match self.prospect(point, BLACK).legality {
            Legality::Allowed => false,
            Legality::Doubtful if *stones_left > 0 => {
                *stones_left -= 1;
                let shapes = self.shapes(point, BLACK);
                self.place(point, BLACK);
                let threes = AXES.filter(|&axis| shapes.on(axis).is_open_three());
                let is_double = threes.filter(|&axis| self.is_real_three(point, axis, stones_left)).nth(1).is_some();
                self.lift(point, BLACK);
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
                && self.prospect(end, BLACK).threat != Threat::Five
                && !self.is_foul(end, stones_left)
        })
    }
}
