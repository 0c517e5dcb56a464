//! What a file says, before any rules are applied to it.

use super::error::{Error, quote};
use crate::catalogue::GameKind;
use crate::cell::Cell;
use crate::outcome::Outcome;

/// The largest board, full.
pub(super) const MAX_STONES: usize = 625;

#[derive(Clone, Copy)]
pub(super) struct Stone {
    pub cell: Cell,
    pub line: usize,
}

pub(super) struct Draft {
    /// Black's and white's by turns.
    pub stones: Vec<Stone>,
    /// How many of the first stones were set up, and so have no order of their own.
    pub set_up: usize,
    /// The board's side, and the line that gives it.
    pub size: Option<(u32, usize)>,
    /// The side that a file of this kind means by giving none.
    pub implied_size: Option<u32>,
    /// The rules that the file's word for them can mean, likeliest first. Empty if it has none.
    pub rules: &'static [GameKind],
    pub players: [Option<String>; 2],
    pub outcome: Option<Outcome>,
    pub games_in_file: usize,
}

impl Draft {
    pub(super) fn new() -> Draft {
        let (stones, players) = (Vec::new(), [None, None]);
        Draft {
            stones,
            set_up: 0,
            size: None,
            implied_size: None,
            rules: &[],
            players,
            outcome: None,
            games_in_file: 1,
        }
    }

    pub(super) fn push(&mut self, stone: Stone) -> Result<(), Error> {
        if self.stones.len() == MAX_STONES {
            return Err(too_many_stones(stone.line));
        }
        self.stones.push(stone);
        Ok(())
    }

    /// Takes the size from `15`, or from two sides around `separator`.
    pub(super) fn set_size(&mut self, text: &str, separator: char, line: usize) -> Result<(), Error> {
        let (across, down) = text.split_once(separator).unwrap_or((text, text));
        match [across, down].map(|side| side.trim().parse::<u32>().ok()) {
            [Some(across), Some(down)] if across == down => self.size = Some((across, line)),
            [Some(across), Some(down)] => {
                return Err(Error::at(line, format!("the board is {across}×{down}, not square")));
            }
            _ => return Err(Error::at(line, format!("{} is not a board size", quote(text)))),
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
    Error::at(line, format!("there are more than {MAX_STONES} stones, which no board holds"))
}
