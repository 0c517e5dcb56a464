//! SGF's syntax as a flat stream with line numbers. No tree is built, so no depth of variations can exhaust the stack.

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Name(&'a str),
    /// Still escaped.
    Value(&'a str),
    // The rest are errors.
    BareName(&'a str),
    UnclosedValue,
    Stray(&'a str),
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

    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// Whether a `(;` comes next with a property that only a game's first node may have.
    pub(super) fn is_at_root_node(&self) -> bool {
        let node = self.rest.trim_start().strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix(';'));
        node.is_some_and(|node| {
            ["GM[", "FF[", "SZ[", "CA[", "AP["].iter().any(|root| node.trim_start().starts_with(root))
        })
    }

    /// The next token, and the line that it starts on. `None` at the end of the file.
    pub(super) fn next(&mut self) -> Option<(Token<'a>, usize)> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        let line = self.line;
        let (token, length) = match self.rest.bytes().next()? {
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b';' => (Token::Node, 1),
            b'[' => match self.value_end() {
                Some(end) => (Token::Value(&self.rest[1..end]), end + 1),
                None => (Token::UnclosedValue, self.rest.len()),
            },
            // Renju programs write the offers for the fifth move as `5A`, though SGF allows no digits.
            first if first.is_ascii_alphanumeric() => {
                let (name, after) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
                let has_value = after.trim_start().starts_with('[');
                (if has_value { Token::Name(name) } else { Token::BareName(name) }, name.len())
            }
            _ => {
                let stray = self.rest.split(['(', ')', ';', '[', '\n']).next().unwrap_or_default();
                (Token::Stray(stray), stray.len())
            }
        };
        self.take(length);
        Some((token, line))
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
