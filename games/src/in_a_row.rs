//! Tic-tac-toe and the gomoku family: seats take turns to place a stone, and a run wins.

use std::iter::successors;
use std::ops::RangeInclusive;

use crate::board::{Board, Layout, LayoutError};
use crate::cell::Cell;
use crate::game::{Game, IllegalMove, Rules};
use crate::game_file::GameFault;
use crate::moves::{Move, Turn};
use crate::outcome::{Outcome, Reason};
use crate::position::Position;
use crate::renju::FoulChecker;
use crate::seat::Seat;
use crate::seed::Seed;

const AXES: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub(crate) struct RowRules {
    pub run: usize,
    pub overline: Overline,
    pub default_size: u32,
    pub sizes: RangeInclusive<u32>,
}

/// What a run longer than the winning length does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overline {
    Wins,
    CountsForNothing,
    /// It wins for white. For black it is forbidden, as are two fours and two open threes.
    Renju,
}

impl Rules for RowRules {
    fn is_simultaneous(&self) -> bool {
        false
    }

    fn check_form(&self, chosen: Move) -> Result<(), IllegalMove> {
        let has_form = chosen.cell().is_some() || (self.overline == Overline::Renju && chosen == Move::pass());
        has_form.then_some(()).ok_or(IllegalMove::CellExpected)
    }

    fn layout(&self, size: Option<u32>, _seed: u64) -> Result<Layout, LayoutError> {
        let (min, max) = (*self.sizes.start(), *self.sizes.end());
        match size.unwrap_or(self.default_size) {
            size if self.sizes.contains(&size) => Ok(Layout::open(size as i32, size as i32)),
            _ if min == max => Err(LayoutError::FixedSize),
            _ => Err(LayoutError::SizeOutOfRange { min, max }),
        }
    }

    fn start(&self, layout: &Layout, _: Seed) -> Result<Box<dyn Game>, LayoutError> {
        if *layout != self.layout(Some(layout.rows() as u32), 0)? {
            return Err(LayoutError::Shape);
        }
        let stones = vec![None; layout.cells().count()];
        Ok(Box::new(InARow {
            run: self.run,
            overline: self.overline,
            layout: layout.clone(),
            stones,
            placed: 0,
            mover: Seat::First,
            allows_passes: false,
            follows_a_pass: false,
        }))
    }
}

#[derive(Clone, Debug)]
struct InARow {
    run: usize,
    overline: Overline,
    layout: Layout,
    stones: Vec<Option<Seat>>,
    placed: usize,
    mover: Seat,
    allows_passes: bool,
    follows_a_pass: bool,
}

impl Game for InARow {
    fn awaits(&self, seat: Seat) -> bool {
        seat == self.mover
    }

    fn check(&self, _: Seat, chosen: Move) -> Result<(), IllegalMove> {
        let Some(cell) = chosen.cell() else {
            let is_a_pass = self.overline == Overline::Renju && chosen == Move::pass();
            let refusal = if is_a_pass { IllegalMove::NoPasses } else { IllegalMove::CellExpected };
            return (is_a_pass && self.allows_passes).then_some(()).ok_or(refusal);
        };
        if !self.layout.contains(cell) {
            Err(IllegalMove::OffBoard { rows: self.layout.rows(), cols: self.layout.cols() })
        } else if self.stone_at(cell).is_some() {
            Err(IllegalMove::CellTaken(cell))
        } else if let Some(foul) = self.foul_checker().and_then(|mut checker| checker.foul(cell)) {
            Err(IllegalMove::Forbidden(cell, foul))
        } else {
            Ok(())
        }
    }

    fn legal_moves(&self, _: Seat) -> Vec<Move> {
        self.playable_cells().map(Move::Place).collect()
    }

    fn advance(&mut self, turn: Turn) -> Result<Option<Outcome>, GameFault> {
        Ok(match turn[self.mover].and_then(Move::cell) {
            Some(cell) => self.place(cell),
            None => self.pass(),
        })
    }

    fn board(&self) -> Board {
        Board::draw(&self.layout, |cell| self.stone_at(cell))
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

impl Position {
    /// Lets a renju player [pass](Move::pass), as an opening rule does. Any other game is unchanged. A pass is not
    /// listed among the legal moves.
    pub fn with_passes(mut self) -> Position {
        if let Some(game) = self.game_mut::<InARow>() {
            game.allows_passes = game.overline == Overline::Renju;
        }
        self
    }

    pub(crate) fn allows_passes(&self) -> bool {
        self.game::<InARow>().is_some_and(|game| game.allows_passes)
    }

    /// In renju, when black is to move: the points that black may not play, row by row.
    pub fn forbidden(&self) -> Option<Vec<Cell>> {
        let game = self.game::<InARow>().filter(|_| self.outcome().is_none())?;
        let mut checker = game.foul_checker()?;
        Some(game.empty_cells().filter(|&cell| checker.foul(cell).is_some()).collect())
    }
}

impl InARow {
    fn place(&mut self, cell: Cell) -> Option<Outcome> {
        let mover = self.mover;
        let index = self.index(cell)?;
        self.stones[index] = Some(mover);
        (self.placed, self.mover, self.follows_a_pass) = (self.placed + 1, mover.other(), false);
        match AXES.into_iter().find_map(|axis| self.winning_run(cell, axis, mover)) {
            Some(line) => Some(Outcome { line: Some(line), ..Outcome::new(Some(mover), Reason::Line) }),
            None => self.has_no_legal_move().then(|| Outcome::new(None, Reason::BoardFull)),
        }
    }

    fn pass(&mut self) -> Option<Outcome> {
        self.mover = self.mover.other();
        std::mem::replace(&mut self.follows_a_pass, true).then(|| Outcome::new(None, Reason::Passes))
    }

    /// `None` unless the mover is black in renju.
    fn foul_checker(&self) -> Option<FoulChecker> {
        self.restricts_mover().then(|| FoulChecker::new(&self.stones))
    }

    fn restricts_mover(&self) -> bool {
        self.overline == Overline::Renju && self.mover == Seat::First
    }

    fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.layout.cells().filter(|&cell| self.stone_at(cell).is_none())
    }

    fn playable_cells(&self) -> impl Iterator<Item = Cell> {
        let mut checker = self.foul_checker();
        self.empty_cells().filter(move |&cell| checker.as_mut().and_then(|checker| checker.foul(cell)).is_none())
    }

    fn has_no_legal_move(&self) -> bool {
        self.placed == self.stones.len() || (self.restricts_mover() && self.playable_cells().next().is_none())
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.layout.contains(cell).then(|| (cell.row * self.layout.cols() + cell.col) as usize)
    }

    fn stone_at(&self, cell: Cell) -> Option<Seat> {
        self.stones[self.index(cell)?]
    }

    fn winning_run(&self, through: Cell, axis: (i32, i32), seat: Seat) -> Option<Vec<Cell>> {
        let stones_from = |start: Cell, axis: (i32, i32)| {
            successors(Some(start), move |cell| Some(cell.shifted(axis)))
                .take_while(move |&cell| self.stone_at(cell) == Some(seat))
        };
        let first = stones_from(through, (-axis.0, -axis.1)).last()?;
        let length = stones_from(first, axis).count();
        let wins = length == self.run || (length > self.run && self.overline != Overline::CountsForNothing);
        wins.then(|| stones_from(first, axis).collect())
    }
}
