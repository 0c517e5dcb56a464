//! A board that keeps every empty point's prospects up to date as stones come and go.

use boardwire_games::{Cell, Seat};

use super::Problem;
use super::line::{FiveRule, Line, Mark, REACH, Shape};
use super::prospect::{Prospect, Threat};
use crate::deepening::Score;

/// The widest board, and a margin that a line cannot cross to wrap into the next row.
const STRIDE: i32 = 26 + REACH;
const AXES: [i32; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// A place in the grid, which has a margin all round so that walking a line needs no test for the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point(i32);

impl Point {
    pub(super) fn at(cell: Cell) -> Point {
        Point((cell.row + REACH) * STRIDE + cell.col + REACH)
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new((self.0 - REACH) / STRIDE - REACH, (self.0 - REACH) % STRIDE)
    }

    fn along(self, axis: usize, offset: i32) -> Point {
        Point(self.0 + AXES[axis] * offset)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Margin,
    Empty,
    Stone(Seat),
}

impl Content {
    fn seen_by(self, seat: Seat) -> Mark {
        match self {
            Content::Empty => Mark::Empty,
            Content::Stone(owner) if owner == seat => Mark::Own,
            _ => Mark::Blocked,
        }
    }
}

/// One seat's view from one point.
#[derive(Clone, Copy)]
struct View {
    lines: [Line; 4],
    shapes: [Shape; 4],
    prospect: Prospect,
}

/// The sum of one seat's prospects over the empty points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    pub worth: Score,
    threats: [i32; Threat::COUNT],
}

impl Tally {
    pub(super) fn points_making(&self, threat: Threat) -> i32 {
        self.threats[threat as usize]
    }

    fn add(&mut self, prospect: Prospect, times: i32) {
        self.worth += prospect.worth * times;
        self.threats[prospect.threat as usize] += times;
    }
}

pub(super) struct Grid {
    rule: FiveRule,
    points: Vec<Point>,
    contents: Vec<Content>,
    /// Frozen while a stone stands on the point, and right again once it is lifted.
    views: Vec<[View; 2]>,
    tallies: [Tally; 2],
}

impl Grid {
    pub(super) fn new(problem: &Problem, rule: FiveRule) -> Grid {
        let cells = || (0..problem.size).flat_map(|row| (0..problem.size).map(move |col| Cell::new(row, col)));
        let length = Point::at(Cell::new(problem.size + REACH, 0)).index();
        let blank = View { lines: Default::default(), shapes: [Shape::Dead; 4], prospect: Prospect::default() };
        let mut grid = Grid {
            rule,
            points: cells().map(Point::at).collect(),
            contents: vec![Content::Margin; length],
            views: vec![[blank; 2]; length],
            tallies: Default::default(),
        };
        for cell in cells() {
            grid.contents[Point::at(cell).index()] = Content::Empty;
        }
        for &(cell, seat) in &problem.stones {
            grid.contents[Point::at(cell).index()] = Content::Stone(seat);
        }
        for point in grid.empty_points().collect::<Vec<_>>() {
            grid.views[point.index()] = Seat::BOTH.map(|seat| grid.survey(point, seat));
            grid.count(point, 1);
        }
        grid
    }

    pub(super) fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.points.iter().copied().filter(|point| self.contents[point.index()] == Content::Empty)
    }

    pub(super) fn prospect(&self, point: Point, seat: Seat) -> Prospect {
        self.views[point.index()][seat].prospect
    }

    pub(super) fn tally(&self, seat: Seat) -> &Tally {
        &self.tallies[seat]
    }

    pub(super) fn touches_stone(&self, point: Point) -> bool {
        let mut neighbours = (0..AXES.len()).flat_map(|axis| [point.along(axis, -1), point.along(axis, 1)]);
        neighbours.any(|neighbour| matches!(self.contents[neighbour.index()], Content::Stone(_)))
    }

    /// Calls `look` with a stone of `seat` on the empty `point`, then lifts the stone.
    pub(super) fn with_stone<T>(&mut self, point: Point, seat: Seat, look: impl FnOnce(&mut Grid) -> T) -> T {
        let stone = Content::Stone(seat);
        self.count(point, -1);
        self.contents[point.index()] = stone;
        self.edit_lines_through(point, |line, offset, viewer| line.with(offset, stone.seen_by(viewer)));
        let seen = look(self);
        self.edit_lines_through(point, |line, offset, viewer| line.without(offset, stone.seen_by(viewer)));
        self.contents[point.index()] = Content::Empty;
        self.count(point, 1);
        seen
    }

    fn survey(&self, point: Point, seat: Seat) -> View {
        let lines = std::array::from_fn(|axis| {
            let mark = |offset| self.contents[point.along(axis, offset).index()].seen_by(seat);
            (-REACH..=REACH).fold(Line::default(), |line, offset| line.with(offset, mark(offset)))
        });
        let shapes = lines.map(|line| line.shape(self.rule));
        View { lines, shapes, prospect: Prospect::of(shapes) }
    }

    fn count(&mut self, point: Point, times: i32) {
        for (tally, view) in self.tallies.iter_mut().zip(&self.views[point.index()]) {
            tally.add(view.prospect, times);
        }
    }

    fn edit_lines_through(&mut self, point: Point, edit: impl Fn(Line, i32, Seat) -> Line) {
        for axis in 0..AXES.len() {
            for offset in -REACH..=REACH {
                let neighbour = point.along(axis, -offset).index();
                if self.contents[neighbour] != Content::Empty {
                    continue;
                }
                for seat in Seat::BOTH {
                    let view = &mut self.views[neighbour][seat];
                    view.lines[axis] = edit(view.lines[axis], offset, seat);
                    let shape = view.lines[axis].shape(self.rule);
                    if shape != view.shapes[axis] {
                        view.shapes[axis] = shape;
                        self.tallies[seat].add(view.prospect, -1);
                        view.prospect = Prospect::of(view.shapes);
                        self.tallies[seat].add(view.prospect, 1);
                    }
                }
            }
        }
    }
}
