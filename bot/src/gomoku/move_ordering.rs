//! Move generation and ordering.

use boardwire_games::Seat;

use super::grid::Grid;
use super::pattern::Threat;
use super::point::{AXES, Point, PointSet, Points};
use super::shape::Shape;

/// How likely a move is to be the best. This much more multiplies the likelihood by e.
pub(super) type Priority = i32;
pub(super) const PRIORITY_SCALE: Priority = 32;

/// Yields moves, highest priority first. They are sorted as they are taken, since the first often causes a cutoff.
pub(super) struct MovePicker(Vec<(Point, i16)>);

impl MovePicker {
    #[inline]
    pub(super) fn with_bonus(mut self, bonus: impl Fn(Point) -> Priority) -> MovePicker {
        self.0.iter_mut().for_each(|(point, priority)| *priority = priority.saturating_add(bonus(*point) as i16));
        self
    }
}

impl Iterator for MovePicker {
    type Item = (Point, Priority);

    fn next(&mut self) -> Option<(Point, Priority)> {
        // With its index packed below it, the highest priority is found without a branch.
        let keys = self.0.iter().zip(0..).map(|(&(_, priority), index)| i32::from(priority) << 16 | index);
        let (point, priority) = self.0.swap_remove(keys.reduce(i32::max)? as u16 as usize);
        Some((point, priority.into()))
    }
}

impl Grid {
    /// `points`, in the network's order.
    #[inline]
    pub(super) fn ranked(&mut self, points: Points, mover: Seat) -> MovePicker {
        MovePicker(self.accumulator.policy(&self.placements, mover, points))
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
