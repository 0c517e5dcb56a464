//! Random moves that cost next to nothing to find.

use boardwire_games::{Cell, Direction, Move, Position, Seat};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, rng};

/// After this many taken cells the board is so full that listing the free ones is quicker.
const GUESSES: usize = 16;

/// A legal move, if `seat` has one.
pub(super) fn choose(position: &Position, seat: Seat) -> Option<Move> {
    let quick = if position.kind().is_simultaneous() { safe_step(position, seat) } else { free_cell(position, seat) };
    quick.or_else(|| position.legal_moves(seat).choose(&mut rng()).copied())
}

fn free_cell(position: &Position, seat: Seat) -> Option<Move> {
    let (layout, mut random) = (position.layout(), rng());
    let mut guess = || Cell::new(random.random_range(0..layout.rows()), random.random_range(0..layout.cols())).into();
    (0..GUESSES).map(|_| guess()).find(|&cell| position.check(seat, cell).is_ok())
}

fn safe_step(position: &Position, seat: Seat) -> Option<Move> {
    // The other snake is imagined to turn back on itself, where it is in nobody's way.
    let heading = position.history().last().and_then(|turn| turn[seat.other()]?.direction());
    let mut turn = [Some(heading.map_or(Direction::Up, Direction::opposite).into()); 2];
    let mut steps = Direction::ALL.map(Move::from);
    steps.shuffle(&mut rng());
    steps.into_iter().find(|&step| {
        turn[seat] = Some(step);
        position.outcome_after(turn).is_ok_and(|outcome| outcome.is_none_or(|outcome| outcome.winner == Some(seat)))
    })
}
