//! Move generation and ordering.

use boardwire_games::Seat;

use super::grid::Grid;
use super::pattern::{Threat, WEIGHT_SCALE};
use super::point::{AXES, Point, PointSet, Points, Proximity};
use super::shape::Shape;
use super::weights::PROXIMITY;

/// How likely a move is to be the best. This much more multiplies the likelihood by e.
pub(super) type Priority = i32;
pub(super) const PRIORITY_SCALE: Priority = 8;

/// Yields moves, highest priority first. They are sorted as they are taken, since the first often causes a cutoff.
pub(super) struct MovePicker {
    points: Vec<Point>,
    /// 16 bits each, so that finding the highest can use SIMD.
    priorities: Vec<i16>,
}

impl MovePicker {
    #[inline]
    pub(super) fn new(candidates: impl Iterator<Item = Point>, priority: impl Fn(Point) -> Priority) -> MovePicker {
        let mut points = Vec::with_capacity(160);
        points.extend(candidates);
        MovePicker { priorities: points.iter().map(|&point| priority(point) as i16).collect(), points }
    }
}

impl Iterator for MovePicker {
    type Item = (Point, Priority);

    fn next(&mut self) -> Option<(Point, Priority)> {
        let highest = self.priorities.iter().fold(i16::MIN, |highest, &priority| highest.max(priority));
        let index = self.priorities.iter().position(|&priority| priority == highest)?;
        Some((self.points.swap_remove(index), self.priorities.swap_remove(index).into()))
    }
}

impl Grid {
    #[inline(always)]
    pub(super) fn priority(&self, point: Point, mover: Seat) -> Priority {
        let [to_last, to_earlier] = self.proximities(point);
        let nearness = i32::from(PROXIMITY[to_last] + PROXIMITY[to_earlier]).div_euclid(WEIGHT_SCALE);
        Priority::from(self.pattern(point, mover).attack)
            + Priority::from(self.pattern(point, mover.other()).defence)
            + nearness
    }

    /// The indices into `PROXIMITY` for how near `point` is to each of the last two moves.
    #[inline]
    pub(super) fn proximities(&self, point: Point) -> [usize; 2] {
        let [last, earlier] = self.recent();
        [point.proximity(last) as usize, Proximity::COUNT + point.proximity(earlier) as usize]
    }

    /// The points that may be best, forbidden or not, when neither seat can make five.
    pub(super) fn candidates(&self, mover: Seat) -> Points {
        let other = mover.other();
        if self.totals(other).can_make(Threat::Unstoppable) {
            self.blocks(mover).chain(self.totals(mover).fours()).collect::<PointSet>().points()
        } else if self.totals(other).can_make(Threat::FourThree) {
            // An answer takes a point of their four or their three, or prepares a four of our own.
            let helps =
                |&point: &Point| self.shapes(point, mover).reach_three() | self.shapes(point, other).reach_three();
            self.points_near_stones().filter(helps).collect::<PointSet>().points()
        } else {
            self.points_near_stones()
        }
    }

    /// The points where `mover` leaves the opponent no unstoppable four to make.
    pub(super) fn blocks(&self, mover: Seat) -> Points {
        let other = mover.other();
        let dangers = self.totals(other).fours().filter(|&at| self.pattern(at, other).threat == Threat::Unstoppable);
        dangers
            .map(|danger| self.blocking_points(danger, other))
            .reduce(|a, b| a.within(&b))
            .unwrap_or_default()
            .points()
    }

    /// The points where a stone stops `attacker` from making two ways to five at `danger`.
    fn blocking_points(&self, danger: Point, attacker: Seat) -> PointSet {
        let ways_to_five = |shape| u32::from(shape >= Shape::Four) + u32::from(shape >= Shape::OpenFour);
        let shapes = self.shapes(danger, attacker);
        let ways: u32 = AXES.map(|axis| ways_to_five(shapes.on(axis))).sum();
        let mut blocking_points = PointSet::from_iter([danger]);
        for axis in AXES.filter(|&axis| shapes.on(axis).is_four()) {
            let elsewhere = ways - ways_to_five(shapes.on(axis));
            for offset in [-4, -3, -2, -1, 1, 2, 3, 4] {
                let point = danger.along(axis, offset);
                let ways_left = elsewhere + ways_to_five(self.shape_if_blocked(danger, attacker, axis, offset));
                if ways_left < 2 && self.is_empty(point) {
                    blocking_points.toggle(point);
                }
            }
        }
        blocking_points
    }
}
