//! The meaning of an SGF game's main line.

use super::Options;
use super::error::{Error, quote};
use super::opening_steps::ParsedStep;
use super::parsed_game::{MAX_STONES, ParsedGame, Stone, clean_name, split_score, too_many_stones};
use super::position_string::split_cell;
use super::problem::Problem;
use super::sgf_games::walk;
use super::sgf_tokens::{Tokens, game_start};
use crate::cell::Cell;
use crate::opening::{Choice, OpeningRule};
use crate::outcome::{Outcome, Reason};
use crate::rows::Rows;
use crate::seat::Seat;

const GO_SIZE: u32 = 19;
const USUAL_SIZE: u32 = 15;
/// More than any opening rule has.
const MOST_STEPS: usize = 16;

/// Where the first game starts. Any text may come before it, and some programs leave out its first `;`.
pub(super) fn start(text: &str) -> Option<usize> {
    let trimmed = text.trim_start();
    if trimmed.starts_with('(') && trimmed.lines().next()?.contains('[') {
        Some(text.len() - trimmed.len())
    } else {
        game_start(text)
    }
}

/// The game that `options` ask for, if the file has it, and the number of games. Damage to one spoils no other.
pub(super) fn read(text: &str, start: usize, options: &Options) -> (Option<Result<ParsedGame, Error>>, usize) {
    let mut tokens = Tokens::new(text, start);
    let (mut wanted, mut games) = (None, 0);
    while games == 0 || tokens.find_game() {
        if games == options.index {
            wanted = Some(read_game(&mut tokens, options));
        } else {
            walk(&mut tokens, |_, _, _| Ok(())).ok();
        }
        games += 1;
    }
    (wanted, games)
}

fn read_game(tokens: &mut Tokens, options: &Options) -> Result<ParsedGame, Error> {
    let mut game = MainLine {
        parsed: ParsedGame::new(),
        unordered: [Vec::new(), Vec::new()],
        given_size: options.size,
        rows: options.rows,
    };
    game.parsed.left_out.variations = walk(tokens, |name, value, line| game.take(name, value, line))?;
    game.order_set_up()?;
    Ok(game.parsed)
}

struct MainLine {
    parsed: ParsedGame,
    /// Each seat's set-up stones since the last move.
    unordered: [Vec<Stone>; 2],
    /// The board size that the caller gave, for a file that gives none.
    given_size: Option<u32>,
    /// How to name a cell in an error.
    rows: Rows,
}

impl MainLine {
    fn take(&mut self, name: &str, value: &str, line: usize) -> Result<(), Error> {
        match name {
            "B" => self.play(Seat::First, value, line)?,
            "W" => self.play(Seat::Second, value, line)?,
            "AB" => self.set_up(Seat::First, value, line)?,
            "AW" => self.set_up(Seat::Second, value, line)?,
            "AE" => return Err(Error::at(line, Problem::RemovesStones)),
            "PL" => self.parsed.to_play = read_colour(value).map(|seat| (seat, line)),
            // Gomoku Quest keeps the first three stones in `QPR`, and the next with the choice of a colour.
            "QPR" | "QSLB" | "QSLW" => {
                self.order_set_up()?;
                points(value, line).try_for_each(|cell| self.parsed.push(Stone::new(cell?, line)))?;
            }
            _ if name.starts_with('Q') && points(value, line).next().is_some_and(|cell| cell.is_ok()) => {
                return Err(Error::at(line, Problem::UnknownStones { text: quote(name) }));
            }
            "OS" => self.note_opening(value, line),
            "SZ" => self.parsed.set_size(value, ':', line)?,
            "RU" => self.parsed.set_rules(value),
            "RE" => self.parsed.outcome = read_result(value),
            "PB" => self.parsed.players[Seat::First] = read_name(value),
            "PW" => self.parsed.players[Seat::Second] = read_name(value),
            "GM" => match value {
                // Programs made for Go write their own game's number, and leave out their own game's size.
                "1" => self.parsed.implied_size = Some(GO_SIZE),
                "4" | "5" | "" => {}
                _ => return Err(Error::at(line, Problem::OtherGame { text: quote(value) })),
            },
            _ => {}
        }
        Ok(())
    }

    /// Boardwire's own property has the opening rule, and then a value such as `B place hh,hg,cc` for each step.
    fn note_opening(&mut self, value: &str, line: usize) {
        let Some((_, steps)) = &mut self.parsed.opening else {
            self.parsed.opening = value.parse().ok().map(|rule| (rule, Vec::new()));
            self.parsed.keeps_passes = value.parse() == Ok(OpeningRule::Taraguchi10);
            return;
        };
        let mut words = value.split_whitespace().skip(1);
        let choice = Choice::from_id(words.next().unwrap_or_default());
        let cells = points(words.next().unwrap_or_default(), line).flatten().take(MAX_STONES).collect();
        steps.extend((steps.len() < MOST_STEPS).then_some(ParsedStep::Cells(choice, cells)));
    }

