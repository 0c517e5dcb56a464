//! The gomoku family. Every level reads the same line patterns; they differ in what they do about them.

mod grid;
mod line;
mod problem;
mod prospect;
mod search;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use boardwire_games::{Cell, GameKind, Level, Position, Seat};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::limit::Limit;
use grid::{Grid, Point};
use line::FiveRule;
pub(crate) use problem::{Problem, Rule};
use prospect::Threat;

/// How often `easy` notices that the opponent is about to make five.
const EASY_ALERTNESS: f64 = 0.7;
/// How many of its most promising points `easy` cannot tell apart.
const EASY_CHOICES: usize = 6;

pub(crate) fn choose(position: &Position, seat: Seat, level: Level, limit: Limit, random: &mut StdRng) -> Option<Cell> {
    play(&Problem::new(position, seat), level, limit, random)
}

/// The move of `hard`. This search keeps no table, so it meets any limit on one.
pub(crate) fn best_move(problem: &Problem, limit: Limit, _table_bytes: usize, random: &mut StdRng) -> Option<Cell> {
    play(problem, Level::Hard, limit, random)
}

fn play(problem: &Problem, level: Level, limit: Limit, random: &mut StdRng) -> Option<Cell> {
    if problem.stones.is_empty() {
        return Some(Cell::new(problem.size / 2, problem.size / 2));
    }
    let seat = problem.mover;
    let rule = if problem.rule == Rule::Freestyle { FiveRule::OrMore } else { FiveRule::Exactly };
    let mut grid = Grid::new(problem, rule);
    let mut points: Vec<Point> = grid.empty_points().collect();
    points.retain(|point| !problem.forbidden.iter().flatten().any(|&cell| cell == point.cell()));
    // Later sorts are stable, so this is what varies the play among equal points.
    points.shuffle(random);
    let point = match level {
        Level::Easy => as_beginner(&grid, seat, points, random),
        Level::Medium => search::plausible_moves(&grid, seat, points).first().copied(),
        _ => search::best_move(&mut grid, seat, points, limit),
    };
    point.map(Point::cell)
}

/// The best move, and the chance that it leaves `seat`.
pub(crate) fn evaluate(position: &Position, seat: Seat, limit: Limit) -> Option<(Cell, f32)> {
    let rule = if position.kind() == GameKind::GOMOKU { FiveRule::OrMore } else { FiveRule::Exactly };
    let (point, score) = search::appraise(&mut Grid::new(&Problem::new(position, seat), rule), seat, limit)?;
    Some((point.cell(), 1.0 / (1.0 + (-score as f32 / 600.0).exp())))
}

/// Builds its own lines beside the stones already there, and sees no danger short of a four.
fn as_beginner(grid: &Grid, seat: Seat, mut points: Vec<Point>, random: &mut StdRng) -> Option<Point> {
    let five_for = |seat| points.iter().copied().find(|&point| grid.prospect(point, seat).threat == Threat::Five);
    let block = five_for(seat.other()).filter(|_| random.random_bool(EASY_ALERTNESS));
    five_for(seat).or(block).or_else(|| {
        points.retain(|&point| grid.touches_stone(point));
        points.sort_by_key(|&point| Reverse(grid.prospect(point, seat).worth));
        points.truncate(EASY_CHOICES);
        points.choose(random).copied()
    })
}
