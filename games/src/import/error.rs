use std::fmt;

/// Why a file cannot be read. It displays as `line 3: move 2: h8 is already taken`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// Counted from 1. `None` when no one line is at fault.
    pub line: Option<usize>,
    /// In English, and safe to print.
    pub cause: String,
}

impl Error {
    pub(super) fn at(line: usize, cause: impl Into<String>) -> Error {
        Error { line: Some(line), cause: cause.into() }
    }

    pub(super) fn whole(cause: impl Into<String>) -> Error {
        Error { line: None, cause: cause.into() }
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
    const SHOWN: usize = 24;
    let text = text.trim();
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
