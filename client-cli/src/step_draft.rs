//! The step of an opening rule that a player is putting together: first a choice, and then its cells.

use boardwire_games::opening::{Choice, StepOption};
use boardwire_games::{Cell, IllegalMove, Seat, normalize_typed};
use boardwire_protocol::RoomId;

use crate::game_loop::Action;
use crate::view::Game;
use crate::wording::opening;

/// The step once it is whole, or else why nothing was added.
pub(crate) type Progress = Result<Option<Action>, String>;

#[derive(Clone, Default)]
pub(crate) struct StepDraft {
    /// The room, and how many steps had been taken in it.
    about: Option<(RoomId, usize)>,
    option: Option<StepOption>,
    cells: Vec<Cell>,
}

/// What an opening rule shows on an empty cell.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// A stone of the draft.
    Stone(Seat),
    Offer,
    /// It cannot be offered, because the position's symmetry makes it like one that has been.
    Alike,
    /// It is in the square where the next stone must go.
    Allowed,
}

impl StepDraft {
    /// Starts afresh for a new step, or if the server refused this one. True if it did.
    pub(crate) fn update(&mut self, game: &Game) -> bool {
        let about = game.is_in_opening().then(|| (game.state().room, game.steps().len()));
        let is_stale = about != self.about || (game.awaited().is_some() && self.whole_step().is_some());
        if is_stale {
            let option = if let [only] = game.step_options() { Some(only.clone()) } else { None };
            *self = StepDraft { about, option, cells: Vec::new() };
        }
        is_stale
    }

    /// `None` until the player has chosen, if there is a choice.
    pub(crate) fn option(&self) -> Option<&StepOption> {
        self.option.as_ref()
    }

    /// Which cell to name next.
    pub(crate) fn instruction(&self, game: &Game) -> Option<String> {
        Some(opening::instruction(game, self.option()?, self.cells.len()))
    }

    pub(crate) fn choose(&mut self, option: &StepOption) -> Option<Action> {
        if self.option() != Some(option) {
            (self.option, self.cells) = (Some(option.clone()), Vec::new());
        }
        self.whole_step()
    }

    /// Before a choice, a cell means to place one stone, where the rule offers that.
    pub(crate) fn add(&mut self, game: &Game, cell: Cell) -> Progress {
        let implied = game.step_options().iter().find(|option| (option.choice, option.count) == (Choice::Place, 1));
        let option = self.option().or(implied).ok_or_else(|| format!("choose first: {}", choices(game)))?.clone();
        if self.whole_step().is_some() {
            return Err(format!("that is too many cells: this step takes {}", option.count));
        }
        game.check_free(cell)?;
        let position = game.room.position().ok_or("this release does not know the game's opening rule")?;
        let name = game.cell_name(cell);
        position.check_step_cell(&option, &self.cells, cell).map_err(|illegal| match illegal {
            IllegalMove::CellTaken(_) => format!("you have already named {name}"),
            IllegalMove::OutsideArea(side) => format!("this stone goes {}", opening::place(game, Some(side))),
            IllegalMove::AlikeOffers => format!("{name} is a mirror image or a rotation of an earlier offer"),
            other => other.to_string(),
        })?;
        self.option = Some(option);
        self.cells.push(cell);
        Ok(self.whole_step())
    }

    pub(crate) fn can_undo(&self, game: &Game) -> bool {
        game.awaited().is_some() && (!self.cells.is_empty() || (self.option.is_some() && game.step_options().len() > 1))
    }

    /// Takes back the last cell, or else the choice. False if there is neither.
    pub(crate) fn undo(&mut self, game: &Game) -> bool {
        let can_undo = self.can_undo(game);
        if can_undo && self.cells.pop().is_none() {
            self.option = None;
        }
        can_undo
    }

    /// Takes in `undo`, or a choice, cells or both. A line with a fault changes nothing. `None` for any other line.
    pub(crate) fn read_line(&mut self, line: &str, game: &Game) -> Option<Progress> {
        game.awaited().filter(|_| game.is_in_opening())?;
        let line = normalize_typed(line);
        let line = line.strip_prefix("take ").unwrap_or(&line).trim();
        if line == "undo" {
            return Some(self.undo(game).then_some(None).ok_or_else(|| "there is nothing to undo".into()));
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_meant = |&(number, option): &(usize, &StepOption)| {
            line == number.to_string() || [opening::word(option), option.choice.id()].contains(&word)
        };
        let chosen = (1..).zip(game.step_options()).find(is_meant).map(|(_, option)| option);
        let cells = match parse_cells(if chosen.is_some() { rest } else { line }, game) {
            Some(cells) if chosen.is_some() || !cells.is_empty() => cells,
            _ => return chosen.map(|_| Err(format!("only cells, such as h8, can follow {word}"))),
        };
        let mut draft = self.clone();
        let whole = chosen.and_then(|option| draft.choose(option));
        let progress = cells.into_iter().try_fold(whole, |_, cell| draft.add(game, cell));
        Some(progress.inspect(|_| *self = draft))
    }

    pub(crate) fn mark(&self, game: &Game, cell: Cell) -> Option<Mark> {
        let is_offering = self.option().is_some_and(|option| option.choice == Choice::Offer);
        if let Some(index) = self.cells.iter().position(|&named| named == cell) {
            let seat = Seat::BOTH[(game.state().turn as usize + index) % 2];
            return Some(if is_offering { Mark::Offer } else { Mark::Stone(seat) });
        }
        if game.steps_of_last_turn().any(|step| step.choice == Choice::Offer && step.cells.contains(&cell)) {
            return Some(Mark::Offer);
        }
        let option = self.option().or(game.step_options().first())?;
        let is_alike =
            |group: &Vec<Cell>| group.contains(&cell) && self.cells.iter().any(|named| group.contains(named));
        if option.alike.iter().flatten().any(is_alike) {
            return Some(Mark::Alike);
        }
        let [from, to] = game.central_square(option.area?);
        ((from.row..=to.row).contains(&cell.row) && (from.col..=to.col).contains(&cell.col)).then_some(Mark::Allowed)
    }

    fn whole_step(&self) -> Option<Action> {
        let option = self.option().filter(|option| self.cells.len() == usize::from(option.count))?;
        Some(Action::Step(option.choice, self.cells.clone()))
    }
}

impl Mark {
    pub(crate) fn symbol(self) -> char {
        match self {
            Mark::Stone(seat) => crate::wording::MARKS[seat],
            Mark::Offer => '?',
            Mark::Alike => '=',
            Mark::Allowed => '+',
        }
    }
}

/// The words for the awaited step's choices.
pub(crate) fn choices(game: &Game) -> String {
    game.step_options().iter().map(opening::word).collect::<Vec<_>>().join(" or ")
}

/// One cell in any spelling, or several as `h8 i9` or `h8i9`.
fn parse_cells(text: &str, game: &Game) -> Option<Vec<Cell>> {
    let cell = |name: &str| game.parse_move(name).ok()?.cell();
    let spaced: String =
        text.chars().flat_map(|c| [c.is_ascii_lowercase().then_some(' '), Some(c)]).flatten().collect();
    let names = spaced.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty());
    cell(text).map(|only| vec![only]).or_else(|| names.map(cell).collect())
}
