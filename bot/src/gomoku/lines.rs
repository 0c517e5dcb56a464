//! The stones of a board, kept once for each axis so that a stretch of any line is one shift away.

use boardwire_games::{Cell, Seat};

use super::Rule;
use super::point::{AXES, Point, PointSet, SIDE};
use super::shape::{REACH, stone_bits};

/// By axis, each line with two bits for a cell.
#[derive(Clone)]
pub(super) struct Lines {
    by_axis: [[u64; SIDE]; 4],
    empty: PointSet,
}

impl Lines {
    pub(super) fn new(size: i32) -> Lines {
        let mut lines = Lines { by_axis: [[u64::MAX; SIDE]; 4], empty: PointSet::default() };
        (0..size * size).for_each(|index| lines.toggle_bits(Point::at(Cell::new(index / size, index % size)), 3));
        lines
    }

    pub(super) fn empty(&self) -> &PointSet {
        &self.empty
    }

    /// The line through `point`, starting `before` cells short of it.
    #[inline]
    pub(super) fn window(&self, point: Point, axis: usize, before: u32) -> u64 {
        let (line, place) = point.on_line(axis);
        self.by_axis[axis][line].rotate_right(2 * (place + SIDE as u32 - before))
    }

    /// Places a stone, or removes it.
    #[inline]
    pub(super) fn toggle(&mut self, point: Point, seat: Seat) {
        self.toggle_bits(point, stone_bits(seat));
    }

    #[inline]
    fn toggle_bits(&mut self, point: Point, bits: u64) {
        self.empty.toggle(point);
        for axis in AXES {
            let (line, place) = point.on_line(axis);
            self.by_axis[axis][line] ^= bits << (2 * place);
        }
    }
}

/// A stone, with as much of its four lines as it takes to work out what it changes.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub point: Point,
    pub seat: Seat,
    lines: [u64; 4],
}

impl Placement {
    /// `lines` must have the stone already.
    #[inline]
    pub(super) fn new(lines: &Lines, point: Point, seat: Seat) -> Placement {
        Placement { point, seat, lines: std::array::from_fn(|axis| lines.window(point, axis, 2 * REACH)) }
    }

    /// The empty points on `axis` whose shapes the stone can change, each with its window before and after.
    #[inline(always)]
    pub(super) fn neighbours(&self, axis: usize, rule: Rule) -> impl Iterator<Item = (Point, [u64; 2])> + use<> {
        // The low bit of each cell in reach. The fifth cell out matters only if overlines do.
        let in_reach: u64 = if rule == Rule::Freestyle { 0x05_5554 } else { 0x15_5555 };
        let (stone, after) = (self.point, self.lines[axis]);
        let before = after ^ stone_bits(self.seat) << (4 * REACH);
        let mut empty = !(after | after >> 1) >> (2 * REACH) & in_reach;
        std::iter::from_fn(move || {
            let shift = (empty != 0).then(|| empty.trailing_zeros())?;
            empty &= empty - 1;
            Some((stone.along(axis, (shift / 2) as i32 - REACH as i32), [before >> shift, after >> shift]))
        })
    }
}
