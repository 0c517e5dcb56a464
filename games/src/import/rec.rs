//! The `.rec` files of the first Gomocups: two names, and then `x,y,milliseconds` from 0 for each move.

use super::error::{Error, quote};
use super::parsed_game::{ParsedGame, Stone};
use super::problem::Problem;
use super::text;
use crate::catalogue::GameKind;
use crate::cell::Cell;

const SIZE: u32 = 20;
/// They are left out, since the one who began may be either.
const NAMES: usize = 2;

pub(super) fn is_rec(text: &str) -> bool {
    let are_moves = text::lines(text).take(NAMES + 1).map(|(_, line)| read_move(&line).is_some());
    are_moves.eq([false, false, true])
}

pub(super) fn read(text: &str) -> Result<ParsedGame, Error> {
    let mut parsed = ParsedGame { implied_size: Some(SIZE), rules: &[GameKind::GOMOKU], ..ParsedGame::new() };
    for (line, content) in text::lines(text).skip(NAMES) {
        let (x, y) =
            read_move(&content).ok_or_else(|| Error::at(line, Problem::BadPsqMove { text: quote(&content) }))?;
        parsed.push(Stone { numbers: Some((x, y)), ..Stone::new(Cell::new(y, x), line) })?;
    }
    Ok(parsed)
}

fn read_move(content: &str) -> Option<(i32, i32)> {
    let mut numbers = content.trim_end_matches(',').split(',').map(|field| field.trim().parse::<i32>().ok());
    let (x, y, _time) = (numbers.next()??, numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some((x, y))
}
