//! Cells by name, one after another: `h8i9`, or with separators and move numbers, as in `1. H8, 2. I9`.

use super::draft::{Draft, Stone};
use super::error::{Error, quote};
use super::text;
use crate::cell::Cell;

pub(super) fn read(text: &str) -> Result<Draft, Error> {
    let mut draft = Draft::new();
    for (line, content) in text::lines(text) {
        read_line(&content, line, &mut draft)?;
    }
    if draft.stones.is_empty() {
        return Err(Error::at(1, "there are no moves; expected SGF, a .psq or a position such as h8i9"));
    }
    Ok(draft)
}

pub(super) fn read_line(content: &str, line: usize, draft: &mut Draft) -> Result<(), Error> {
    let mut rest = skip_separators(content);
    while !rest.is_empty() {
        if let Some((cell, after)) = split_cell(rest) {
            draft.push(Stone { cell, line })?;
            rest = after;
        } else if let Some(after) = split_number(rest).and_then(|(_, after)| after.strip_prefix(['.', ')'])) {
            rest = after;
        } else if draft.stones.is_empty() {
            return Err(Error::at(
                line,
                format!("{} does not start SGF, a .psq or a position such as h8i9", quote(rest)),
            ));
        } else {
            let number = draft.stones.len() + 1;
            return Err(Error::at(line, format!("move {number}: {} is not a cell such as h8", quote(rest))));
        }
        rest = skip_separators(rest);
    }
    Ok(())
}

/// The cell that lower-case `text` starts with, and what follows it.
pub(super) fn split_cell(text: &str) -> Option<(Cell, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_lowercase)?;
    let (row, rest) = split_number(&text[1..])?;
    Some((Cell::new(i32::from(row) - 1, i32::from(letter - b'a')), rest))
}

fn split_number(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || ",;-\"'".contains(c))
}
