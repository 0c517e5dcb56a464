//! The meaning of an SGF game's main line.

use super::Options;
use super::draft::{Draft, MAX_STONES, Stone, too_many_stones};
use super::error::{Error, quote};
use super::position_string::split_cell;
use super::sgf_tokens::{Token, Tokens, game_start};
use crate::cell::Cell;
use crate::outcome::{Outcome, Reason};
use crate::seat::Seat;

const COLOURS: [&str; 2] = ["black", "white"];
const LONGEST_NAME: usize = 64;
const GO_SIZE: u32 = 19;

/// Where the first game starts. Any text may come before it, and some programs leave out its first `;`.
pub(super) fn start(text: &str) -> Option<usize> {
    let trimmed = text.trim_start();
    if trimmed.starts_with('(') && trimmed.lines().next()?.contains('[') {
        Some(text.len() - trimmed.len())
    } else {
        game_start(text)
    }
}

pub(super) fn read(text: &str, start: usize, options: &Options) -> Result<Draft, Error> {
    let index = options.index;
    let mut tokens = Tokens::new(text, start);
    let mut game = MainLine { draft: Draft::new(), unordered: [Vec::new(), Vec::new()], given_size: options.size };
    let mut games_in_file = 0;
    loop {
        let is_wanted = games_in_file == index;
        let verdict =
            walk(&mut tokens, |name, value, line| if is_wanted { game.take(name, value, line) } else { Ok(()) });
        games_in_file += 1;
        match verdict {
            Ok(()) if tokens.find_game() => {}
            Err(error) if games_in_file - 1 <= index => return Err(error),
            // Damage further on does not spoil the game that was asked for.
            _ => break,
        }
    }
    game.order_set_up()?;
    Ok(Draft { games_in_file, ..game.draft })
}

/// Reads one game to its end, and visits each value of its main line, which is all that precedes the first `)`.
fn walk(tokens: &mut Tokens, mut visit: impl FnMut(&str, &str, usize) -> Result<(), Error>) -> Result<(), Error> {
    let (mut depth, mut on_main_line, mut property) = (0_usize, true, None);
    loop {
        match tokens.next()? {
            (Token::Open, _) => (depth, property) = (depth + 1, None),
            (Token::Close, _) if depth <= 1 => return Ok(()),
            (Token::Close, _) => (depth, on_main_line, property) = (depth - 1, false, None),
            (Token::Node, _) => property = None,
            (Token::Name(name), _) => property = Some(short_name(name)),
            (Token::Value(value), line) => match &property {
                None => return Err(Error::at(line, format!("the value {} belongs to no property", quote(value)))),
                Some(name) if on_main_line => visit(name, value.trim(), line)?,
                Some(_) => {}
            },
        }
    }
}

/// Early versions of SGF spell `AB` as `AddBlack`.
fn short_name(name: &str) -> String {
    let short = name.replace(|c: char| c.is_ascii_lowercase(), "");
    if short.is_empty() { name.to_ascii_uppercase() } else { short }
}

struct MainLine {
    draft: Draft,
    /// Each seat's set-up stones since the last move.
    unordered: [Vec<Stone>; 2],
    /// The caller's, for a file that gives none.
    given_size: Option<u32>,
}

