//! The rules of Boardwire's games, with no I/O, clock or async.
//!
//! Look a game up as a [`GameKind`], lay out its board, and play turns on a [`Position`]:
//!
//! ```
//! use boardwire_games::{Cell, GameKind, Position, Seat};
//!
//! let game: GameKind = "gomoku".parse()?;
//! let mut position = Position::new(game, game.layout(None, 0)?)?;
//! position.play([Some(Cell::new(7, 7).into()), None])?;
//! assert!(position.awaits(Seat::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod board;
mod catalogue;
mod cell;
mod clock;
pub mod export;
mod game;
mod game_id;
pub mod import;
mod in_a_row;
mod level;
mod moves;
mod notation;
mod outcome;
mod position;
mod renju;
mod seat;
mod snake;
pub mod text;

pub use board::{Board, Layout, LayoutError};
pub use catalogue::{Family, GameKind, UnknownGame};
pub use cell::{Cell, Direction};
pub use clock::{Clock, ClockError};
pub use game::IllegalMove;
pub use game_id::{BadGameId, GameId};
pub use level::{Level, UnknownLevel};
pub use moves::{Move, Turn};
pub use notation::{NotationError, normalize_typed};
pub use outcome::{Outcome, Reason};
pub use position::Position;
pub use renju::Foul;
pub use seat::Seat;
pub use snake::grows_on_step;
