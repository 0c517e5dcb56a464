//! The games of an SGF file, and the main line of each.

use super::error::{Error, quote};
use super::problem::Problem;
use super::sgf_tokens::{Token, Tokens};

/// Reads one game to its end, even past an error, so that the next game can be found. It visits each value of the
/// main line, which is all that precedes the first `)`, and returns the number of variations or the first error.
pub(super) fn walk(
    tokens: &mut Tokens,
    mut visit: impl FnMut(&str, &str, usize) -> Result<(), Error>,
) -> Result<usize, Error> {
    let (mut depth, mut variations, mut property, mut first_error) = (0_usize, 0, None, None);
    let (mut on_main_line, mut follows_branch, mut has_moves) = (true, false, false);
    loop {
        if has_moves && tokens.is_at_root_node() {
            return Err(first_error.unwrap_or_else(|| Error::at(tokens.line(), Problem::OverlappingGames)));
        }
        let Some((token, line)) = tokens.next() else {
            return Err(first_error.unwrap_or_else(|| Error::at(tokens.line(), Problem::UnclosedGame)));
        };
        let is_variation = std::mem::replace(&mut follows_branch, matches!(token, Token::Close));
        match token {
            Token::Open => (depth, variations, property) = (depth + 1, variations + usize::from(is_variation), None),
            Token::Close if depth <= 1 => return first_error.map_or(Ok(variations), Err),
            Token::Close => (depth, on_main_line, property) = (depth - 1, false, None),
            Token::Node => property = None,
            Token::Name(name) => {
                let name = short_name(name);
                has_moves |= matches!(name.as_str(), "B" | "W");
                property = Some(name);
            }
            _ if first_error.is_some() => {}
            Token::Value(value) => match &property {
                None => first_error = Some(Error::at(line, Problem::NoProperty { text: quote(value) })),
                Some(name) if on_main_line => first_error = visit(name, value.trim(), line).err(),
                Some(_) => {}
            },
            Token::BareName(name) => first_error = Some(Error::at(line, Problem::NoValue { text: quote(name) })),
            Token::UnclosedValue => first_error = Some(Error::at(line, Problem::UnclosedValue)),
            Token::Stray(text) => first_error = Some(Error::at(line, Problem::BadProperty { text: quote(text) })),
        }
    }
}

/// Early versions of SGF spell `AB` as `AddBlack`.
fn short_name(name: &str) -> String {
    let short = name.replace(|c: char| c.is_ascii_lowercase(), "");
    if short.is_empty() { name.to_ascii_uppercase() } else { short }
}
