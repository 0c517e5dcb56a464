//! Freestyle games of the engine against itself, from random openings.

use std::fmt;

use boardwire_games::{Cell, Seat};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::gomoku::judge::{DECISIVE, Score};
use crate::gomoku::root::{Purpose, Verdict, think};
use crate::gomoku::{Problem, Rule, TABLE_BYTES};
use crate::limit::Limit;

const SIZE: i32 = 15;
const NODES_A_MOVE: u64 = 3_000;
/// A game that lasts longer is taken for a draw.
const MOST_STONES: usize = 120;
/// An opening that favours a seat by more than this teaches little.
const WIDEST_LEAD: Score = 250;

/// Each move with the mover's score, which the opening's stones lack. It ends once a win is certain.
pub(super) struct Game(pub Vec<(Cell, Option<Score>)>);

impl Game {
    pub(super) fn play(seed: u64) -> Game {
        let random = &mut StdRng::seed_from_u64(seed);
        let mut game = Game::opening(random);
        while game.0.len() < MOST_STONES && game.winner().is_none() {
            let Verdict { best, score } = game.think(random);
            game.0.push((best.cell(), Some(score)));
        }
        game
    }

    /// A cluster of stones anywhere on the board.
    pub(super) fn opening(random: &mut StdRng) -> Game {
        loop {
            let centre = [(); 2].map(|()| random.random_range(1..SIZE - 1));
            let mut game = Game(Vec::new());
            for _ in 0..random.random_range(3..=8) {
                let [row, col] = centre.map(|middle| (middle + random.random_range(-3..=3)).clamp(0, SIZE - 1));
                if game.0.iter().all(|stone| stone.0 != Cell::new(row, col)) {
                    game.0.push((Cell::new(row, col), None));
                }
            }
            if game.think(random).score.abs() <= WIDEST_LEAD {
                return game;
            }
        }
    }

    pub(super) fn problem(&self, stones: usize) -> Problem {
        let placed = self.0[..stones].iter().enumerate().map(|(index, stone)| (stone.0, Seat::BOTH[index % 2]));
        Problem {
            rule: Rule::Freestyle,
            size: SIZE,
            stones: placed.collect(),
            mover: Seat::BOTH[stones % 2],
            forbidden: None,
        }
    }

    pub(super) fn winner(&self) -> Option<Seat> {
        let score = self.0.last()?.1.filter(|score| score.abs() >= DECISIVE)?;
        Some(Seat::BOTH[(self.0.len() + usize::from(score > 0)) % 2])
    }

    pub(super) fn parse(line: &str) -> Game {
        let stone = |text: &str| {
            let mut numbers = text.split(',').map(|number| number.parse().unwrap());
            (Cell::new(numbers.next().unwrap(), numbers.next().unwrap()), numbers.next())
        };
        Game(line.split_whitespace().map(stone).collect())
    }

    fn think(&self, random: &mut StdRng) -> Verdict {
        think(&self.problem(self.0.len()), Purpose::Score, Limit::nodes(NODES_A_MOVE), TABLE_BYTES, random).unwrap()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(Cell { row, col }, score)| match score {
            Some(score) => write!(f, "{row},{col},{score} "),
            None => write!(f, "{row},{col} "),
        })
    }
}
