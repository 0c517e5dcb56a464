use boardwire_games::{Cell, GameKind, Position, Seat};

use super::grid::Grid;
use super::point::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Freestyle,
    Standard,
    Renju,
}

impl Rule {
    pub(super) fn of(kind: GameKind) -> Rule {
        match kind {
            kind if kind == GameKind::RENJU => Rule::Renju,
            kind if kind == GameKind::GOMOKU_STANDARD => Rule::Standard,
            _ => Rule::Freestyle,
        }
    }
}

/// A board to find a move on. Unlike a [`Position`], it need not have come about by legal play.
pub(crate) struct SearchInput {
    pub rule: Rule,
    pub size: i32,
    /// Oldest first, where that is known.
    pub stones: Vec<(Cell, Seat)>,
    pub mover: Seat,
    /// The points that the rules forbid the mover. If this is `None`, the engine works them out itself.
    pub forbidden: Option<Vec<Cell>>,
}

impl SearchInput {
    pub(crate) fn new(position: &Position, mover: Seat) -> SearchInput {
        let turns = position.history().iter();
        let stones = turns.filter_map(|turn| Seat::BOTH.into_iter().find_map(|seat| Some((turn[seat]?.cell()?, seat))));
        SearchInput {
            rule: Rule::of(position.kind()),
            size: position.layout().rows(),
            stones: stones.collect(),
            mover,
            forbidden: position.forbidden(),
        }
    }

    /// This board with more stones, whose colours alternate from the mover's.
    pub(super) fn followed_by(&self, cells: &[Cell]) -> SearchInput {
        let (mut stones, mut mover) = (self.stones.clone(), self.mover);
        for &cell in cells {
            stones.push((cell, mover));
            mover = mover.other();
        }
        SearchInput { stones, mover, forbidden: None, ..*self }
    }

    pub(super) fn opening_move(&self) -> Option<Cell> {
        self.stones.is_empty().then(|| Cell::new(self.size / 2, self.size / 2))
    }

    pub(super) fn allows(&self, grid: &mut Grid, point: Point) -> bool {
        match &self.forbidden {
            Some(forbidden) => !forbidden.contains(&point.cell()),
            None => grid.allows(point, self.mover),
        }
    }
}
