//! The gomoku family. Every level reads the same line patterns; they differ in what they do about them.

mod analysis;
mod evaluation;
mod foul;
mod grid;
mod history;
mod lines;
mod move_ordering;
mod network;
mod node;
mod opening;
mod pattern;
mod point;
mod pruning;
mod root;
mod search;
mod search_input;
mod shape;
#[cfg(test)]
mod tests;
mod threats;
mod transposition;
#[cfg(any(test, feature = "tuning"))]
pub mod tuning;

use std::cmp::Reverse;

use boardwire_games::{Cell, Level, Move, Position, Seat};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::limit::Limit;
pub(crate) use analysis::analyse;
pub use analysis::{Analysis, ForcedWin};
use evaluation::{DRAW, ThreatStatus};
use grid::Grid;
use move_ordering::Priority;
pub(crate) use opening::choose_step;
use pattern::Threat;
use point::{AXES, Point, PointSet};
use root::Purpose;
pub(crate) use search_input::{Rule, SearchInput};
pub(crate) use transposition::TranspositionTable;

/// How often `easy` notices that the opponent is about to make five.
const EASY_BLOCK_PROBABILITY: f64 = 0.7;
/// How many of its most promising points `easy` cannot tell apart.
const EASY_CHOICES: usize = 6;
/// How much `medium` may overrate a point, which keeps it within reach of a casual player.
const MEDIUM_ERROR: Priority = 170;
/// A server runs several searches at once.
const TABLE_BYTES: usize = 16 << 20;

/// A table for one call.
pub(crate) fn table_for(limit: &Limit) -> TranspositionTable {
    TranspositionTable::new(limit.expected_nodes(), TABLE_BYTES)
}

pub(crate) fn choose(position: &Position, seat: Seat, level: Level, limit: Limit, random: &mut StdRng) -> Option<Move> {
    let input = &SearchInput::new(position, seat);
    let may_pass = may_draw_by_passing(position);
    let chosen = match level {
        Level::Easy | Level::Medium => unsearched_move(input, level, random).map(Move::Place),
        _ if may_pass => evaluate(position, seat, limit).map(|(best, _)| best),
        _ => best_move(input, &mut table_for(&limit), limit, random).map(Move::Place),
    };
    // After white's pass, every empty point may be forbidden.
    chosen.or_else(|| (may_pass && position.legal_moves(seat).is_empty()).then(Move::pass))
}

/// Whether the last move was a pass, so that another would end the game.
fn may_draw_by_passing(position: &Position) -> bool {
    position.last_turn().is_some_and(|turn| turn.contains(&Some(Move::pass())))
}

/// The move of `easy` or `medium`.
fn unsearched_move(input: &SearchInput, level: Level, random: &mut StdRng) -> Option<Cell> {
    input.opening_move().or_else(|| match level {
        Level::Easy => easy_move(input, random).map(Point::cell),
        _ => medium_move(input, random).map(Point::cell),
    })
}

/// The move of `hard`.
pub(crate) fn best_move(
    input: &SearchInput,
    table: &mut TranspositionTable,
    limit: Limit,
    random: &mut StdRng,
) -> Option<Cell> {
    let searched = || Some(root::search_root(input, Purpose::Move, table, limit, random)?.best.cell());
    input.opening_move().or_else(searched)
}

/// The best move, and the chance that it leaves `seat`.
pub(crate) fn evaluate(position: &Position, seat: Seat, limit: Limit) -> Option<(Move, f32)> {
    let input = &SearchInput::new(position, seat);
    let result = root::search_root(input, Purpose::Score, &mut table_for(&limit), limit, &mut StdRng::seed_from_u64(0));
    let pass = may_draw_by_passing(position).then(|| (Move::pass(), DRAW));
    let options = pass.into_iter().chain(result.map(|found| (found.best.cell().into(), found.score)));
    options.max_by_key(|option| option.1).map(|(best, score)| (best, evaluation::chance(score)))
}

/// Takes a win that is on the board, or else a point that the network ranks highly among those that meet any four or
/// open three.
fn medium_move(input: &SearchInput, random: &mut StdRng) -> Option<Point> {
    let grid = &mut Grid::new(input);
    let points = root::root_moves(grid, input, random);
    if matches!(grid.threat_status(input.mover), ThreatStatus::Wins(_)) {
        return points.first().copied();
    }
    let ranked = grid.ranked(PointSet::from_iter(points).points(), input.mover);
    ranked.max_by_key(|&(_, priority)| priority + random.random_range(0..=MEDIUM_ERROR)).map(|best| best.0)
}

/// Builds its own lines beside the stones already there, and sees no danger short of a four.
fn easy_move(input: &SearchInput, random: &mut StdRng) -> Option<Point> {
    let (mut grid, seat) = (Grid::new(input), input.mover);
    let mut points: Vec<Point> = grid.empty_points().filter(|&point| input.allows(&mut grid, point)).collect();
    points.shuffle(random);
    let five_for = |seat| points.iter().copied().find(|&point| grid.pattern(point, seat).threat == Threat::Five);
    let block = five_for(seat.other()).filter(|_| random.random_bool(EASY_BLOCK_PROBABILITY));
    five_for(seat).or(block).or_else(|| {
        let neighbours = |point: Point| AXES.flat_map(move |axis| [-1, 1].map(|step| point.along(axis, step)));
        let is_stone = |point| Seat::BOTH.into_iter().any(|owner| grid.has_stone(point, owner));
        points.retain(|&point| neighbours(point).any(is_stone));
        let line_score = |point| grid.shapes(point, seat).each().map(|shape| (shape as u32).pow(3)).iter().sum::<u32>();
        points.sort_by_key(|&point| Reverse(line_score(point)));
        points.truncate(EASY_CHOICES);
        points.choose(random).copied()
    })
}
