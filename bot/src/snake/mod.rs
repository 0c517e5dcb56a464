//! The snake duel.

mod cell_set;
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
use duel::{Duel, Exit};

/// How often `easy` keeps straight on when it can, so that it does not just coil up where it starts.
const EASY_STEADINESS: f64 = 0.6;

pub(crate) fn choose(
    position: &Position,
    seat: Seat,
    level: Level,
    limit: Limit,
    random: &mut StdRng,
) -> Option<Direction> {
    let mut duel = Duel::new(position)?;
    let heading = position.history().last().and_then(|turn| turn[seat]?.direction());
    let mut exits: Vec<Exit> = duel.exits(seat).collect();
    exits.shuffle(random);
    if level != Level::Easy {
        sort_safest_first(&duel, seat, &mut exits);
    } else if random.random_bool(EASY_STEADINESS) {
        exits.sort_by_key(|exit| Some(exit.direction) != heading);
    }
    let exit = match level {
        Level::Easy | Level::Medium => exits.first().copied(),
        _ => root::best_exit(&mut duel, seat, exits, limit),
    };
    // A trapped snake crashes straight ahead rather than into its own neck.
    exit.map(|exit| exit.direction).or(heading)
}

/// The seat's winning chance after each of the four directions, where a draw is half a win. Empty for another game.
pub(crate) fn evaluate(position: &Position, seat: Seat, limit: Limit) -> Vec<(Direction, f32)> {
    Duel::new(position).map(|mut duel| root::chances(&mut duel, seat, limit)).unwrap_or_default()
}

/// The most room first, and among equals an exit that the other head cannot take too.
fn sort_safest_first(duel: &Duel, seat: Seat, exits: &mut [Exit]) {
    let is_contested = |exit: &Exit| duel.exits(seat.other()).any(|other| other.spot == exit.spot);
    exits.sort_by_cached_key(|exit| (Reverse(duel.room_beyond(exit.spot)), is_contested(exit)));
}
