//! Piskvork's records: a header, `x,y,milliseconds` for each move, and a trailer.

use super::error::{Error, quote};
use super::parsed_game::{ParsedGame, Stone};
use super::problem::Problem;
use super::text;
use crate::cell::Cell;

/// The line that follows the moves and the names. Only the result comes after it.
const END_MARK: &str = "-1";

pub(super) fn is_psq(text: &str) -> bool {
    text::lines(text).next().is_some_and(|(_, header)| header.starts_with("piskvor"))
}

pub(super) fn read(text: &str) -> Result<ParsedGame, Error> {
    let mut parsed = ParsedGame::new();
    let mut lines = text::lines(text).peekable();
    if let Some((line, header)) = lines.next() {
        let size = header.trim_start_matches(char::is_alphabetic).split(',').next().unwrap_or_default();
        parsed.set_size(&size.replace('×', "x"), 'x', line)?;
        parsed.computers = read_computers(&header);
    }
    let mut is_timed = false;
    while let Some((line, content)) = lines.next() {
        if let Some((cell, has_time)) = read_move(&content, is_timed) {
            is_timed = has_time;
            let has_name = (0..26).contains(&cell.col) && cell.row >= 0;
            let numbers = (!has_name).then(|| (cell.col + 1, cell.row + 1));
            parsed.push(Stone { numbers, ..Stone::new(cell, line) })?;
            continue;
        }
        // If a damaged move were read as the start of the trailer, the rest of the game would be lost with no error.
        let damaged = Error::at(line, Problem::BadPsqMove { text: quote(&content) });
        if !may_start_trailer(&content) {
            return Err(damaged);
        }
        let (mut is_closed, mut last) = (content == END_MARK, content);
        while let Some((_, later)) = lines.next() {
            let is_result_line = is_closed && lines.peek().is_none();
            if read_move(&later, is_timed).is_some() && !is_result_line {
                return Err(damaged);
            }
            (is_closed, last) = (is_closed || later == END_MARK, later);
        }
        read_league(&last, &mut parsed);
        break;
    }
    Ok(parsed)
}

/// The header has each player's level, which is 0 for a person, and then the index of the one who began.
fn read_computers(header: &str) -> Option<[bool; 2]> {
    let mut fields = header.split(',').skip(1).map(str::trim);
    let is_computer = |level: &str| Some(level.trim().parse::<u32>().ok()? > 0);
    let (first, second) = fields.next()?.split_once(':')?;
    let (first, second) = (is_computer(first)?, is_computer(second)?);
    Some(if fields.next() == Some("1") { [second, first] } else { [first, second] })
}

/// The cell, and whether it has a time.
fn read_move(content: &str, needs_time: bool) -> Option<(Cell, bool)> {
    let mut fields = content.trim_end_matches(',').split(',').map(str::trim);
    let mut index = || fields.next()?.parse::<i32>().ok().map(|from_one| from_one.saturating_sub(1));
    let (col, row) = (index()?, index()?);
    let has_time = fields.clone().next().is_some();
    let is_whole = (has_time || !needs_time) && fields.all(|time| time.parse::<f64>().is_ok());
    is_whole.then_some((Cell::new(row, col), has_time))
}

/// A name, the end mark, or a result such as `2,1`, whose first number is 0, 1 or 2.
fn may_start_trailer(content: &str) -> bool {
    match content.split_once(',') {
        Some((first, rest)) if content.starts_with(|c: char| c.is_ascii_digit()) => {
            !rest.contains(',') && first.trim().parse::<u32>().ok().is_none_or(|number| number <= 2)
        }
        _ => true,
    }
}

/// Gomocup's files end with a number and the league, as in `2,Renju`. The number looks like the winner's, but in real
/// files it is as often the loser's.
fn read_league(last_line: &str, parsed: &mut ParsedGame) {
    if let Some((_, league)) = last_line.split_once(',').filter(|(_, end)| end.trim().starts_with(char::is_alphabetic))
    {
        parsed.set_rules(league);
    }
}
