//! Freestyle games of the engine against itself, from random openings.

use std::fmt;

use boardwire_games::{Cell, Seat};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::gomoku::evaluation::{DECISIVE, Score, WIN};
use crate::gomoku::root::{Purpose, SearchResult, search_root};
use crate::gomoku::{Rule, SearchInput, TABLE_BYTES};
use crate::limit::Limit;

const SIZE: i32 = 15;
const NODES_A_MOVE: u64 = 3_000;
/// A game that lasts longer is taken for a draw.
const MOST_STONES: usize = 120;
/// An opening that favours a seat by more than this teaches little.
const WIDEST_LEAD: Score = 250;

/// Each move with the mover's score, which the opening's stones lack. It ends once a win is certain. It displays as one
/// line of `row,col,score` for each move.
pub struct Game(pub(super) Vec<(Cell, Option<Score>)>);

impl Game {
    /// The same seed gives the same game, until the engine or its weights change.
    pub fn play(seed: u64) -> Game {
        let random = &mut StdRng::seed_from_u64(seed);
        let mut game = Game::opening(random);
        while game.0.len() < MOST_STONES && game.winner().is_none() {
            let SearchResult { best, score } = game.search_root(random);
            game.0.push((best.cell(), Some(score)));
        }
        game
    }

    /// A cluster of stones anywhere on the board.
    fn opening(random: &mut StdRng) -> Game {
        loop {
            let centre = [(); 2].map(|()| random.random_range(1..SIZE - 1));
            let mut game = Game(Vec::new());
            for _ in 0..random.random_range(3..=8) {
                let [row, col] = centre.map(|middle| (middle + random.random_range(-3..=3)).clamp(0, SIZE - 1));
                if game.0.iter().all(|stone| stone.0 != Cell::new(row, col)) {
                    game.0.push((Cell::new(row, col), None));
                }
            }
            if game.search_root(random).score.abs() <= WIDEST_LEAD {
                return game;
            }
        }
    }

    pub(super) fn search_input(&self, stones: usize) -> SearchInput {
        let placed = self.0[..stones].iter().enumerate().map(|(index, stone)| (stone.0, Seat::BOTH[index % 2]));
        SearchInput {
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

    /// Reads a line as `Display` writes it. `None` unless every move is on a free point of the board.
    pub fn parse(line: &str) -> Option<Game> {
        let mut game = Game(Vec::new());
        for text in line.split_whitespace() {
            let numbers: Vec<i32> = text.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
            let (cell, score) = match numbers[..] {
                [row @ 0..SIZE, col @ 0..SIZE] => (Cell::new(row, col), None),
                [row @ 0..SIZE, col @ 0..SIZE, score] if (-WIN..=WIN).contains(&score) => {
                    (Cell::new(row, col), Some(score))
                }
                _ => return None,
            };
            if game.0.iter().any(|stone| stone.0 == cell) {
                return None;
            }
            game.0.push((cell, score));
        }
        Some(game)
    }

    fn search_root(&self, random: &mut StdRng) -> SearchResult {
        search_root(&self.search_input(self.0.len()), Purpose::Score, Limit::nodes(NODES_A_MOVE), TABLE_BYTES, random)
            .unwrap()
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
