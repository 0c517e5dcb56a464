//! The gomoku family. Every level reads the same line patterns; they differ in what they do about them.

mod experience;
mod foul;
mod grid;
mod judge;
mod moves;
mod point;
mod problem;
mod prospect;
mod root;
mod search;
mod selectivity;
mod shape;
mod table;
#[cfg(test)]
mod tests;
mod threats;
#[cfg(test)]
mod tuning;
mod weights;

use std::cmp::Reverse;

use boardwire_games::{Cell, Level, Position, Seat};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::limit::Limit;
use grid::Grid;
use point::{AXES, Point};
pub(crate) use problem::{Problem, Rule};
use prospect::Threat;
use root::Purpose;

/// How often `easy` notices that the opponent is about to make five.
const EASY_ALERTNESS: f64 = 0.7;
/// How many of its most promising points `easy` cannot tell apart.
const EASY_CHOICES: usize = 6;
/// A server runs several searches at once.
const TABLE_BYTES: usize = 16 << 20;

pub(crate) fn choose(position: &Position, seat: Seat, level: Level, limit: Limit, random: &mut StdRng) -> Option<Cell> {
    let problem = &Problem::new(position, seat);
    problem.opening_move().or_else(|| match level {
        Level::Easy => as_beginner(problem, random).map(Point::cell),
        Level::Medium => root::sensible_moves(&mut Grid::new(problem), problem, random).first().map(|best| best.cell()),
        _ => best_move(problem, limit, TABLE_BYTES, random),
    })
}

/// The move of `hard`, with a transposition table of at most `table_bytes`.
pub(crate) fn best_move(problem: &Problem, limit: Limit, table_bytes: usize, random: &mut StdRng) -> Option<Cell> {
    let searched = || Some(root::think(problem, Purpose::Move, limit, table_bytes, random)?.best.cell());
    problem.opening_move().or_else(searched)
}

/// The best move, and the chance that it leaves `seat`.
pub(crate) fn evaluate(position: &Position, seat: Seat, limit: Limit) -> Option<(Cell, f32)> {
    let problem = &Problem::new(position, seat);
    let verdict = root::think(problem, Purpose::Score, limit, TABLE_BYTES, &mut StdRng::seed_from_u64(0))?;
    Some((verdict.best.cell(), judge::chance(verdict.score)))
}

/// Builds its own lines beside the stones already there, and sees no danger short of a four.
fn as_beginner(problem: &Problem, random: &mut StdRng) -> Option<Point> {
    let (mut grid, seat) = (Grid::new(problem), problem.mover);
    let mut points: Vec<Point> = grid.empty_points().filter(|&point| problem.allows(&mut grid, point)).collect();
    points.shuffle(random);
    let five_for = |seat| points.iter().copied().find(|&point| grid.prospect(point, seat).threat == Threat::Five);
    let block = five_for(seat.other()).filter(|_| random.random_bool(EASY_ALERTNESS));
    five_for(seat).or(block).or_else(|| {
        let neighbours = |point: Point| AXES.flat_map(move |axis| [-1, 1].map(|step| point.along(axis, step)));
        let is_stone = |point| Seat::BOTH.into_iter().any(|owner| grid.has_stone(point, owner));
        points.retain(|&point| neighbours(point).any(is_stone));
        let promise = |point| grid.shapes(point, seat).each().map(|shape| (shape as u32).pow(3)).iter().sum::<u32>();
        points.sort_by_key(|&point| Reverse(promise(point)));
        points.truncate(EASY_CHOICES);
        points.choose(random).copied()
    })
}
