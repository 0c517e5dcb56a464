//! What a file says, before any rules are applied to it.

use super::LeftOut;
use super::error::{Error, quote};
use super::opening_steps::ParsedStep;
use super::problem::Problem;
use crate::catalogue::GameKind;
use crate::cell::Cell;
use crate::opening::OpeningRule;
use crate::outcome::{Outcome, Reason};
use crate::rows::Rows;
use crate::seat::Seat;

/// The largest board, full.
pub(super) const MAX_STONES: usize = 625;
const LONGEST_NAME: usize = 64;

/// A stone, or in a game that keeps them a pass.
#[derive(Clone, Copy)]
pub(super) struct Stone {
    /// `None` for a pass.
    pub cell: Option<Cell>,
    pub line: usize,
    /// The coordinates as the file wrote them, where an error should quote those and not the cell's name.
    pub numbers: Option<(i32, i32)>,
}

impl Stone {
    pub(super) fn new(cell: Cell, line: usize) -> Stone {
        Stone { cell: Some(cell), line, numbers: None }
    }

    pub(super) fn renumbered(self, rows: Rows, size: u32) -> Stone {
        Stone { cell: self.cell.map(|cell| rows.renumber(cell, size as i32)), ..self }
    }

    /// The stone's name in an error message. Unlike a cell's own name, this can be off the board, as `a0` is.
    pub(super) fn name(&self) -> String {
        let Some(cell) = self.cell else { return "a pass".into() };
        match (self.numbers, u8::try_from(cell.col)) {
            (Some((across, down)), _) => format!("\"{across},{down}\""),
            (None, Ok(col @ 0..26)) => format!("{}{}", char::from(b'a' + col), i64::from(cell.row) + 1),
            _ => cell.to_string(),
        }
    }
}

pub(super) struct ParsedGame {
    /// In playing order, black's first.
    pub stones: Vec<Stone>,
    /// How many of the first stones were set up, and so have no order of their own.
    pub set_up: usize,
    /// The board's side, and the line that gives it.
    pub size: Option<(u32, usize)>,
    /// The board's size that the file's format implies when it gives none.
    pub implied_size: Option<u32>,
    /// The games that the file's name for its rules can mean, likeliest first. Empty if it names none.
    pub rules: &'static [GameKind],
    pub players: [Option<String>; 2],
    pub computers: Option<[bool; 2]>,
    pub outcome: Option<Outcome>,
    /// Whose turn the file says it is after the last stone, and the line that says so.
    pub to_play: Option<(Seat, usize)>,
    /// Set by a pass: the error to report if another stone follows.
    pub pending_pass: Option<Error>,
    pub left_out: LeftOut,
    /// Where the file's row 1 is. The stones are as it numbers them until the board's size is known.
    pub rows: Rows,
    /// Whether the file's rules let a player pass, so that its passes are moves.
    pub keeps_passes: bool,
    pub opening: Option<(OpeningRule, Vec<ParsedStep>)>,
}

impl ParsedGame {
    pub(super) fn new() -> ParsedGame {
        let (stones, players) = (Vec::new(), [None, None]);
        ParsedGame {
            stones,
            set_up: 0,
            size: None,
            implied_size: None,
            rules: &[],
            players,
            computers: None,
            outcome: None,
            to_play: None,
            pending_pass: None,
            left_out: LeftOut::default(),
            rows: Rows::Top,
            keeps_passes: false,
            opening: None,
        }
    }

    pub(super) fn push(&mut self, stone: Stone) -> Result<(), Error> {
        if self.stones.len() == MAX_STONES {
            return Err(too_many_stones(stone.line));
        } else if let Some(pass) = self.pending_pass.take() {
            return Err(pass);
        }
        self.stones.push(stone);
        self.to_play = None;
        Ok(())
    }

    pub(super) fn pass(&mut self, seat: Seat, line: usize) -> Result<(), Error> {
        if self.keeps_passes && seat == self.next_seat() {
            return self.push(Stone { cell: None, line, numbers: None });
        }
        self.pending_pass.get_or_insert_with(|| Error::at_move(line, self.stones.len(), Problem::Pass { seat }));
        self.to_play = None;
        self.left_out.passes += 1;
        Ok(())
    }

    pub(super) fn next_seat(&self) -> Seat {
        Seat::BOTH[self.stones.len() % 2]
    }

    pub(super) fn wrong_side_to_play(&self, seat: Seat, line: usize) -> Error {
        let (black, white) = (self.stones.len().div_ceil(2), self.stones.len() / 2);
        Error::at(line, Problem::WrongSideToPlay { seat, black, white })
    }

    /// Takes the size from `15`, or from two sides around `separator`.
    pub(super) fn set_size(&mut self, text: &str, separator: char, line: usize) -> Result<(), Error> {
        let (across, down) = text.split_once(separator).unwrap_or((text, text));
        match [across, down].map(|side| side.trim().parse::<u32>().ok()) {
            [Some(across), Some(down)] if across == down => self.size = Some((across, line)),
            [Some(across), Some(down)] => return Err(Error::at(line, Problem::NotSquare { across, down })),
            _ => return Err(Error::at(line, Problem::BadSize { text: quote(text) })),
        }
        Ok(())
    }

    /// Takes the rules from a name, or from their number in the Piskvork protocol. Any other word says nothing.
    pub(super) fn set_rules(&mut self, name: &str) {
        const RENJU: [&str; 8] = ["renju", "rif", "soosyrv", "taraguchi", "yamaguchi", "连珠", "連珠", "有禁"];
        let name = name.trim().to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
        self.rules = match name.as_str() {
            _ if mentions(&RENJU) => &[GameKind::RENJU],
            _ if mentions(&["standard", "exact"]) => &[GameKind::GOMOKU_STANDARD],
            _ if mentions(&["free", "fastgame"]) => &[GameKind::GOMOKU],
            "gomoku" => &[GameKind::GOMOKU, GameKind::GOMOKU_STANDARD],
            "0" => &[GameKind::GOMOKU],
            "1" => &[GameKind::GOMOKU_STANDARD],
            "4" => &[GameKind::RENJU],
            _ => &[],
        };
    }
}

pub(super) fn too_many_stones(line: usize) -> Error {
    Error::at(line, Problem::TooManyStones { most: MAX_STONES })
}

/// The result that `text` starts with, black's score first, and what follows it. `*` is a game with no result.
pub(super) fn split_score(text: &str) -> Option<(Option<Outcome>, &str)> {
    let won = |seat| Some(Outcome::new(Some(seat), Reason::Unstated));
    let scores: [(&[&str], _); 4] = [
        (&["1-0", "1–0", "1:0"], won(Seat::First)),
        (&["0-1", "0–1", "0:1"], won(Seat::Second)),
        (&["1/2-1/2", "½-½", "½–½", "0.5-0.5", "0.5:0.5"], Some(Outcome::new(None, Reason::Agreed))),
        (&["*"], None),
    ];
    scores
        .into_iter()
        .find_map(|(forms, outcome)| Some((outcome, forms.iter().find_map(|form| text.strip_prefix(form))?)))
}

/// On one line, short, and safe to print. `None` if nothing is left.
pub(super) fn clean_name(name: impl Iterator<Item = char>) -> Option<String> {
    let shown = name.filter_map(|c| match c {
        _ if c.is_whitespace() => Some(' '),
        // These change the direction of the text.
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(c).filter(|c| !c.is_control()),
    });
    let name: String = shown.skip_while(|&c| c == ' ').take(LONGEST_NAME).collect();
    Some(name.trim_end().to_owned()).filter(|name| !name.is_empty())
}
