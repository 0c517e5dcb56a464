use std::fmt;

use super::problem::Problem;

/// Why a file cannot be read. It displays as `line 3: move 2: h8 is already taken`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// Counted from 1. `None` when no one line is at fault.
    pub line: Option<usize>,
    /// The move's number and the problem, in English, and safe to print.
    pub cause: String,
    /// The move at fault, counted from 1.
    pub move_number: Option<usize>,
    /// What is wrong, for a program to match on or translate.
    pub problem: Box<Problem>,
    /// How many games the file holds. If there are several, the others may be readable.
    pub games_in_file: usize,
}

impl Error {
    pub(super) fn new(line: Option<usize>, move_number: Option<usize>, problem: Problem) -> Error {
        let cause = move_number.map_or_else(|| problem.to_string(), |number| format!("move {number}: {problem}"));
        Error { line, cause, move_number, problem: Box::new(problem), games_in_file: 1 }
    }

    pub(super) fn at(line: usize, problem: Problem) -> Error {
        Error::new(Some(line), None, problem)
    }

    /// About the move that follows `played` others.
    pub(super) fn at_move(line: usize, played: usize, problem: Problem) -> Error {
        Error::new(Some(line), Some(played + 1), problem)
    }

    pub(super) fn whole(problem: Problem) -> Error {
        Error::new(None, None, problem)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// The start of a file's text, escaped and in quotes.
pub(super) fn quote(text: &str) -> String {
    quote_up_to(text, 24)
}

pub(super) fn quote_up_to(text: &str, most_chars: usize) -> String {
    let text = text.trim();
    match text.char_indices().nth(most_chars) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
