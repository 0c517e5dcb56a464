//! The search's board, which updates every empty point's pattern incrementally as stones are placed and undone.

use boardwire_games::Seat;

use super::lines::{Lines, Placement};
use super::network::Accumulator;
use super::pattern::{Pattern, PatternTable, Threat};
use super::point::{AXES, POINTS, Point, PointSet, Points};
use super::shape::{REACH, Shape, ShapeTable, Shapes, stone_bits};
use super::{Rule, SearchInput};

/// The threats that one seat can make on the empty points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PatternTotals {
    threats: [i16; Threat::COUNT],
    fours: PointSet,
}

impl PatternTotals {
    pub(super) fn points_making(&self, threat: Threat) -> i16 {
        self.threats[threat as usize]
    }

    pub(super) fn can_make(&self, threat: Threat) -> bool {
        self.points_making(threat) > 0
    }

    /// The points that make a four or a five.
    pub(super) fn fours(&self) -> Points {
        self.fours.points()
    }

    #[inline(always)]
    fn replace(&mut self, point: Point, old: &Pattern, new: &Pattern) {
        if old.threat != new.threat {
            self.threats[old.threat as usize] -= 1;
            self.threats[new.threat as usize] += 1;
            if old.threat.is_four_or_five() != new.threat.is_four_or_five() {
                self.fours.toggle(point);
            }
        }
    }
}

/// What is quicker to restore than to work out again when a move is undone.
#[derive(Clone, Copy, Default)]
struct Summary {
    hash: u64,
    totals: [PatternTotals; 2],
    near_stones: PointSet,
}

pub(super) struct Grid {
    rule: Rule,
    line_shapes: &'static ShapeTable,
    patterns: [PatternTable; 2],
    lines: Lines,
    /// Every stone on the board, oldest first.
    pub placements: Vec<Placement>,
    pub accumulator: Accumulator,
    /// By seat. They are not updated while a stone is on the point, and are right again once that move is undone.
    shapes: [[Shapes; 2]; POINTS],
    summary: Summary,
    undo_stack: Vec<(Summary, usize)>,
    /// The shapes that were overwritten. Each entry of `undo_stack` has the length to cut this back to.
    undo_log: Vec<(Point, [Shapes; 2])>,
}

impl Grid {
    pub(super) fn new(input: &SearchInput) -> Grid {
        let lines = Lines::new(input.size);
        let mut grid = Grid {
            rule: input.rule,
            line_shapes: ShapeTable::of(input.rule),
            patterns: [PatternTable::of(input.rule == Rule::Renju), PatternTable::of(false)],
            placements: Vec::new(),
            accumulator: Accumulator::new(input.rule, &lines),
            lines,
            shapes: [Default::default(); POINTS],
            summary: Summary::default(),
            undo_stack: Vec::new(),
            undo_log: Vec::new(),
        };
        for point in grid.empty_points() {
            for seat in Seat::BOTH {
                let shape_on = |axis| grid.line_shapes.shapes(grid.lines.window(point, axis, REACH))[seat];
                grid.shapes[point.index()][seat] =
                    AXES.fold(Shapes(0), |shapes, axis| shapes.with(axis, shape_on(axis)));
                let gained = grid.pattern(point, seat);
                grid.summary.totals[seat].replace(point, &Pattern::default(), gained);
            }
        }
        input.stones.iter().for_each(|&(cell, seat)| grid.place(Point::at(cell), seat));
        grid
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    pub(super) fn hash(&self, mover: Seat) -> u64 {
        self.summary.hash ^ stone_hash(Point::NOWHERE, mover)
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.lines.empty().contains(point)
    }

    pub(super) fn has_stone(&self, point: Point, seat: Seat) -> bool {
        self.lines.window(point, 0, 0) & 3 == stone_bits(seat)
    }

    pub(super) fn empty_points(&self) -> Points {
        self.lines.empty().points()
    }

    pub(super) fn points_near_stones(&self) -> Points {
        self.summary.near_stones.within(self.lines.empty()).points()
    }

    pub(super) fn shapes(&self, point: Point, seat: Seat) -> Shapes {
        self.shapes[point.index()][seat]
    }

    pub(super) fn pattern(&self, point: Point, seat: Seat) -> &'static Pattern {
        self.patterns[seat].get(self.shapes(point, seat))
    }

    /// What `seat` would make on `point` along `axis`, once its opponent had a stone `offset` cells from there.
    pub(super) fn shape_if_blocked(&self, point: Point, seat: Seat, axis: usize, offset: i32) -> Shape {
        let block = stone_bits(seat.other()) << (2 * (REACH as i32 + offset));
        self.line_shapes.shapes(self.lines.window(point, axis, REACH) | block)[seat]
    }

    pub(super) fn totals(&self, seat: Seat) -> &PatternTotals {
        &self.summary.totals[seat]
    }

    pub(super) fn place(&mut self, point: Point, seat: Seat) {
        self.undo_stack.push((self.summary, self.undo_log.len()));
        self.summary.hash ^= stone_hash(point, seat);
        self.summary.near_stones.add_surroundings(point);
        for viewer in Seat::BOTH {
            let lost = self.pattern(point, viewer);
            self.summary.totals[viewer].replace(point, lost, &Pattern::default());
        }
        self.lines.toggle(point, seat);
        let placement = Placement::new(&self.lines, point, seat);
        self.update_line::<0>(&placement);
        self.update_line::<1>(&placement);
        self.update_line::<2>(&placement);
        self.update_line::<3>(&placement);
        self.placements.push(placement);
    }

    /// Takes back the last stone placed.
    pub(super) fn undo(&mut self, point: Point, seat: Seat) {
        let (summary, length) = self.undo_stack.pop().expect("a stone was placed");
        self.summary = summary;
        for (neighbour, shapes) in self.undo_log.drain(length..) {
            self.shapes[neighbour.index()] = shapes;
        }
        self.lines.toggle(point, seat);
        self.placements.pop();
        self.accumulator.truncate(self.placements.len());
    }

    /// Much of a search's time goes here, so it is compiled once for each axis.
    #[inline(always)]
    fn update_line<const AXIS: usize>(&mut self, placement: &Placement) {
        let (line_shapes, patterns) = (self.line_shapes, self.patterns);
        for (point, [_, window]) in placement.neighbours(AXIS, self.rule) {
            let (old, seen) = (self.shapes[point.index()], line_shapes.shapes(window));
            let new = [old[0].with(AXIS, seen[0]), old[1].with(AXIS, seen[1])];
            self.undo_log.push((point, old));
            self.shapes[point.index()] = new;
            for seat in 0..2 {
                self.summary.totals[seat].replace(point, patterns[seat].get(old[seat]), patterns[seat].get(new[seat]));
            }
        }
    }
}

/// Multiplying and folding scatters the bits well enough to need no table of random keys.
fn stone_hash(point: Point, seat: Seat) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (0..3).fold((2 * point.index() + seat.index() + 1) as u64, |bits, _| {
        let product = bits.wrapping_mul(GOLDEN_RATIO);
        product ^ product >> 29
    })
}
