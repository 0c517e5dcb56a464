//! The engines that play Boardwire's games: a position and a budget in, a move out.
//!
//! ```
//! use boardwire_bot::{choose_move, think_time};
//! use boardwire_games::{GameKind, Level, Position, Seat};
//!
//! let game = GameKind::TIC_TAC_TOE;
//! let mut position = Position::new(game, game.layout(None, 0)?)?;
//! let budget = think_time(game.default_clock(), 30_000);
//! let chosen = choose_move(&position, Seat::First, Level::Hard, budget, 7).ok_or("not our turn")?;
//! position.play_next(chosen)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod gomocup;
mod gomoku;
#[cfg(test)]
mod level_matches;
mod limit;
mod mcts;
mod review;
mod snake;
mod tictactoe;
mod time_management;

use std::time::Duration;

use boardwire_games::{Family, GameKind, Level, Move, Position, Seat, View};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

pub use gomocup::run_gomocup;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use gomoku::tuning;
use limit::Limit;
pub use review::{Fault, Review, Severity, TurnReview, review};
pub use time_management::think_time;

/// Chooses a legal move for `seat`, or `None` if the position does not await it.
///
/// This blocks for up to `budget`, so call it off any async runtime. With no time to search, `hard` falls back on
/// what `medium` sees, or in a game file on any move. `seed` decides among equal moves, and one seed may serve a whole game.
pub fn choose_move(position: &Position, seat: Seat, level: Level, budget: Duration, seed: u64) -> Option<Move> {
    choose_within(position, seat, level, Limit::time(budget), seed)
}

/// Chooses one of `legal_moves` in a game file, from only what a server tells `seat`. `None` if there are none.
///
/// Otherwise it is like [`choose_move`], which in a game file also uses no more than this. A level that the game does
/// not [offer](GameKind::levels) plays at random, and so does any level if the file's code fails.
pub fn choose_from_view(
    kind: GameKind,
    view: &View,
    legal_moves: &[Move],
    seat: Seat,
    level: Level,
    budget: Duration,
    seed: u64,
) -> Option<Move> {
    mcts::choose(kind, view, legal_moves, seat, level, Limit::time(budget), &mut StdRng::seed_from_u64(seed))
}

fn choose_within(position: &Position, seat: Seat, level: Level, limit: Limit, seed: u64) -> Option<Move> {
    if !position.awaits(seat) {
        return None;
    }
    let decision = u64::from(position.turn()) * 2 + seat.index() as u64;
    let random = &mut StdRng::seed_from_u64(seed ^ decision.rotate_right(16));
    let chosen = match position.kind().family() {
        Family::TicTacToe => tictactoe::candidates(position, seat, level).choose(random).copied().map(Move::Place),
        Family::Gomoku => gomoku::choose(position, seat, level, limit, random).map(Move::Place),
        Family::Snake => snake::choose(position, seat, level, limit, random).map(Move::Go),
        Family::File => {
            let (view, legal_moves) = (position.view(Some(seat))?, position.legal_moves(seat));
            mcts::choose(position.kind(), view, &legal_moves, seat, level, limit, random)
        }
        _ => None,
    };
    // A game with no engine of its own still gets a player.
    chosen.or_else(|| position.legal_moves(seat).choose(random).copied())
}