    fn play(&mut self, seat: Seat, value: &str, line: usize) -> Result<(), Error> {
        let value = value.to_ascii_lowercase();
        let size = self.parsed.size.map(|(size, _)| size).or(self.given_size);
        let tt_is_off_board = size.is_none_or(|size| size <= GO_SIZE);
        if value == "resign" {
            self.parsed.outcome = Some(Outcome::new(Some(seat.other()), Reason::Resigned));
            return Ok(());
        } else if value == "swap" {
            return Ok(());
        }
        let follows_set_up = self.unordered.iter().any(|stones| !stones.is_empty());
        self.order_set_up()?;
        if matches!(value.as_str(), "" | "pass") || (value == "tt" && tt_is_off_board) {
            return self.parsed.pass(seat, line);
        }
        let stone = Stone::new(read_point(&value, line)?, line);
        if seat == self.parsed.next_seat() {
            // Passes that cancel out leave the same position.
            self.parsed.pending_pass = None;
            return self.parsed.push(stone);
        }
        Err(match self.parsed.pending_pass.take() {
            Some(pass) => pass,
            None if follows_set_up => self.parsed.wrong_side_to_play(seat, line),
            None => {
                let size = size.or(self.parsed.implied_size).unwrap_or(USUAL_SIZE);
                let cell = stone.renumbered(self.rows, size.min(u16::MAX.into())).name();
                Error::at_move(line, self.parsed.stones.len(), Problem::OutOfTurn { seat, cell })
            }
        })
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
                self.unordered[seat].push(Stone::new(Cell::new(row, col), line));
            }
        }
        Ok(())
    }

    /// Turns the set-up stones into moves of alternating colours.
    fn order_set_up(&mut self) -> Result<(), Error> {
        let [black, white] = self.unordered.each_ref().map(Vec::len);
        let is_opening = self.parsed.stones.is_empty();
        // `PL` speaks of the position after its node's set-up stones, wherever it stands among them.
        let to_play = self.parsed.to_play;
        let mut stones = std::mem::take(&mut self.unordered).map(Vec::into_iter);
        while let Some(stone) = stones[self.parsed.stones.len() % 2].next() {
            self.parsed.push(stone)?;
        }
        self.parsed.to_play = to_play;
        if is_opening {
            self.parsed.set_up = self.parsed.stones.len();
        }
        match stones.into_iter().flatten().next() {
            Some(Stone { line, .. }) => Err(Error::at(line, Problem::UnevenSetUp { black, white })),
            None => Ok(()),
        }
    }
}

/// A few programs write `h8` for `hh`.
fn read_point(value: &str, line: usize) -> Result<Cell, Error> {
    match (value.as_bytes(), split_cell(value)) {
        (&[col @ b'a'..=b'z', row @ b'a'..=b'z'], _) => Ok(Cell::new((row - b'a').into(), (col - b'a').into())),
        (_, Some((cell, ""))) => Ok(cell),
        _ => Err(Error::at(line, Problem::BadPoint { text: quote(value) })),
    }
}

/// Points with commas between them.
fn points(value: &str, line: usize) -> impl Iterator<Item = Result<Cell, Error>> {
    let points = value.split(',').map(str::trim).filter(|point| !point.is_empty());
    points.map(move |point| read_point(&point.to_ascii_lowercase(), line))
}

/// Early versions of SGF number the colours.
fn read_colour(value: &str) -> Option<Seat> {
    match value.bytes().next()? {
        b'B' | b'b' | b'1' => Some(Seat::First),
        b'W' | b'w' | b'2' => Some(Seat::Second),
        _ => None,
    }
}

fn read_result(value: &str) -> Option<Outcome> {
    let value = value.to_ascii_lowercase();
    let (winner, how) = match value.split_once('+').unwrap_or((&value, "")) {
        ("b", how) => (Seat::First, how),
        ("w", how) => (Seat::Second, how),
        ("0" | "draw" | "jigo", _) => return Some(Outcome::new(None, Reason::Agreed)),
        ("void", _) => return Some(Outcome::new(None, Reason::Aborted)),
        _ => return split_score(&value)?.0,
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
    clean_name(value.chars().filter(|&c| {
        escaped = c == '\\' && !escaped;
        !escaped
    }))
}
