//! Moves as people type them.

use crate::catalogue::GameKind;
use crate::cell::{Cell, Direction};
use crate::moves::Move;

/// The text is not a move in this game. The message says what would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The game's moves are cells, and the text does not name one.
    #[error("type a column and a row, such as b3, or the row and then the column as numbers, such as 3 2")]
    CellExpected,
    /// The game's moves are directions, and the text does not name one.
    #[error("type up, left, down or right (or w, a, s, d)")]
    DirectionExpected,
    /// The game is a file, and the text is empty, too long or not printable.
    #[error("type one of the legal moves")]
    ActionExpected,
}

impl GameKind {
    /// Reads a typed move: `h8`, or row then column from 1 as `8 8` or `8,8`; in renju also `pass`; for snakes a
    /// direction or its WASD key. In a game file it is the text as it stands, and [`Move::find_typed`] is more forgiving.
    /// Whether the move is legal is for a [`Position`](crate::Position) to say.
    ///
    /// ```
    /// use boardwire_games::{Cell, Direction, GameKind};
    ///
    /// assert_eq!(GameKind::GOMOKU.parse_move("C8"), Ok(Cell::new(7, 2).into()));
    /// assert_eq!(GameKind::SNAKE.parse_move("w"), Ok(Direction::Up.into()));
    /// ```
    pub fn parse_move(self, typed: &str) -> Result<Move, NotationError> {
        if self.file().is_some() {
            return typed.trim().parse().map(Move::Action).map_err(|_| NotationError::ActionExpected);
        }
        let text = normalize_typed(typed);
        if text == "pass" && self.check_form(Move::pass()).is_ok() {
            Ok(Move::pass())
        } else if self.check_form(Move::Go(Direction::Up)).is_ok() {
            parse_direction(&text).map(Move::Go).ok_or(NotationError::DirectionExpected)
        } else {
            parse_cell(&text).map(Move::Place).ok_or(NotationError::CellExpected)
        }
    }
}

impl Move {
    /// The move in `legal` that reads as `typed`: exactly, or else the only one that does after [`normalize_typed`].
    ///
    /// ```
    /// use boardwire_games::Move;
    ///
    /// let legal = ["Pass", "b", "B"].map(|text| Move::Action(text.parse().unwrap()));
    /// assert_eq!(Move::find_typed(" pass", &legal), Some(legal[0]));
    /// assert_eq!(Move::find_typed("B", &legal), Some(legal[2]));
    /// assert_eq!(Move::find_typed("ｂ", &legal), None);
    /// ```
    pub fn find_typed(typed: &str, legal: &[Move]) -> Option<Move> {
        let only = |tidy: fn(&str) -> String| {
            let typed = tidy(typed);
            let mut matches = legal.iter().filter(|chosen| tidy(&chosen.to_string()) == typed);
            matches.next().copied().filter(|_| matches.next().is_none())
        };
        only(str::to_owned).or_else(|| only(|text| text.trim().to_owned())).or_else(|| only(normalize_typed))
    }
}

/// Undoes what keyboards and editors add: full-width forms, capitals, invisible characters and surrounding space.
pub fn normalize_typed(typed: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let plain = typed.chars().filter_map(|c| match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
        '、' => Some(','),
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        _ => Some(c),
    });
    plain.collect::<String>().trim().to_lowercase()
}

fn parse_direction(text: &str) -> Option<Direction> {
    match text {
        "up" | "w" | "↑" => Some(Direction::Up),
        "left" | "a" | "←" => Some(Direction::Left),
        "down" | "s" | "↓" => Some(Direction::Down),
        "right" | "d" | "→" => Some(Direction::Right),
        _ => None,
    }
}

fn parse_cell(text: &str) -> Option<Cell> {
    let text = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text).trim();
    if let Some(letter) = text.bytes().next().filter(u8::is_ascii_lowercase) {
        return Some(Cell::new(parse_index(&text[1..])?, i32::from(letter - b'a')));
    }
    let (row, col) = text.split_once(',').or_else(|| text.split_once(char::is_whitespace))?;
    Some(Cell::new(parse_index(row)?, parse_index(col)?))
}

/// People count from 1.
fn parse_index(number: &str) -> Option<i32> {
    number.trim().parse::<u16>().ok().map(|number| i32::from(number) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_cell_names_the_same_one() {
        let spellings =
            ["c8", "C8", " c 8 \r\n", "8 3", "8,3", "8 ,\t3", "(8, 3)", "８，３", "８\u{3000}３", "8、3", "Ｃ８"];
        for typed in spellings.into_iter().chain(["\u{FEFF}c8"]) {
            assert_eq!(GameKind::GOMOKU.parse_move(typed), Ok(Cell::new(7, 2).into()), "{typed:?}");
        }
    }

    #[test]
    fn a_cell_reads_back_from_its_name() {
        for cell in GameKind::GOMOKU.layout(Some(25), 0).unwrap().cells() {
            assert_eq!(GameKind::GOMOKU.parse_move(&cell.to_string()), Ok(cell.into()));
        }
    }

    #[test]
    fn anything_else_is_not_guessed_at() {
        for typed in ["", "88", "8", "h", "hh8", "8 8 8", "8,,8", "8.8", "-1 2", "h99999999999", "é8", "up"] {
            assert_eq!(GameKind::GOMOKU.parse_move(typed), Err(NotationError::CellExpected), "{typed:?}");
        }
        assert_eq!(GameKind::SNAKE.parse_move("h8"), Err(NotationError::DirectionExpected));
    }

    #[test]
    fn directions_are_words_or_keys() {
        for direction in Direction::ALL {
            assert_eq!(GameKind::SNAKE.parse_move(&direction.to_string().to_uppercase()), Ok(direction.into()));
        }
        assert_eq!(GameKind::SNAKE.parse_move("ｄ"), Ok(Direction::Right.into()));
    }
}
