//! Games read from users' files, reviews of games, and analyses of positions.

use boardwire_games::import::{self, LeftOut, Problem};
use boardwire_games::opening::Step;
use boardwire_games::{Board, Cell, Move, OpeningRule, Outcome, Rows, Seat, Turn};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A game read from a record file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ImportedGame {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// Whether neither the request nor the file named the rules.
    #[new(default)]
    pub rules_are_guessed: bool,
    /// The players' names by seat, where the file gives them.
    #[new(default)]
    pub names: [Option<String>; 2],
    /// The final position.
    pub board: Board,
    /// Each turn's moves by seat, oldest turn first.
    pub history: Vec<Turn>,
    /// How the rules ended the game, or else what the file says.
    #[new(default)]
    pub result: Option<Outcome>,
    /// The move after `history` by which black lost a renju game.
    #[new(default)]
    pub forbidden_move: Option<Cell>,
    /// In renju: black's forbidden points after each number of turns, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden_by_turn: Option<Vec<Vec<Cell>>>,
    /// How many games the file holds.
    pub games_in_file: u32,
    /// The variations and passes that were not read.
    #[serde(default)]
    #[new(default)]
    pub left_out: LeftOut,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
    /// With an opening rule: who did what. The steps' stones are in `history` too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_steps: Option<Vec<Step>>,
    /// For a position string, which does not say: where row 1 was taken to be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub rows: Option<Rows>,
}

/// The refusal of a record file that cannot be read. Its `line` is the file's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FileRefusal {
    /// The fields that every error has.
    #[serde(flatten)]
    pub refusal: crate::Error,
    /// What is wrong, for a client to match on or translate.
    pub problem: Problem,
    /// The move at fault, from 1.
    pub move_number: Option<u32>,
    /// How many games the file holds. If there are several, the others may be readable.
    pub games_in_file: u32,
}

impl From<import::Error> for FileRefusal {
    fn from(error: import::Error) -> FileRefusal {
        let mut refusal = crate::Error::new(crate::ErrorCode::BadMessage, error.to_string());
        refusal.line = error.line.map(|line| line as u32);
        let move_number = error.move_number.map(|number| number as u32);
        FileRefusal { refusal, problem: *error.problem, move_number, games_in_file: error.games_in_file as u32 }
    }
}

/// An engine's opinion of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Review {
    /// Seat 0's chance of winning after each number of turns, from 0. It is 0 to 1, and a draw counts half.
    pub chances: Vec<f32>,
    /// The mistakes and blunders, in playing order.
    pub faults: Vec<Fault>,
}

/// A move that gave away much of its player's chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Fault {
    /// The move's index in `history`.
    pub turn: u32,
    /// The seat that played it.
    pub seat: Seat,
    /// How bad it was.
    pub severity: Severity,
    /// What the engine would have played.
    pub better: Move,
    /// How much more of a chance `better` would have left the player.
    pub cost: f32,
}

/// How much winning chance a move gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// At least 0.15.
    Mistake,
    /// At least 0.3.
    Blunder,
    /// A severity from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A position of gomoku or renju to analyse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct AnalysisRequest {
    /// `gomoku`, `gomoku-standard` or `renju`.
    pub game: String,
    /// The side of the board, which is 15 by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub size: Option<u32>,
    /// The moves from an empty board, black first. In renju a move may be a pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
}

/// An engine's opinion of a position. A chance is black's chance of winning, from 0 to 1, and a draw counts half.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Analysis {
    /// The seat that is to move, unless the game is over.
    pub to_move: Option<Seat>,
    /// The chance with the best move, or by the result.
    pub chance: f32,
    /// The best few moves, best first. A forced move stands alone.
    pub moves: Vec<AnalysedMove>,
    /// A win that no defence stops, if one was found.
    #[new(default)]
    pub forced_win: Option<ForcedWin>,
    /// In renju, when black is to move: the points that black may not play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden: Option<Vec<Cell>>,
    /// How the moves ended the game, if they did.
    #[new(default)]
    pub result: Option<Outcome>,
}

/// One of a position's best moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct AnalysedMove {
    /// A cell, or a pass where that would draw the game.
    #[serde(rename = "move")]
    pub chosen: Move,
    /// Black's chance after it.
    pub chance: f32,
}

/// A win that no defence stops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ForcedWin {
    /// Who wins, which need not be the seat that is to move.
    pub seat: Seat,
    /// Both seats' moves from the position to the five, against one stubborn defence.
    pub moves: Vec<Move>,
}
