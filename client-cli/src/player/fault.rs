//! How a player failed to move.

use std::fmt;
use std::process::ExitStatus;

use boardwire_games::{IllegalMove, Move, Reason};
use boardwire_protocol::printable;
use boardwire_sandbox::FaultKind;

const QUOTED_CHARS: usize = 120;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("it ended without answering ({0})")]
    Exited(ExitStatus),
    #[error("it closed its output without answering")]
    ClosedOutput,
    #[error("it did not answer in time")]
    Late,
    #[error("it answered {}, but {expected}", quote(line))]
    Nonsense { line: String, expected: &'static str },
    #[error("it printed {} when no move was asked for", quote(.0))]
    Unasked(String),
    #[error("it printed {}, which is not for this turn", quote(.0))]
    WrongTurn(String),
    #[error("it answered {} and gave no move", quote(.0))]
    Refused(String),
    #[error("it flooded its output")]
    Flood,
    #[error("it played {chosen}, but {why}")]
    Illegal { chosen: Move, why: IllegalMove },
    #[error("it answered {}, but {why}", quote(line))]
    IllegalStep { line: String, why: IllegalMove },
    #[error("{}", printable(.0))]
    Unable(String),
    #[error(transparent)]
    Sandboxed(#[from] boardwire_sandbox::Fault),
}

impl Cause {
    pub(crate) fn reason(&self) -> Reason {
        match self {
            Cause::Late => Reason::Timeout,
            Cause::Sandboxed(fault) if matches!(fault.kind, FaultKind::Cpu | FaultKind::Sleep) => Reason::Timeout,
            _ => Reason::Forfeit,
        }
    }
}

pub(crate) struct Fault {
    /// The number of turns completed, as in the `json` line.
    pub turn: u32,
    pub cause: Cause,
    pub log: Vec<String>,
}

/// Follows the player's name.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = self.cause.to_string();
        write!(f, "failed on turn {}: {cause}{}", self.turn, if cause.ends_with(['.', '?']) { "" } else { "." })?;
        if !self.log.is_empty() {
            f.write_str(" Its stderr ended with:")?;
        }
        self.log.iter().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}

pub(super) fn quote(line: &str) -> String {
    let start: String = line.chars().take(QUOTED_CHARS).collect();
    format!("`{}{}`", printable(&start), if start.len() < line.len() { "…" } else { "" })
}
