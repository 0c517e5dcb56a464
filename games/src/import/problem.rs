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
    /// The file is too large to read.
    #[error("the file is larger than {mib} MiB")]
    TooLarge {
        /// The limit, in MiB.
        mib: usize,
    },
    /// The caller asked for a game outside the gomoku family.
    #[error("{game} has no record files; only the gomoku family has")]
    NoRecordFiles {
        /// The game's id.
        game: String,
    },
    /// The file is in a format that is recognised but not read.
    #[error("this looks like a {format} file, which Boardwire cannot read; save the game as SGF or .psq")]
    OtherFormat {
        /// The format's name, such as `RenLib .lib`.
        format: String,
    },
    /// The file's format is not recognised.
    #[error("{text} does not start SGF, a .psq, .rif, .rec or PlayOK record, or a position such as h8i9")]
    UnknownFormat {
        /// The text at fault.
        text: String,
    },
    /// The file holds no moves.
    #[error("there are no moves; expected SGF, a .psq or a position such as h8i9")]
    NoMoves,
    /// The file has fewer games than the caller expected.
    #[error("there is no game {wanted}; the file ends after game {last}")]
    NoSuchGame {
        /// The game asked for, from 1.
        wanted: usize,
        /// The number of games in the file.
        last: usize,
    },

    /// The board's size is not a number.
    #[error("{text} is not a board size")]
    BadSize {
        /// The text at fault.
        text: String,
    },
    /// The board is not square.
    #[error("the board is {across}×{down}, not square")]
    NotSquare {
        /// Its width.
        across: u32,
        /// Its height.
        down: u32,
    },
    /// The board is too small or too large for the game.
    #[error("{game} cannot be played on {size}×{size}: size must be from {min} to {max}")]
    SizeOutOfRange {
        /// The game's id.
        game: String,
        /// The board's side.
        size: u32,
        /// The smallest size allowed.
        min: u32,
        /// The largest size allowed.
        max: u32,
    },
    /// The board is not of the game's only size.
    #[error("{game} cannot be played on {size}×{size}: size cannot be changed in this game")]
    FixedSize {
        /// The game's id.
        game: String,
        /// The board's side.
        size: u32,
    },
    /// There are more stones than the largest board holds.
    #[error("there are more than {most} stones, which no board holds")]
    TooManyStones {
        /// The limit.
        most: usize,
    },

    /// A move is off the board.
    #[error("{cell} is off the {size}×{size} board")]
    OffBoard {
        /// The move's name, such as `h8`.
        cell: String,
        /// The board's side.
        size: i32,
    },
    /// A move is on a cell that holds a stone.
    #[error("{cell} is already taken")]
    CellTaken {
        /// The move's name, such as `h8`.
        cell: String,
    },
    /// In renju, black plays a forbidden point, and not as the last move of a record.
    #[error("{cell} is forbidden for black: it makes {foul}")]
    Forbidden {
        /// The move's name, such as `h8`.
        cell: String,
        /// What the stone would make, in English.
        foul: String,
    },
    /// A move follows the end of the game.
    #[error("{cell} is played after the game has ended")]
    AfterTheEnd {
        /// The move's name, such as `h8`.
        cell: String,
    },
    /// A seat moves when it is the other's turn.
    #[error("{} plays {cell}, but it is {}'s turn", COLOURS[*seat], COLOURS[seat.other()])]
    OutOfTurn {
        /// The seat that moved.
        seat: Seat,
        /// The move's name, such as `h8`.
        cell: String,
    },
    /// A seat passes, and the game goes on.
    #[error("{} passes and the game goes on, but only renju with an opening rule has passes", COLOURS[*seat])]
    Pass {
        /// The seat that passed.
        seat: Seat,
    },

    /// SGF's set-up stones cannot be put in an order in which the colours alternate.
    #[error(
        "{black} black and {white} white set-up stones cannot come from taking turns, and Boardwire opens only \
         positions that can"
    )]
    UnevenSetUp {
        /// The number of black stones.
        black: usize,
        /// The number of white stones.
        white: usize,
    },
    /// The file says that a seat is to play, and the numbers of stones say that the other is.
    #[error(
        "the position is set up with {} to play, but after {black} black and {white} white stones it is {}'s turn, \
         and Boardwire opens only positions that come from taking turns",
        COLOURS[*seat],
        COLOURS[seat.other()]
    )]
    WrongSideToPlay {
        /// The seat that the file names.
        seat: Seat,
        /// The number of black stones.
        black: usize,
        /// The number of white stones.
        white: usize,
    },
    /// SGF's `AE` property takes stones off the board.
    #[error("AE takes stones off the board, which no move can")]
    RemovesStones,
    /// An SGF property that is not known seems to hold stones.
    #[error("the property {text} holds stones, and Boardwire does not know their meaning")]
    UnknownStones {
        /// The text at fault.
        text: String,
    },
    /// SGF's `GM` property names another game.
    #[error("GM is {text}, which is not gomoku or renju")]
    OtherGame {
        /// The text at fault.
        text: String,
    },
    /// An SGF value is not a point.
    #[error("{text} is not a point such as hh")]
    BadPoint {
        /// The text at fault.
        text: String,
    },
    /// There is other text where an SGF property should be.
    #[error("expected a property such as B[hh], not {text}")]
    BadProperty {
        /// The text at fault.
        text: String,
    },
    /// An SGF property has no value.
    #[error("the property {text} has no [value]")]
    NoValue {
        /// The text at fault.
        text: String,
    },
    /// An SGF value follows no property.
    #[error("the value {text} belongs to no property")]
    NoProperty {
        /// The text at fault.
        text: String,
    },
    /// An SGF value has no closing bracket.
    #[error("a [ is never closed by a ]")]
    UnclosedValue,
    /// The file ends inside an SGF game.
    #[error("the file ends before the game's closing )")]
    UnclosedGame,
    /// An SGF game starts inside another.
    #[error("another game starts before this one's closing )")]
    OverlappingGames,

    /// A line among the moves of a `.psq` or `.rec` is not a move.
    #[error("{text} is not a move such as 8,8,0")]
    BadPsqMove {
        /// The text at fault.
        text: String,
    },
    /// Part of a position string is not a cell.
    #[error("{text} is not a cell such as h8")]
    BadCell {
        /// The text at fault.
        text: String,
    },
    /// A move's number in a position string is out of sequence.
    #[error("the number {number} does not fit the moves before it, so one may be missing")]
    BadMoveNumber {
        /// The number as written.
        number: u16,
    },

    /// A record in PlayOK's format is of another game, or does not say.
    #[error("this is not a PlayOK record of gomoku, whose GameType begins with 61")]
    NotGomoku,
    /// A `.rif` file is not well-formed XML.
    #[error("this XML is damaged: {detail}")]
    BadXml {
        /// What is wrong with it, in English.
        detail: String,
    },

    /// The JSON is not a record or a saved game.
    #[error("this JSON is not a saved game: {detail}")]
    BadJson {
        /// What is wrong with it, in English.
        detail: String,
    },
    /// The JSON is the state of a game that has not finished.
    #[error("that game is still in progress")]
    InProgress,

    /// A coordinate in an opening list is not an integer.
    #[error("{text} is not an offset from the centre, such as -2")]
    BadOffset {
        /// The text at fault.
        text: String,
    },
    /// A line of an opening list has an odd number of coordinates.
    #[error("the last move has a dx and no dy")]
    HalfAnOffset,
    /// An opening leaves nothing to play, because it ends the game.
    #[error("this opening ends the game")]
    OpeningEndsGame,
    /// The opening list is empty.
    #[error("there are no openings; expected one a line, such as 0,0, 1,-1")]
    NoOpenings,
    /// The opening list is too long.
    #[error("there are more than {most} openings")]
    TooManyOpenings {
        /// The limit.
        most: usize,
    },

    /// A problem from a newer release.
    #[error("the file cannot be read")]
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
