//! Games of the gomoku family from the files that other programs write: SGF, Piskvork's `.psq`, PlayOK's records,
//! RenjuNet's `.rif`, Gomocup's `.rec` and position strings. Also a game of any kind from Boardwire's own JSON.
//!
//! ```
//! use boardwire_games::import::{self, Options};
//!
//! let imported = import::game(b"(;FF[4]GM[4]SZ[15];B[hh];W[ih])", &Options::default())?;
//! assert_eq!(imported.position, import::game(b"h8i8", &Options::default())?.position);
//! # Ok::<(), import::Error>(())
//! ```

mod error;
mod json;
mod opening_steps;
mod openings;
mod other_formats;
mod parsed_game;
mod playok;
mod position_string;
mod problem;
mod psq;
mod rec;
mod replay;
mod rif;
mod sgf;
mod sgf_games;
mod sgf_tokens;
mod text;

pub use error::Error;
pub use openings::{OpeningList, opening_list, openings};
pub use problem::Problem;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalogue::{Family, GameKind};
use crate::cell::Cell;
use crate::outcome::Outcome;
use crate::position::Position;
use crate::rows::Rows;

/// The longest file that is read. Read one byte more from disk, and a longer file gets its error.
pub const MAX_BYTES: usize = 128 << 20;

/// What the caller knows that a file may not say.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The rules to read the moves by, whatever the file says.
    pub game: Option<GameKind>,
    /// The board's size, for a file that gives none. Otherwise it is the first of 15, 20 and 25 that holds the moves,
    /// or 19 for SGF with Go's `GM[1]` if the rules allow that.
    pub size: Option<u32>,
    /// Which of a file's games to read, from 0.
    pub index: usize,
    /// Where row 1 is in a position string, and in the names that errors give to cells.
    pub rows: Rows,
}

/// A game read from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The position after the last legal move, with its history.
    pub position: Position,
    /// The names by seat, free of control characters. A `.psq` or `.rec` does not say who had which colour.
    pub players: [Option<String>; 2],
    /// How the rules ended the game, or else what the file says.
    pub outcome: Option<Outcome>,
    /// The forbidden move by which black lost a renju game. It follows `position` and is not part of it.
    pub forbidden_move: Option<Cell>,
    /// Whether neither the caller nor the file named the rules, so that they were chosen to fit the moves.
    pub rules_are_guessed: bool,
    /// How many games the file holds.
    pub games_in_file: usize,
    /// Whether each seat was played by a program, if the file says.
    pub computers: Option<[bool; 2]>,
    /// The variations and passes that were not read.
    pub left_out: LeftOut,
    /// For a position string, which does not say where row 1 is: how it was read.
    pub rows: Option<Rows>,
}

/// How much of a game's record is not in its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftOut {
    /// Branches off the main line.
    pub variations: usize,
    /// Passes that changed no stone's colour, such as those after the last move.
    pub passes: usize,
}

/// Reads a game in any of the formats and any usual text encoding. Of an SGF game it reads the main line.
pub fn game(bytes: &[u8], options: &Options) -> Result<Imported, Error> {
    if let Some(game) = options.game.filter(|game| game.family() != Family::Gomoku) {
        return Err(Error::whole(Problem::NoRecordFiles { game: game.id().into() }));
    }
    let text = text::decode(bytes)?;
    if let Some(error) = other_formats::by_signature(bytes) {
        return Err(error);
    }
    let play = |parsed| replay::best_fit(parsed, options);
    let only = |game: Result<Imported, Error>| (Some(game).filter(|game| options.index == 0 || game.is_err()), 1);
    let one_of = |(parsed, games): (Option<Result<_, Error>>, usize)| (parsed.map(|game| game.and_then(play)), games);
    // SGF may follow any text, and a comment in another format could look like it.
    let (wanted, games_in_file) = if json::is_json(&text) {
        only(json::read(&text, options))
    } else if psq::is_psq(&text) {
        only(psq::read(&text).and_then(play))
    } else if rif::is_rif(&text) {
        one_of(rif::read(&text, options.index))
    } else if playok::is_playok(&text) {
        one_of(playok::read(&text, options.index))
    } else if let Some(start) = sgf::start(&text) {
        one_of(sgf::read(&text, start, options))
    } else if rec::is_rec(&text) {
        only(rec::read(&text).and_then(play))
    } else {
        let parsed = position_string::read(&text, options.rows);
        let parsed = parsed.map_err(|error| other_formats::by_shape(bytes, &text).unwrap_or(error));
        only(parsed.and_then(play).map(|game| Imported { rows: Some(options.rows), ..game }))
    };
    let missing = match games_in_file {
        0 => Problem::NoMoves,
        last => Problem::NoSuchGame { wanted: options.index.saturating_add(1), last },
    };
    match wanted.unwrap_or_else(|| Err(Error::whole(missing))) {
        Ok(imported) => Ok(Imported { games_in_file, ..imported }),
        Err(error) => Err(Error { games_in_file, ..error }),
    }
}
