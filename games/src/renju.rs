//! The points that black may not play in renju.

use std::fmt;

use crate::cell::Cell;
use crate::seat::Seat;

/// How many trial stones may be placed to decide one point. Whether a three counts depends on whether another point is
/// forbidden, and a contrived position can make that recursion exponential. Stored games depend on this number.
const MAX_TRIAL_STONES: u32 = 2_000;

pub(crate) const SIDE: usize = 15;
/// The board is padded with a blocked point after each row, and a blocked row above and below, so that a walk along a
/// line needs no bounds check.
const STRIDE: usize = SIDE + 1;
const POINTS: usize = (SIDE + 2) * STRIDE + 1;
const AXES: [isize; 4] = [1, STRIDE as isize - 1, STRIDE as isize, STRIDE as isize + 1];

/// What makes a point forbidden for black in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foul {
    /// The stone would make six or more in a row.
    Overline,
    /// The stone would make two fours at once.
    DoubleFour,
    /// The stone would make two open threes at once.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Foul::Overline => "six or more in a line",
            Foul::DoubleFour => "two fours",
            Foul::DoubleThree => "two open threes",
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Point {
    Empty,
    Black,
    Blocked,
}

/// Finds black's forbidden points by placing trial stones. White's stones and the edge both count as blocked.
pub(crate) struct FoulChecker {
    points: [Point; POINTS],
    stones_left: u32,
}

/// An unbroken row of black stones, with the points just before and after it.
struct Run {
    length: usize,
    ends: [usize; 2],
}

enum Legality {
    Five,
    Allowed,
    Forbidden(Foul),
}

impl FoulChecker {
    /// `stones` go row by row.
    pub(crate) fn new(stones: &[Option<Seat>]) -> FoulChecker {
        let mut points = [Point::Blocked; POINTS];
        for (index, stone) in stones.iter().enumerate() {
            points[point_at(index / SIDE, index % SIDE)] = match stone {
                None => Point::Empty,
                Some(Seat::First) => Point::Black,
                Some(Seat::Second) => Point::Blocked,
            };
        }
        FoulChecker { points, stones_left: 0 }
    }

    /// `cell` must be an empty one on the board.
    pub(crate) fn foul(&mut self, cell: Cell) -> Option<Foul> {
        self.stones_left = MAX_TRIAL_STONES;
        match self.legality(point_at(cell.row as usize, cell.col as usize)) {
            Legality::Forbidden(foul) => Some(foul),
            Legality::Five | Legality::Allowed => None,
        }
    }

    fn legality(&mut self, point: usize) -> Legality {
        self.stones_left = self.stones_left.saturating_sub(1);
        self.with_stone(point, |checker| {
            let lengths = AXES.map(|axis| checker.run(point, axis).length);
            if lengths.contains(&5) {
                Legality::Five
            } else if lengths.iter().any(|&length| length > 5) {
                Legality::Forbidden(Foul::Overline)
            } else if AXES.into_iter().map(|axis| checker.fours(point, axis)).sum::<usize>() > 1 {
                Legality::Forbidden(Foul::DoubleFour)
            } else if checker.stones_left > 0 && checker.has_two_threes(point) {
                Legality::Forbidden(Foul::DoubleThree)
            } else {
                Legality::Allowed
            }
        })
    }

    /// A straight four can be completed at either end and is still one four; `x.xxx.x` is two.
    fn fours(&self, stone: usize, axis: isize) -> usize {
        let run = self.run(stone, axis);
        let completions = self.fives_at_ends(&run, axis);
        if run.length == 4 { completions.min(1) } else { completions }
    }

    fn has_two_threes(&mut self, stone: usize) -> bool {
        let extensions = AXES.map(|axis| self.straight_four_points(stone, axis));
        let mut possible = extensions.iter().filter(|points| **points != [None; 2]).count();
        let mut confirmed = 0;
        for points in extensions.into_iter().filter(|points| *points != [None; 2]) {
            if possible < 2 || confirmed == 2 {
                break;
            } else if points.into_iter().flatten().any(|point| matches!(self.legality(point), Legality::Allowed)) {
                confirmed += 1;
            } else {
                possible -= 1;
            }
        }
        confirmed == 2
    }

    /// Where one more stone would put `stone` in a straight four, allowed or not.
    fn straight_four_points(&mut self, stone: usize, axis: isize) -> [Option<usize>; 2] {
        self.run(stone, axis).ends.map(|end| {
            let makes_straight_four = self.length_with(end, axis) == Some(4)
                && self.with_stone(end, |checker| checker.fives_at_ends(&checker.run(end, axis), axis) == 2);
            makes_straight_four.then_some(end)
        })
    }

    fn fives_at_ends(&self, run: &Run, axis: isize) -> usize {
        run.ends.into_iter().filter(|&end| self.length_with(end, axis) == Some(5)).count()
    }

    /// The length of the run that a stone on `point` would be in, if the point is empty.
    fn length_with(&self, point: usize, axis: isize) -> Option<usize> {
        (self.points[point] == Point::Empty).then(|| self.run(point, axis).length)
    }

    /// The run along `axis` if `through` held a black stone.
    fn run(&self, through: usize, axis: isize) -> Run {
        let mut length = 1;
        let ends = [-axis, axis].map(|step| {
            let mut end = through.wrapping_add_signed(step);
            while self.points[end] == Point::Black {
                end = end.wrapping_add_signed(step);
                length += 1;
            }
            end
        });
        Run { length, ends }
    }

    fn with_stone<T>(&mut self, point: usize, look: impl FnOnce(&mut FoulChecker) -> T) -> T {
        self.points[point] = Point::Black;
        let seen = look(self);
        self.points[point] = Point::Empty;
        seen
    }
}

fn point_at(row: usize, col: usize) -> usize {
    (row + 1) * STRIDE + col + 1
}
