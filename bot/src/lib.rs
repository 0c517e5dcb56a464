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

use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Family, GameKind, Level, Move, Position, Seat, View};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

pub use gomocup::run_gomocup;
#[cfg(any(test, feature = "tuning"))]
#[doc(hidden)]
pub use gomoku::tuning;
pub use gomoku::{Analysis, ForcedWin};
use limit::Limit;
pub use review::{Fault, Review, Severity, TurnReview, review};
pub use time_management::think_time;

/// Chooses a legal move for `seat`, or `None` if the position does not await a move from it.
///
/// This blocks for up to `budget`, so call it off any async runtime. With no time to search, `hard` plays the move that
/// looks best, or in a game file any move. `seed` decides among equal moves, and one seed may serve a whole game.
pub fn choose_move(position: &Position, seat: Seat, level: Level, budget: Duration, seed: u64) -> Option<Move> {
    choose_within(position, seat, level, Limit::time(budget), seed)
}

/// Chooses a legal step of an opening rule for the seat that is awaited, or `None` if no step is.
///
/// The stones that it places before a choice of colours are as even as it can find, and it takes the better colour.
/// `budget` and `seed` are as in [`choose_move`].
///
/// ```
/// use std::time::Duration;
///
/// use boardwire_games::{GameKind, Level, OpeningRule, Position};
///
/// let game = GameKind::GOMOKU;
/// let mut position = Position::new(game, game.layout(None, 0)?)?.with_opening_rule(OpeningRule::Swap2)?;
/// while let Some((choice, cells)) = boardwire_bot::choose_step(&position, Level::Hard, Duration::from_millis(10), 7) {
///     position.play_step(choice, &cells)?;
/// }
/// assert!(!position.is_in_opening());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn choose_step(position: &Position, level: Level, budget: Duration, seed: u64) -> Option<(Choice, Vec<Cell>)> {
    choose_step_within(position, level, Limit::time(budget), seed)
}

/// Finds the best few moves and any forced win, in about `budget`. `None` unless the game is of the gomoku family and
/// past any opening rule's steps.
///
/// ```
/// use std::time::Duration;
///
/// use boardwire_games::{Seat, import};
///
/// let open_three = import::game(b"h8a1i8a3j8a5", &import::Options::default())?.position;
/// let analysis = boardwire_bot::analyse(&open_three, Duration::from_millis(100)).ok_or("not gomoku")?;
/// assert_eq!(analysis.forced_win.map(|win| (win.seat, win.moves.len())), Some((Seat::First, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyse(position: &Position, budget: Duration) -> Option<Analysis> {
    let is_suitable = position.kind().family() == Family::Gomoku && !position.is_in_opening();
    is_suitable.then(|| gomoku::analyse(position, Limit::time(budget)))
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

fn choose_step_within(position: &Position, level: Level, limit: Limit, seed: u64) -> Option<(Choice, Vec<Cell>)> {
    if !position.is_in_opening() {
        return None;
    }
    let input = gomoku::SearchInput::new(position, Seat::BOTH[position.turn() as usize % 2]);
    let random = &mut StdRng::seed_from_u64(seed ^ (position.opening_steps().len() as u64).rotate_right(8));
    gomoku::choose_step(&input, &position.step_options(), level, &mut gomoku::table_for(&limit), limit, random)
}

fn choose_within(position: &Position, seat: Seat, level: Level, limit: Limit, seed: u64) -> Option<Move> {
    if !position.awaits(seat) || position.is_in_opening() {
        return None;
    }
    let decision = u64::from(position.turn()) * 2 + seat.index() as u64;
    let random = &mut StdRng::seed_from_u64(seed ^ decision.rotate_right(16));
    let chosen = match position.kind().family() {
        Family::TicTacToe => tictactoe::candidates(position, seat, level).choose(random).copied().map(Move::Place),
        Family::Gomoku => gomoku::choose(position, seat, level, limit, random),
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
