//! Which moves deserve a look, and in what order.

use boardwire_games::Seat;

use super::grid::Grid;
use super::point::{AXES, Bearing, Point, PointSet, Points};
use super::prospect::{Threat, WEIGHT_SCALE};
use super::shape::Shape;
use super::weights::BEARINGS;

/// How likely a move is to be the best. This much more multiplies the likelihood by e.
pub(super) type Urge = i32;
pub(super) const URGE_SCALE: Urge = 8;

/// Moves, given out most urgent first. They are sorted as they are taken, since the first is often enough.
pub(super) struct Moves {
    points: Vec<Point>,
    /// Narrow, so that the search for the highest compares many at once.
    urges: Vec<i16>,
}

impl Moves {
    #[inline]
    pub(super) fn new(candidates: impl Iterator<Item = Point>, urge: impl Fn(Point) -> Urge) -> Moves {
        let mut points = Vec::with_capacity(160);
        points.extend(candidates);
        Moves { urges: points.iter().map(|&point| urge(point) as i16).collect(), points }
    }
}

impl Iterator for Moves {
    type Item = (Point, Urge);

    fn next(&mut self) -> Option<(Point, Urge)> {
        let highest = self.urges.iter().fold(i16::MIN, |highest, &urge| highest.max(urge));
        let index = self.urges.iter().position(|&urge| urge == highest)?;
        Some((self.points.swap_remove(index), self.urges.swap_remove(index).into()))
    }
}

impl Grid {
    #[inline(always)]
    pub(super) fn urge(&self, point: Point, mover: Seat) -> Urge {
        let [to_last, to_earlier] = self.bearings(point);
        let nearness = i32::from(BEARINGS[to_last] + BEARINGS[to_earlier]).div_euclid(WEIGHT_SCALE);
        Urge::from(self.prospect(point, mover).attack)
            + Urge::from(self.prospect(point, mover.other()).defence)
            + nearness
    }

    /// Where the weights are for how `point` lies from the last two moves.
    #[inline]
    pub(super) fn bearings(&self, point: Point) -> [usize; 2] {
        let [last, earlier] = self.recent();
        [point.bearing(last) as usize, Bearing::COUNT + point.bearing(earlier) as usize]
    }

    /// The points that may be best, forbidden or not, when neither seat can make five.
    pub(super) fn candidates(&self, mover: Seat) -> Points {
        let other = mover.other();
        if self.tally(other).can_make(Threat::Unstoppable) {
            self.blocks(mover).chain(self.tally(mover).fours()).collect::<PointSet>().points()
        } else if self.tally(other).can_make(Threat::FourThree) {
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
        let dangers = self.tally(other).fours().filter(|&at| self.prospect(at, other).threat == Threat::Unstoppable);
        dangers.map(|danger| self.spoilers(danger, other)).reduce(|a, b| a.within(&b)).unwrap_or_default().points()
    }

    /// The points where a stone stops `attacker` from making two ways to five at `danger`.
    fn spoilers(&self, danger: Point, attacker: Seat) -> PointSet {
        let ways_to_five = |shape| u32::from(shape >= Shape::Four) + u32::from(shape >= Shape::OpenFour);
        let shapes = self.shapes(danger, attacker);
        let ways: u32 = AXES.map(|axis| ways_to_five(shapes.on(axis))).sum();
        let mut spoilers = PointSet::from_iter([danger]);
        for axis in AXES.filter(|&axis| shapes.on(axis).is_four()) {
            let elsewhere = ways - ways_to_five(shapes.on(axis));
            for offset in [-4, -3, -2, -1, 1, 2, 3, 4] {
                let point = danger.along(axis, offset);
                let ways_left = elsewhere + ways_to_five(self.shape_if_blocked(danger, attacker, axis, offset));
                if ways_left < 2 && self.is_empty(point) {
                    spoilers.toggle(point);
                }
            }
        }
        spoilers
    }
}
