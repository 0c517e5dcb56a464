//! Evaluates positions with the engines, within a whole review's time.

use std::time::{Duration, Instant};

use boardwire_games::{Family, Move, Position, Seat};

use crate::limit::Limit;
use crate::{gomoku, snake, tictactoe};

const EVEN: f32 = 0.5;
/// An extra search gets at most one part in this many of the spare time, so that there is always some left.
const SPARE_PARTS: u32 = 6;

#[derive(Clone, Debug)]
pub(super) struct Evaluation {
    /// Seat 0's chance of winning.
    pub chance: f32,
    /// Some of each seat's moves, the best among them, with that seat's chance after each.
    pub options: [Vec<(Move, f32)>; 2],
}

impl Evaluation {
    pub(super) fn decided(winner: Option<Seat>) -> Evaluation {
        Evaluation { chance: winner.map_or(EVEN, |winner| as_seen_by(winner, 1.0)), options: Default::default() }
    }

    pub(super) fn best(&self, seat: Seat) -> Option<(Move, f32)> {
        self.options[seat].iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// Shares out the time. The position after each turn gets half a turn's, and extra searches get what is left.
#[derive(Clone, Debug)]
pub(super) struct Evaluator {
    per_turn: Duration,
    spare: Duration,
}

impl Evaluator {
    pub(super) fn new(per_turn: Duration, end: &Position) -> Evaluator {
        let spare = if end.kind().is_simultaneous() { per_turn } else { (per_turn / 2).saturating_mul(end.turn()) };
        Evaluator { per_turn, spare }
    }

    /// For the position after each turn.
    pub(super) fn evaluate_played(&mut self, position: &Position) -> Evaluation {
        let (began, time) = (Instant::now(), self.per_turn / 2);
        let evaluation = evaluate(position, time);
        self.spare = self.spare.saturating_add(time.saturating_sub(began.elapsed()));
        evaluation
    }

    pub(super) fn evaluate_extra(&mut self, position: &Position) -> Evaluation {
        let began = Instant::now();
        let evaluation = evaluate(position, (self.per_turn / 2).min(self.spare / SPARE_PARTS));
        self.spare = self.spare.saturating_sub(began.elapsed());
        evaluation
    }
}

fn evaluate(position: &Position, time_per_seat: Duration) -> Evaluation {
    if let Some(outcome) = position.outcome() {
        return Evaluation::decided(outcome.winner);
    }
    let options = Seat::BOTH.map(|seat| options(position, seat, Limit::time(time_per_seat)));
    let best_of = |seat: Seat| options[seat].iter().map(|option| option.1).reduce(f32::max);
    let chance = match Seat::BOTH.map(|seat| Some(as_seen_by(seat, best_of(seat)?))) {
        [Some(first), Some(second)] => first.midpoint(second),
        [first, second] => first.or(second).unwrap_or(EVEN),
    };
    Evaluation { chance, options }
}

fn options(position: &Position, seat: Seat, limit: Limit) -> Vec<(Move, f32)> {
    fn as_moves(options: impl IntoIterator<Item = (impl Into<Move>, f32)>) -> Vec<(Move, f32)> {
        options.into_iter().map(|(option, chance)| (option.into(), chance)).collect()
    }

    match position.kind().family() {
        _ if !position.awaits(seat) => Vec::new(),
        Family::TicTacToe => as_moves(tictactoe::evaluate(position, seat)),
        Family::Gomoku => as_moves(gomoku::evaluate(position, seat, limit)),
        Family::Snake => as_moves(snake::evaluate(position, seat, limit)),
        _ => Vec::new(),
    }
}

/// Turns seat 0's chance into `seat`'s, or back.
pub(super) fn as_seen_by(seat: Seat, chance: f32) -> f32 {
    if seat == Seat::First { chance } else { 1.0 - chance }
}
