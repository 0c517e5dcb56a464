//! Piskvork's records: a header, `x,y,milliseconds` for each move, and a trailer.

use super::draft::{Draft, Stone};
use super::error::{Error, quote};
use super::text;
use crate::cell::Cell;

pub(super) fn is_psq(text: &str) -> bool {
    text::lines(text).next().is_some_and(|(_, header)| header.starts_with("piskvor"))
}

pub(super) fn read(text: &str) -> Result<Draft, Error> {
    let mut draft = Draft::new();
    let mut lines = text::lines(text).peekable();
    if let Some((line, header)) = lines.next() {
        let size = header.trim_start_matches(char::is_alphabetic).split(',').next().unwrap_or_default();
        draft.set_size(&size.replace('×', "x"), 'x', line)?;
    }
    while let Some((line, content)) = lines.next() {
        if let Some(cell) = read_move(&content) {
            draft.push(Stone { cell, line })?;
            continue;
        }
        // Taking a damaged move for the trailer would cut the game short in silence.
        let commas = content.matches(',').count();
        let moves_go_on = lines.peek().is_some_and(|(_, next)| read_move(next).is_some());
        if (commas > 0 && moves_go_on) || (commas >= 2 && content.starts_with(|c: char| c.is_ascii_digit())) {
            return Err(Error::at(line, format!("{} is not a move such as 8,8,0", quote(&content))));
        }
        read_league(&lines.last().map_or(content, |(_, last)| last), &mut draft);
        break;
    }
    Ok(draft)
}

/// The time may be missing.
fn read_move(content: &str) -> Option<Cell> {
    let mut fields = content.trim_end_matches(',').split(',').map(str::trim);
    let mut index = || fields.next()?.parse::<i32>().ok().map(|from_one| from_one.saturating_sub(1));
    let (col, row) = (index()?, index()?);
    fields.all(|time| time.parse::<f64>().is_ok()).then_some(Cell::new(row, col))
}

/// Gomocup's files end with a number and the league, as in `2,Renju`. The number looks like the winner's, but in real
/// files it is as often the loser's.
fn read_league(last_line: &str, draft: &mut Draft) {
    if let Some((_, league)) = last_line.split_once(',').filter(|(_, end)| end.trim().starts_with(char::is_alphabetic))
    {
        draft.set_rules(league);
    }
}
