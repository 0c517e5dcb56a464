//! Cells by name, one after another: `h8i9`, or with separators, move numbers and a result, as in `1. H8, 2. I9 1-0`.

use super::error::{Error, quote};
use super::parsed_game::{ParsedGame, Stone, split_score};
use super::problem::Problem;
use super::text;
use crate::cell::Cell;
use crate::rows::Rows;

pub(super) fn read(text: &str, rows: Rows) -> Result<ParsedGame, Error> {
    let mut parsed = ParsedGame { rows, ..ParsedGame::new() };
    for (line, content) in text::lines(text) {
        read_line(&content, line, &mut parsed)?;
    }
    if parsed.stones.is_empty() {
        return Err(Error::at(1, Problem::NoMoves));
    }
    Ok(parsed)
}

pub(super) fn read_line(content: &str, line: usize, parsed: &mut ParsedGame) -> Result<(), Error> {
    let mut rest = content;
    while !rest.is_empty() {
        let played = parsed.stones.len();
        rest = if let Some((cell, after)) = split_cell(rest) {
            let stone = Stone::new(cell, line);
            if parsed.outcome.is_some() {
                return Err(Error::at_move(line, played, Problem::AfterTheEnd { cell: stone.name() }));
            }
            parsed.push(stone)?;
            after
        } else if let Some((outcome, after)) = split_score(rest).filter(|_| played > 0) {
            parsed.outcome = outcome;
            after
        } else if let Some(after) = skip_pass(rest).filter(|_| played > 0) {
            parsed.pass(parsed.next_seat(), line)?;
            after
        } else if let Some((number, after)) = split_move_number(rest) {
            // A number counts either stones or pairs of them. After a pass, the pass is the better explanation.
            let before = usize::from(number).saturating_sub(1);
            if ![before, 2 * before].contains(&played) && parsed.left_out.passes == 0 {
                return Err(Error::at(line, Problem::BadMoveNumber { number }));
            }
            after
        } else if let Some(after) = skip_separator(rest) {
            after
        } else if played == 0 {
            return Err(Error::at(line, Problem::UnknownFormat { text: quote(rest) }));
        } else {
            return Err(Error::at_move(line, played, Problem::BadCell { text: quote(rest) }));
        };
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

fn split_move_number(text: &str) -> Option<(u16, &str)> {
    let (number, rest) = split_number(text)?;
    Some((number, rest.strip_prefix(['.', ')'])?))
}

/// Two dashes stand in for a move. One separates moves, and more make a ruled line.
fn skip_pass(text: &str) -> Option<&str> {
    text.strip_prefix("pass").or_else(|| text.strip_prefix("--").filter(|rest| !rest.starts_with('-')))
}

fn skip_separator(text: &str) -> Option<&str> {
    match text.strip_prefix('-') {
        Some(rest) => Some(rest.trim_start_matches('-')),
        None => text.strip_prefix(|c: char| c.is_whitespace() || ",;\"'".contains(c)),
    }
}
