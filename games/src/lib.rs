//! The rules of Boardwire's games, built in or [loaded from a file](GameKind::from_source), with no network or async.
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

mod action;
mod board;
mod catalogue;
mod cell;
mod clock;
pub mod export;
mod game;
#[doc(hidden)]
pub mod game_file;
mod game_id;
mod history;
pub mod import;
mod in_a_row;
mod level;
mod moves;
mod notation;
pub mod opening;
mod outcome;
pub mod picture;
mod position;
mod renju;
mod rows;
mod seat;
mod seed;
mod snake;
pub mod text;
mod view;

pub use action::{Action, BadAction};
pub use board::{Board, Layout, LayoutError};
pub use catalogue::{Family, GameKind, UnknownGame};
pub use cell::{Cell, Direction};
pub use clock::{Clock, ClockError};
pub use game::IllegalMove;
#[doc(inline)]
pub use game_file::{GameFault, Translation};
pub use game_id::{BadGameId, GameId};
pub use level::{Level, UnknownLevel};
pub use moves::{Move, Turn};
pub use notation::{NotationError, normalize_typed};
#[doc(inline)]
pub use opening::OpeningRule;
pub use outcome::{Outcome, Reason};
pub use picture::Picture;
pub use position::Position;
pub use renju::Foul;
pub use rows::Rows;
pub use seat::Seat;
pub use seed::Seed;
pub use snake::grows_on_step;
pub use view::View;
