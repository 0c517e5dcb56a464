//! Runs untrusted bots, each in a confined child process. `docs/security.md` says what is protected.
//!
//! The child is the calling program itself, whose `main` must begin with [`run_child_if_asked`].
//!
//! ```no_run
//! # async fn play(line: boardwire_protocol::BotLine) -> Result<(), boardwire_sandbox::Fault> {
//! use boardwire_sandbox::{Language, Sandbox};
//!
//! let sandbox = Sandbox::new();
//! let mut bot = sandbox.start(Language::JavaScript, b"const move = (state) => state.legal_moves[0]").await?;
//! let answer = bot.ask(&line).await;
//! println!("{}{} in {:?}", answer.log, answer.outcome?, answer.cpu);
//! # Ok(())
//! # }
//! ```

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
