//! The board as the manager describes it: by owner, with no colours and in no sure order.

use boardwire_games::opening::{Choice, StepOption};
use boardwire_games::{Cell, GameKind, Layout, OpeningRule, Position, Seat};

use crate::gomoku::{Rule, SearchInput};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Engine,
    Opponent,
}

#[derive(Clone)]
pub(super) struct Stones {
    layout: Layout,
    placed: Vec<(Cell, Owner)>,
}

impl Stones {
    pub(super) fn new(size: &str) -> Result<Stones, String> {
        let size = size.parse().map_err(|_| format!("expected a board size, such as 15, but got {size:?}"))?;
        let layout = GameKind::GOMOKU.layout(Some(size), 0).map_err(|error| error.to_string())?;
        Ok(Stones { layout, placed: Vec::new() })
    }

    pub(super) fn cleared(self) -> Stones {
        Stones { placed: Vec::new(), ..self }
    }

    /// Adds a stone at `x,y`.
    pub(super) fn with(mut self, point: &str, owner: Owner) -> Result<Stones, String> {
        self.put(self.cell(point)?, owner)?;
        Ok(self)
    }

    /// Adds the stone of a line `x,y,who`.
    pub(super) fn with_listed(self, line: &str) -> Result<Stones, String> {
        match line.rsplit_once(',').map(|(point, who)| (point, who.trim())) {
            Some((point, "1")) if point.contains(',') => self.with(point, Owner::Engine),
            Some((point, "2")) if point.contains(',') => self.with(point, Owner::Opponent),
            _ => Err(format!("expected x,y,1 or x,y,2 or DONE, but got {line:?}")),
        }
    }

    pub(super) fn without(mut self, point: &str) -> Result<Stones, String> {
        let cell = self.cell(point)?;
        let index = self.index_of(cell).ok_or_else(|| format!("there is no stone at {},{}", cell.col, cell.row))?;
        self.placed.remove(index);
        Ok(self)
    }

    pub(super) fn put(&mut self, cell: Cell, owner: Owner) -> Result<(), String> {
        if self.index_of(cell).is_some() {
            return Err(format!("there is already a stone at {},{}", cell.col, cell.row));
        }
        self.placed.push((cell, owner));
        Ok(())
    }

    /// Shares out stones that were listed in playing order, so that the last is `last`'s.
    pub(super) fn alternate_owners(&mut self, last: Owner) {
        let other = if last == Owner::Engine { Owner::Opponent } else { Owner::Engine };
        self.placed.iter_mut().rev().zip([last, other].into_iter().cycle()).for_each(|(stone, owner)| stone.1 = owner);
    }

    /// What Swap2 allows once these stones are placed. That is the same under every rule.
    pub(super) fn swap2_options(&self) -> Result<Vec<StepOption>, String> {
        let cells: Vec<Cell> = self.placed.iter().map(|stone| stone.0).collect();
        if ![0, 3, 5].contains(&cells.len()) {
            return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, but got {}", cells.len()));
        }
        let start = Position::new(GameKind::GOMOKU, self.layout.clone()).expect("the layout is gomoku's");
        let mut position = start.with_opening_rule(OpeningRule::Swap2).expect("gomoku has Swap2");
        cells.chunks(3).try_for_each(|step| position.play_step(Choice::Place, step)).map_err(|why| why.to_string())?;
        Ok(position.step_options())
    }

    /// The engine is to move, so it is black unless it has fewer stones.
    pub(super) fn search_input(&self, rule: Rule) -> SearchInput {
        let own = self.placed.iter().filter(|stone| stone.1 == Owner::Engine).count();
        let mover = if 2 * own < self.placed.len() { Seat::Second } else { Seat::First };
        let seat_of = |owner| if owner == Owner::Engine { mover } else { mover.other() };
        let stones = self.placed.iter().map(|&(cell, owner)| (cell, seat_of(owner))).collect();
        SearchInput { rule, size: self.layout.rows(), stones, mover, forbidden: None }
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        self.placed.iter().position(|stone| stone.0 == cell)
    }

    fn cell(&self, point: &str) -> Result<Cell, String> {
        let parsed = point.split_once(',').and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
        let (x, y) = parsed.ok_or_else(|| format!("expected a point, such as 7,7, but got {point:?}"))?;
        let last = self.layout.rows() - 1;
        Some(Cell::new(y, x))
            .filter(|&cell| self.layout.contains(cell))
            .ok_or_else(|| format!("{x},{y} is off the board, which runs from 0,0 to {last},{last}"))
    }
}
