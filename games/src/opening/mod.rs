//! Opening rules, which make up for black's advantage in gomoku and renju.
//!
//! A rule decides who places the first stones and who ends up with which colour. Seat 0 is always black, so players
//! who exchange colours exchange seats.
//!
//! ```
//! use boardwire_games::opening::{Choice, OpeningRule};
//! use boardwire_games::{Cell, GameKind, Position, Seat};
//!
//! let game = GameKind::GOMOKU;
//! let mut position = Position::new(game, game.layout(None, 0)?)?.with_opening_rule(OpeningRule::Swap2)?;
//! position.play_step(Choice::Place, &[Cell::new(7, 7), Cell::new(6, 7), Cell::new(3, 3)])?;
//! position.play_step(Choice::TakeBlack, &[])?;
//! // The opener now has white, and plays the fourth stone as an ordinary move.
//! assert!(!position.is_in_opening() && position.awaits(Seat::Second));
//! assert_eq!(position.opener(), Seat::Second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod position;
mod rule;
mod stage;
mod step;
mod symmetry;

pub use rule::{OpeningRule, UnknownOpeningRule, UnsuitableOpeningRule};
pub use step::{Choice, Step, StepOption};

/// The steps taken so far under a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    rule: OpeningRule,
    steps: Vec<Step>,
    /// `None` once the opening is over.
    stage: Option<stage::Stage>,
}