impl MainLine {
    fn take(&mut self, name: &str, value: &str, line: usize) -> Result<(), Error> {
        match name {
            "B" => self.play(Seat::First, value, line)?,
            "W" => self.play(Seat::Second, value, line)?,
            "AB" => self.set_up(Seat::First, value, line)?,
            "AW" => self.set_up(Seat::Second, value, line)?,
            "AE" => return Err(Error::at(line, "AE takes stones off the board, which no move can")),
            "SZ" => self.draft.set_size(value, ':', line)?,
            "RU" => self.draft.set_rules(value),
            "RE" => self.draft.outcome = read_result(value),
            "PB" => self.draft.players[Seat::First] = read_name(value),
            "PW" => self.draft.players[Seat::Second] = read_name(value),
            "GM" => match value {
                // Programs made for Go write their own game's number, and leave out their own game's size.
                "1" => self.draft.implied_size = Some(GO_SIZE),
                "4" | "5" | "" => {}
                _ => return Err(Error::at(line, format!("GM is {}, which is not gomoku or renju", quote(value)))),
            },
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, seat: Seat, value: &str, line: usize) -> Result<(), Error> {
        let value = value.to_ascii_lowercase();
        let tt_is_off_board =
            self.draft.size.map(|(size, _)| size).or(self.given_size).is_none_or(|size| size <= GO_SIZE);
        if value == "resign" {
            self.draft.outcome = Some(Outcome::new(Some(seat.other()), Reason::Resigned));
            return Ok(());
        } else if matches!(value.as_str(), "" | "pass" | "swap") || (value == "tt" && tt_is_off_board) {
            return Ok(());
        }
        self.order_set_up()?;
        let cell = read_point(&value, line)?;
        if self.draft.stones.len() % 2 != seat.index() {
            let (number, mover, due) = (self.draft.stones.len() + 1, COLOURS[seat], COLOURS[seat.other()]);
            return Err(Error::at(line, format!("move {number}: {mover} plays {cell}, but it is {due}'s turn")));
        }
        self.draft.push(Stone { cell, line })
    }

    /// `value` is a point, or two corners of a rectangle.
    fn set_up(&mut self, seat: Seat, value: &str, line: usize) -> Result<(), Error> {
        if value.is_empty() {
            return Ok(());
        }
        let value = value.to_ascii_lowercase();
        let (from, to) = value.split_once(':').unwrap_or((&value, &value));
        let (from, to) = (read_point(from, line)?, read_point(to, line)?);
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            for col in from.col.min(to.col)..=from.col.max(to.col) {
                if self.unordered[seat].len() == MAX_STONES {
                    return Err(too_many_stones(line));
                }
                self.unordered[seat].push(Stone { cell: Cell::new(row, col), line });
            }
        }
        Ok(())
    }

    /// Turns the set-up stones into moves by turns.
    fn order_set_up(&mut self) -> Result<(), Error> {
        let [black, white] = self.unordered.each_ref().map(Vec::len);
        let is_opening = self.draft.stones.is_empty();
        let mut stones = std::mem::take(&mut self.unordered).map(Vec::into_iter);
        while let Some(stone) = stones[self.draft.stones.len() % 2].next() {
            self.draft.push(stone)?;
        }
        if is_opening {
            self.draft.set_up = self.draft.stones.len();
        }
        match stones.into_iter().flatten().next() {
            Some(Stone { line, .. }) => {
                Err(Error::at(line, format!("{black} black and {white} white set-up stones cannot be played by turns")))
            }
            None => Ok(()),
        }
    }
}

/// A few programs write `h8` for `hh`.
fn read_point(value: &str, line: usize) -> Result<Cell, Error> {
    match (value.as_bytes(), split_cell(value)) {
        (&[col @ b'a'..=b'z', row @ b'a'..=b'z'], _) => Ok(Cell::new((row - b'a').into(), (col - b'a').into())),
        (_, Some((cell, ""))) => Ok(cell),
        _ => Err(Error::at(line, format!("{} is not a point such as hh", quote(value)))),
    }
}

fn read_result(value: &str) -> Option<Outcome> {
    let value = value.to_ascii_lowercase();
    let (winner, how) = match value.split_once('+').unwrap_or((&value, "")) {
        ("b", how) => (Seat::First, how),
        ("w", how) => (Seat::Second, how),
        ("0" | "draw" | "jigo", _) => return Some(Outcome::new(None, Reason::Agreed)),
        ("void", _) => return Some(Outcome::new(None, Reason::Aborted)),
        _ => return None,
    };
    let reason = match how {
        "r" | "resign" => Reason::Resigned,
        "t" | "time" => Reason::Timeout,
        "f" | "forfeit" => Reason::Forfeit,
        _ => Reason::Unstated,
    };
    Some(Outcome::new(Some(winner), reason))
}

fn read_name(value: &str) -> Option<String> {
    let mut escaped = false;
    let shown = value.chars().filter_map(|c| {
        escaped = c == '\\' && !escaped;
        let turns_text_round = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        match c {
            _ if c.is_whitespace() => Some(' '),
            _ if escaped || c.is_control() || turns_text_round => None,
            _ => Some(c),
        }
    });
    let name: String = shown.skip_while(|&c| c == ' ').take(LONGEST_NAME).collect();
    Some(name.trim_end().to_owned()).filter(|name| !name.is_empty())
}
