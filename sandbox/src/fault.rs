//! Why a bot gave no move.

use std::fmt;

use boardwire_protocol::printable;
use serde::{Deserialize, Serialize};

use crate::limits::{KIB, LOG_BYTES, MEMORY_BYTES, MIB};

const MESSAGE_CHARS: usize = 400;

/// Why a bot gave no move. It displays as its message, after its line if it has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// The cause, for a program to act on.
    pub kind: FaultKind,
    /// One short line for the bot's author, safe to print. It may quote the bot's code or data.
    pub message: String,
    /// The line of the bot's source, counted from 1, where it is known.
    pub line: Option<u32>,
    /// What the bot printed before it failed a [check](crate::Sandbox::check), in the form of a turn's log.
    #[serde(skip)]
    pub log: String,
}

/// The cause of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// This machine could not run the bot, or killed it. It is the only kind that is not the bot's doing.
    Unavailable,
    /// The code is larger than [`Language::max_bytes`](crate::Language::max_bytes).
    TooLarge,
    /// The code does not compile, or has no `move`.
    Syntax,
    /// An uncaught exception, a trap, a crash or an exit.
    Error,
    /// The bot used more CPU time than it was given.
    Cpu,
    /// The bot slept or waited for too long.
    Sleep,
    /// The bot needed more memory than it may have.
    Memory,
    /// Too much log in one turn.
    Output,
    /// An answer that is not a legal move.
    Answer,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, message: impl AsRef<str>) -> Fault {
        let mut chars = message.as_ref().trim().chars();
        let start: String = chars.by_ref().take(MESSAGE_CHARS).map(|c| if c == '\n' { ' ' } else { c }).collect();
        let message = format!("{}{}", printable(&start), if chars.next().is_some() { "…" } else { "" });
        Fault { kind, message, line: None, log: String::new() }
    }

    /// The fault as it displays, and under it each line of its log.
    pub fn with_log(&self) -> String {
        let heading = if self.log.is_empty() { "" } else { "\nIt printed:" };
        self.log.lines().fold(format!("{self}{heading}"), |text, line| text + "\n  | " + line)
    }

    pub(crate) fn at(self, line: Option<u32>) -> Fault {
        Fault { line, ..self }
    }

    pub(crate) fn unavailable(why: impl fmt::Display) -> Fault {
        Fault::new(FaultKind::Unavailable, why.to_string())
    }

    pub(crate) fn memory() -> Fault {
        Fault::new(FaultKind::Memory, format!("it needed more than {} MiB of memory", MEMORY_BYTES / MIB))
    }

    pub(crate) fn output() -> Fault {
        Fault::new(FaultKind::Output, format!("it printed more than {} KiB in one turn", LOG_BYTES / KIB))
    }

    /// Makes safe a fault that the child reported, since its bot could have forged it.
    pub(crate) fn sanitized(self) -> Fault {
        match self.kind {
            FaultKind::Memory => Fault::memory(),
            FaultKind::Output => Fault::output(),
            FaultKind::Syntax | FaultKind::Answer => Fault::new(self.kind, self.message),
            _ => Fault::new(FaultKind::Error, self.message),
        }
        .at(self.line)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}
