//! Runs untrusted bots, each in a confined child process. `docs/security.md` says what is protected.
//!
//! The child is the calling program itself, whose `main` must begin with [`run_child_if_asked`].
//!
//! ```standalone_crate
//! use boardwire_games::{Cell, GameKind, Position, Seat};
//! use boardwire_protocol::BotLine;
//! use boardwire_sandbox::{Language, Sandbox};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     boardwire_sandbox::run_child_if_asked();
//!
//!     let game = GameKind::TIC_TAC_TOE;
//!     let line = BotLine::new(&Position::new(game, game.layout(None, 0)?)?, Seat::First, 1_000);
//!     tokio::runtime::Runtime::new()?.block_on(async {
//!         let code = b"const move = (state) => state.legal_moves[0]";
//!         let mut bot = Sandbox::new().start(Language::JavaScript, code).await?;
//!         assert_eq!(bot.ask(&line).await.outcome?, Cell::new(0, 0).into());
//!         Ok(())
//!     })
//! }
//! ```

#![warn(missing_docs)]

mod bot;
mod child;
mod fault;
mod ipc;
mod language;
mod limits;
mod log;
mod meter;
mod process;
mod python;
mod sandbox;
mod spawner;
#[cfg(target_os = "linux")]
mod sys;

pub use bot::{Answer, Bot};
pub use child::run_child_if_asked;
pub use fault::{Fault, FaultKind};
pub use language::Language;
pub use sandbox::Sandbox;
