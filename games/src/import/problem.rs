use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::seat::Seat;

const COLOURS: [&str; 2] = ["black", "white"];

/// What is wrong with a file. It displays in English, and its fields let a client say the same in another language.
/// A `text` is a piece of the file, escaped and in quotes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[schemars(rename = "FileProblem")]
#[non_exhaustive]
pub enum Problem {
    #[error("the file is larger than {mib} MiB")]
    TooLarge { mib: usize },
    #[error("{game} has no record files; only the gomoku family has")]
    NoRecordFiles { game: String },
    #[error("this looks like a {format} file, which Boardwire cannot read; save the game as SGF or .psq")]
    OtherFormat { format: String },
    #[error("{text} does not start SGF, a .psq or a position such as h8i9")]
    UnknownFormat { text: String },
    #[error("there are no moves; expected SGF, a .psq or a position such as h8i9")]
    NoMoves,
    #[error("there is no game {wanted}; the file ends after game {last}")]
    NoSuchGame { wanted: usize, last: usize },

    #[error("{text} is not a board size")]
    BadSize { text: String },
    #[error("the board is {across}×{down}, not square")]
    NotSquare { across: u32, down: u32 },
    #[error("{game} cannot be played on {size}×{size}: size must be from {min} to {max}")]
    SizeOutOfRange { game: String, size: u32, min: u32, max: u32 },
    #[error("{game} cannot be played on {size}×{size}: size cannot be changed in this game")]
    FixedSize { game: String, size: u32 },
    #[error("there are more than {most} stones, which no board holds")]
    TooManyStones { most: usize },

    #[error("{cell} is off the {size}×{size} board")]
    OffBoard { cell: String, size: i32 },
    #[error("{cell} is already taken")]
    CellTaken { cell: String },
    #[error("{cell} is forbidden for black: it makes {foul}")]
    Forbidden { cell: String, foul: String },
    #[error("{cell} is played after the game has ended")]
    AfterTheEnd { cell: String },
    #[error("{} plays {cell}, but it is {}'s turn", COLOURS[*seat], COLOURS[seat.other()])]
    OutOfTurn { seat: Seat, cell: String },
    #[error("{} passes and the game goes on, but Boardwire's games have no passes", COLOURS[*seat])]
    Pass { seat: Seat },

    #[error(
        "{black} black and {white} white set-up stones cannot come from taking turns, and Boardwire opens only \
         positions that can"
    )]
    UnevenSetUp { black: usize, white: usize },
    #[error(
        "the position is set up with {} to play, but after {black} black and {white} white stones it is {}'s turn, \
         and Boardwire opens only positions that come from taking turns",
        COLOURS[*seat],
        COLOURS[seat.other()]
    )]
    WrongSideToPlay { seat: Seat, black: usize, white: usize },
    #[error("AE takes stones off the board, which no move can")]
    RemovesStones,
    #[error("the property {text} holds stones, and Boardwire does not know their meaning")]
    UnknownStones { text: String },
    #[error("GM is {text}, which is not gomoku or renju")]
    OtherGame { text: String },
    #[error("{text} is not a point such as hh")]
    BadPoint { text: String },
    #[error("expected a property such as B[hh], not {text}")]
    BadProperty { text: String },
    #[error("the property {text} has no [value]")]
    NoValue { text: String },
    #[error("the value {text} belongs to no property")]
    NoProperty { text: String },
    #[error("a [ is never closed by a ]")]
    UnclosedValue,
    #[error("the file ends before the game's closing )")]
    UnclosedGame,
    #[error("another game starts before this one's closing )")]
    OverlappingGames,

    #[error("{text} is not a move such as 8,8,0")]
    BadPsqMove { text: String },
    #[error("{text} is not a cell such as h8")]
    BadCell { text: String },
    #[error("the number {number} does not fit the moves before it, so one may be missing")]
    BadMoveNumber { number: u16 },

    // `detail` is in English.
    #[error("this JSON is not a saved game: {detail}")]
    BadJson { detail: String },
    #[error("that game is still in progress")]
    InProgress,

    #[error("{text} is not an offset from the centre, such as -2")]
    BadOffset { text: String },
    #[error("the last move has a dx and no dy")]
    HalfAnOffset,
    #[error("this opening ends the game")]
    OpeningEndsGame,
    #[error("there are no openings; expected one a line, such as 0,0, 1,-1")]
    NoOpenings,
    #[error("there are more than {most} openings")]
    TooManyOpenings { most: usize },

    /// A problem from a newer release.
    #[error("the file cannot be read")]
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
