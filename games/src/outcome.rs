use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cell::Cell;
use crate::seat::Seat;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    /// `null` for a draw or an abort.
    pub winner: Option<Seat>,
    /// Why the game ended.
    pub reason: Reason,
    /// The whole winning run, when the reason is `line`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<Cell>>,
    /// What a game file adds about its result, such as the score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl Outcome {
    /// An outcome with no winning `line`.
    pub fn new(winner: Option<Seat>, reason: Reason) -> Outcome {
        Outcome { winner, reason, line: None, text: None }
    }

    /// A loss for the one seat that `lost`, or a draw if both did. `None` if neither did.
    pub fn from_losses(lost: [bool; 2], reason: Reason) -> Option<Outcome> {
        lost.contains(&true).then(|| Outcome::new(Seat::BOTH.into_iter().find(|&seat| !lost[seat]), reason))
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The winner made a line.
    Line,
    /// A draw, because the seat to move has no cell left to play.
    BoardFull,
    /// A snake crashed. It is a draw if both did.
    Collision,
    /// The loser resigned.
    Resigned,
    /// A seat ran out of time.
    Timeout,
    /// The players agreed to a draw.
    Agreed,
    /// A player stayed disconnected for too long.
    Abandoned,
    /// The game was decided off the board, as when a bot crashes or an entrant does not come.
    Forfeit,
    /// The game was called off, and does not count.
    Aborted,
    /// Only in a game read from a file, which may name the winner and no cause.
    Unstated,
    /// A game file's rules ended the game.
    Rules,
    /// A draw, because the seats passed one after the other.
    Passes,
    /// A reason from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
