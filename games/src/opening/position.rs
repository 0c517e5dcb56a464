//! Playing an opening rule on a position.

use super::stage::Stage;
use super::{Choice, Opening, OpeningRule, Step, StepOption, UnsuitableOpeningRule};
use crate::cell::Cell;
use crate::game::IllegalMove;
use crate::position::Position;
use crate::seat::Seat;

impl Opening {
    /// The seat whose step is awaited, until the opening is over.
    pub(crate) fn chooser(&self) -> Option<Seat> {
        self.stage.map(Stage::chooser)
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.steps.iter().map(|step| step.stones().len()).sum()
    }
}

impl Position {
    /// Starts the game afresh, under an opening rule. It then takes [steps](Position::play_step) instead of moves until
    /// the opening is over. The stones that they place count as turns.
    pub fn with_opening_rule(self, rule: OpeningRule) -> Result<Position, UnsuitableOpeningRule> {
        rule.check_suits(self.kind())?;
        let mut position = self.rewound(0).expect("a game with an opening rule is built in").with_passes();
        position.opening = Some(Box::new(Opening { rule, steps: Vec::new(), stage: Some(Stage::first(rule)) }));
        Ok(position)
    }

    /// The rule that the game was opened by.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening.as_ref().map(|opening| opening.rule)
    }

    /// Whether a step is awaited, and not a move.
    pub fn is_in_opening(&self) -> bool {
        self.stage().is_some()
    }

    /// The steps taken so far, oldest first.
    pub fn opening_steps(&self) -> &[Step] {
        self.opening.as_ref().map_or(&[], |opening| &opening.steps)
    }

    /// How many of the first turns are stones that steps placed.
    pub fn opening_stones(&self) -> usize {
        self.opening.as_deref().map_or(0, Opening::stone_count)
    }

    /// Taraguchi-10 ends with that stone, which is an ordinary move where no swap may come before it.
    pub(crate) fn awaits_the_sixth_stone(&self) -> bool {
        self.opening_rule() == Some(OpeningRule::Taraguchi10) && self.turn() == 5
    }

    /// The present seat of the player who began on seat 0.
    pub fn opener(&self) -> Seat {
        self.opening_steps().first().map_or(Seat::First, |step| step.seat)
    }

    /// The steps that the awaited seat may take, each with a different choice. There are none after the opening.
    pub fn step_options(&self) -> Vec<StepOption> {
        self.stage().map(|stage| stage.options(self.opening_steps(), self.layout())).unwrap_or_default()
    }

    /// Whether this choice would now make the players exchange seats.
    pub fn exchanges_seats(&self, choice: Choice) -> bool {
        self.stage().is_some_and(|stage| stage.exchanges_seats(choice))
    }

    /// Checks the awaited seat's step without playing it.
    pub fn check_step(&self, choice: Choice, cells: &[Cell]) -> Result<(), IllegalMove> {
        self.stage().ok_or(IllegalMove::MoveExpected)?;
        let option = self.step_options().into_iter().find(|option| option.choice == choice);
        let option = option.ok_or(IllegalMove::NoSuchChoice)?;
        if cells.len() != usize::from(option.count) {
            return Err(IllegalMove::CellCount(option.count));
        }
        (0..cells.len()).try_for_each(|index| self.check_step_cell(&option, &cells[..index], cells[index]))
    }

    /// Checks one more cell for a step that is being put together, and names the cells `earlier` already.
    pub fn check_step_cell(&self, option: &StepOption, earlier: &[Cell], cell: Cell) -> Result<(), IllegalMove> {
        // An opening has too few stones for a foul, so this asks only whether the cell is free.
        self.check_next_stone(cell)?;
        let centre = Cell::new(self.layout().rows() / 2, self.layout().cols() / 2);
        let distance = (cell.row - centre.row).abs().max((cell.col - centre.col).abs());
        let is_alike = |group: &Vec<Cell>| group.contains(&cell) && earlier.iter().any(|other| group.contains(other));
        if earlier.contains(&cell) {
            Err(IllegalMove::CellTaken(cell))
        } else if let Some(side) = option.area.filter(|side| distance > i32::from(side / 2)) {
            Err(IllegalMove::OutsideArea(side))
        } else if option.among.as_ref().is_some_and(|among| !among.contains(&cell)) {
            Err(IllegalMove::NotOffered)
        } else if option.alike.iter().flatten().any(is_alike) {
            Err(IllegalMove::AlikeOffers)
        } else {
            Ok(())
        }
    }

    /// Plays the awaited seat's step. An illegal one changes nothing.
    pub fn play_step(&mut self, choice: Choice, cells: &[Cell]) -> Result<(), IllegalMove> {
        self.check_step(choice, cells)?;
        let stage = self.stage().ok_or(IllegalMove::MoveExpected)?;
        let mut opening = self.opening.take().expect("only an opening has a stage");
        let step = Step::new(stage.chooser(), choice, cells.to_vec());
        step.stones().iter().for_each(|&cell| self.play_next(cell.into()).expect("the cells were checked"));
        opening.steps.push(step);
        if stage.exchanges_seats(choice) {
            opening.steps.iter_mut().for_each(|step| step.seat = step.seat.other());
        }
        opening.stage = stage.after(choice);
        self.opening = Some(opening);
        Ok(())
    }

    fn stage(&self) -> Option<Stage> {
        self.opening.as_ref()?.stage
    }
}
