//! SGF's syntax as a flat stream with line numbers. No tree is built, so no depth of variations can exhaust the stack.

use super::error::{Error, quote};

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Name(&'a str),
    /// Still escaped.
    Value(&'a str),
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    /// Starts at byte `start` of `text`.
    pub(super) fn new(text: &'a str, start: usize) -> Tokens<'a> {
        let mut tokens = Tokens { rest: text.trim_end(), line: 1 };
        tokens.take(start);
        tokens
    }

    /// Skips any text before the next game, and says whether there is one.
    pub(super) fn find_game(&mut self) -> bool {
        game_start(self.rest).map(|start| self.take(start)).is_some()
    }

    /// The next token of a game that has not closed yet, and the line that it starts on.
    pub(super) fn next(&mut self) -> Result<(Token<'a>, usize), Error> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        let line = self.line;
        let (token, length) = match self.rest.bytes().next() {
            None => return Err(Error::at(line, "the file ends before the game's closing )")),
            Some(b'(') => (Token::Open, 1),
            Some(b')') => (Token::Close, 1),
            Some(b';') => (Token::Node, 1),
            Some(b'[') => {
                let end = self.value_end().ok_or_else(|| Error::at(line, "a [ is never closed by a ]"))?;
                (Token::Value(&self.rest[1..end]), end + 1)
            }
            Some(first) if first.is_ascii_alphabetic() => {
                let (name, after) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
                if !after.trim_start().starts_with('[') {
                    return Err(Error::at(line, format!("the property {} has no [value]", quote(name))));
                }
                (Token::Name(name), name.len())
            }
            Some(_) => {
                let stray = self.rest.lines().next().unwrap_or_default();
                return Err(Error::at(line, format!("expected a property such as B[hh], not {}", quote(stray))));
            }
        };
        self.take(length);
        Ok((token, line))
    }

    fn value_end(&self) -> Option<usize> {
        let mut escaped = false;
        self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        })
    }

    fn take(&mut self, length: usize) {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
    }
}

/// Where the first `(;` is.
pub(super) fn game_start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(start, _)| start).find(|&start| text[start + 1..].trim_start().starts_with(';'))
}
