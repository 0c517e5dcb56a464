//! The snake duel.

mod bitboard;
mod duel;
mod root;
mod search;
mod territory;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use boardwire_games::{Direction, Level, Position, Seat};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::limit::Limit;
use duel::{Duel, SafeMove};

/// How often `easy` keeps straight on when it can, so that it does not just coil up where it starts.
const EASY_STRAIGHT_PROBABILITY: f64 = 0.6;

pub(crate) fn choose(
    position: &Position,
    seat: Seat,
    level: Level,
    limit: Limit,
    random: &mut StdRng,
) -> Option<Direction> {
    let mut duel = Duel::new(position)?;
    let heading = position.history().last().and_then(|turn| turn[seat]?.direction());
    let mut safe_moves: Vec<SafeMove> = duel.safe_moves(seat).collect();
    safe_moves.shuffle(random);
    if level != Level::Easy {
        sort_safest_first(&duel, seat, &mut safe_moves);
    } else if random.random_bool(EASY_STRAIGHT_PROBABILITY) {
        safe_moves.sort_by_key(|safe_move| Some(safe_move.direction) != heading);
    }
    let safe_move = match level {
        Level::Easy | Level::Medium => safe_moves.first().copied(),
        _ => root::best_move(&mut duel, seat, safe_moves, limit),
    };
    // A trapped snake crashes straight ahead rather than into its own neck.
    safe_move.map(|safe_move| safe_move.direction).or(heading)
}

/// The seat's winning chance after each of the four directions, where a draw is half a win. Empty for another game.
pub(crate) fn evaluate(position: &Position, seat: Seat, limit: Limit) -> Vec<(Direction, f32)> {
    Duel::new(position).map(|mut duel| root::chances(&mut duel, seat, limit)).unwrap_or_default()
}

/// The most reachable cells first, and among equals a cell that the other head cannot enter too.
fn sort_safest_first(duel: &Duel, seat: Seat, safe_moves: &mut [SafeMove]) {
    let is_contested =
        |safe_move: &SafeMove| duel.safe_moves(seat.other()).any(|other| other.square == safe_move.square);
    safe_moves
        .sort_by_cached_key(|safe_move| (Reverse(duel.reachable_cells(safe_move.square)), is_contested(safe_move)));
}
