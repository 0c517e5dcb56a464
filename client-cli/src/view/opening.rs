//! Where a game stands in its opening rule.

use boardwire_games::opening::{Step, StepOption};
use boardwire_games::{Cell, OpeningRule};

use super::Game;

impl Game {
    /// Whether the game awaits a step of its opening rule, and not a move.
    pub(crate) fn is_in_opening(&self) -> bool {
        !self.step_options().is_empty()
    }

    /// What the awaited seat may do, whoever has it.
    pub(crate) fn step_options(&self) -> &[StepOption] {
        self.state().opening_options.as_deref().filter(|_| self.is_playing()).unwrap_or_default()
    }

    /// A replay has them all, whichever turn it shows.
    pub(crate) fn steps(&self) -> &[Step] {
        self.state().opening_steps.as_deref().unwrap_or_default()
    }

    pub(super) fn opening_stones(&self) -> usize {
        self.steps().iter().map(|step| step.stones().len()).sum()
    }

    /// Whether every stone on the board was placed by an opening rule's step.
    pub(crate) fn shows_opening(&self) -> bool {
        self.state().opening_rule.is_some() && self.state().history.len() <= self.opening_stones()
    }

    /// The step that placed the last stone on the board, and any that followed it without a stone.
    pub(crate) fn steps_of_last_turn(&self) -> impl Iterator<Item = &Step> {
        let (shown, mut placed) = (self.state().history.len(), 0);
        self.steps().iter().filter(move |step| {
            let before = placed;
            placed += step.stones().len();
            shown == placed || (before < shown && shown < placed)
        })
    }

    /// The top left and bottom right corners.
    pub(crate) fn central_square(&self, side: u8) -> [Cell; 2] {
        let reach = i32::from(side / 2);
        [-reach, reach].map(|offset| Cell::new(self.layout.rows() / 2 + offset, self.layout.cols() / 2 + offset))
    }

    pub(crate) fn has_passes(&self) -> bool {
        self.state().opening_rule == Some(OpeningRule::Taraguchi10)
    }

    /// Taraguchi-10 ends with the sixth stone.
    pub(crate) fn may_pass_now(&self) -> bool {
        self.has_passes() && self.state().turn >= 6
    }
}
