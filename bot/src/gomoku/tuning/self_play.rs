//! Games of the engine against itself, from random openings.

use std::fmt;

use boardwire_games::{Cell, GameKind, Seat};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::gomoku::evaluation::{DECISIVE, Score, ThreatStatus, WIN};
use crate::gomoku::grid::Grid;
use crate::gomoku::point::Point;
use crate::gomoku::root::{Purpose, SearchResult, root_moves, search_root};
use crate::gomoku::transposition::TranspositionTable;
use crate::gomoku::{Rule, SearchInput, TABLE_BYTES};
use crate::limit::Limit;

pub(super) const SIZE: i32 = 15;
/// A game that lasts longer is taken for a draw.
const MOST_STONES: usize = 140;
/// How many moves' searches the transposition table has room for.
const MOVES_IN_TABLE: u64 = 8;
/// An opening that favours a seat by more than this teaches little.
const WIDEST_LEAD: Score = 250;
/// A search meets many positions that follow a poor move, so now and then one of the likeliest few is played at random.
const RANDOM_MOVE_PROBABILITY: f64 = 0.06;
const RANDOM_MOVE_CHOICES: usize = 12;
/// How many stones an opening has, and how far they lie from its middle.
const OPENING_STONES: std::ops::RangeInclusive<usize> = 2..=9;
const OPENING_SPREAD: i32 = 3;

/// Each move with the mover's score, which random moves lack. It ends once a win is certain. It displays as one line
/// of `row,col,score` for each move.
#[derive(Default)]
pub struct Game(pub(super) Vec<(Point, Option<Score>)>);

struct Player {
    rule: Rule,
    nodes: u64,
    table: TranspositionTable,
    random: StdRng,
}

impl Player {
    fn search(&mut self, game: &Game) -> Option<SearchResult> {
        let input = &game.search_input(self.rule);
        search_root(input, Purpose::Score, &mut self.table, Limit::nodes(self.nodes), &mut self.random)
    }

    /// A cluster of stones anywhere on the board.
    fn opening(&mut self) -> Game {
        loop {
            let centre = [(); 2].map(|()| self.random.random_range(1..SIZE - 1));
            let (mut game, input) = (Game::default(), Game::default().search_input(self.rule));
            let mut grid = Grid::new(&input);
            for _ in 0..self.random.random_range(OPENING_STONES) {
                let [row, col] =
                    centre.map(|middle| middle + self.random.random_range(-OPENING_SPREAD..=OPENING_SPREAD));
                let (point, seat) =
                    (Point::at(Cell::new(row.clamp(0, SIZE - 1), col.clamp(0, SIZE - 1))), game.mover());
                if grid.is_empty(point) && grid.threat_status(seat) == ThreatStatus::Quiet && grid.allows(point, seat) {
                    grid.place(point, seat);
                    game.0.push((point, None));
                }
            }
            // The estimate saves most searches.
            if grid.static_eval(game.mover()).abs() <= WIDEST_LEAD * 3 / 2
                && self.search(&game).is_some_and(|found| found.score.abs() <= WIDEST_LEAD)
            {
                return game;
            }
        }
    }

    fn random_move(&mut self, game: &Game) -> Option<Point> {
        let input = &game.search_input(self.rule);
        let grid = &mut Grid::new(input);
        let mut points = root_moves(grid, input, &mut self.random);
        points.truncate(RANDOM_MOVE_CHOICES);
        points.choose(&mut self.random).copied().filter(|_| grid.threat_status(input.mover) == ThreatStatus::Quiet)
    }
}

impl Game {
    /// Searches `nodes` positions for each move. The same seed gives the same game, until the engine changes.
    pub fn play(kind: GameKind, nodes: u64, seed: u64) -> Game {
        let table = TranspositionTable::new(nodes.saturating_mul(MOVES_IN_TABLE), TABLE_BYTES);
        let mut player = Player { rule: Rule::of(kind), nodes, table, random: StdRng::seed_from_u64(seed) };
        let mut game = player.opening();
        while game.0.len() < MOST_STONES && game.winner().is_none() {
            let explores = player.random.random_bool(RANDOM_MOVE_PROBABILITY);
            let random = explores.then(|| player.random_move(&game)).flatten().map(|point| (point, None));
            let Some(next) = random.or_else(|| player.search(&game).map(|found| (found.best, Some(found.score))))
            else {
                break;
            };
            game.0.push(next);
        }
        game
    }

    fn mover(&self) -> Seat {
        Seat::BOTH[self.0.len() % 2]
    }

    pub(super) fn search_input(&self, rule: Rule) -> SearchInput {
        let placed = self.0.iter().enumerate().map(|(index, stone)| (stone.0.cell(), Seat::BOTH[index % 2]));
        SearchInput { rule, size: SIZE, stones: placed.collect(), mover: self.mover(), forbidden: None }
    }

    pub(super) fn winner(&self) -> Option<Seat> {
        let score = self.0.last()?.1.filter(|score| score.abs() >= DECISIVE)?;
        Some(if score > 0 { self.mover().other() } else { self.mover() })
    }

    /// Reads a line as `Display` writes it. `None` unless every move is on a free point of the board.
    pub fn parse(line: &str) -> Option<Game> {
        let mut game = Game::default();
        for text in line.split_whitespace() {
            let numbers: Vec<i32> = text.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
            let (cell, score) = match numbers[..] {
                [row @ 0..SIZE, col @ 0..SIZE] => (Cell::new(row, col), None),
                [row @ 0..SIZE, col @ 0..SIZE, score] if (-WIN..=WIN).contains(&score) => {
                    (Cell::new(row, col), Some(score))
                }
                _ => return None,
            };
            if game.0.iter().any(|stone| stone.0 == Point::at(cell)) {
                return None;
            }
            game.0.push((Point::at(cell), score));
        }
        Some(game)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(point, score)| match (point.cell(), score) {
            (Cell { row, col }, Some(score)) => write!(f, "{row},{col},{score} "),
            (Cell { row, col }, None) => write!(f, "{row},{col} "),
        })
    }
}
