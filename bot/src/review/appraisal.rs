//! What the engines make of a position, within a whole review's time.

use std::time::{Duration, Instant};

use boardwire_games::{Family, Move, Position, Seat};

use crate::limit::Limit;
use crate::{gomoku, snake, tictactoe};

const EVEN: f32 = 0.5;
/// A second look gets at most one part in this many of the spare time, so that there is always some left.
const SPARE_PARTS: u32 = 6;

#[derive(Clone, Debug)]
pub(super) struct Appraisal {
    /// Seat 0's.
    pub chance: f32,
    /// Some of each seat's moves, the best among them, with that seat's chance after each.
    pub options: [Vec<(Move, f32)>; 2],
}

impl Appraisal {
    pub(super) fn decided(winner: Option<Seat>) -> Appraisal {
        Appraisal { chance: winner.map_or(EVEN, |winner| as_seen_by(winner, 1.0)), options: Default::default() }
    }

    pub(super) fn best(&self, seat: Seat) -> Option<(Move, f32)> {
        self.options[seat].iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// Shares out the time. Each search of a position of the game gets half a turn's, and second looks get what is left.
#[derive(Clone, Debug)]
pub(super) struct Appraiser {
    per_turn: Duration,
    spare: Duration,
}

impl Appraiser {
    pub(super) fn new(per_turn: Duration, end: &Position) -> Appraiser {
        let spare = if end.kind().is_simultaneous() { per_turn } else { (per_turn / 2).saturating_mul(end.turn()) };
        Appraiser { per_turn, spare }
    }

    /// For the position after each turn.
    pub(super) fn first_look(&mut self, position: &Position) -> Appraisal {
        let (began, time) = (Instant::now(), self.per_turn / 2);
        let appraisal = appraise(position, time);
        self.spare = self.spare.saturating_add(time.saturating_sub(began.elapsed()));
        appraisal
    }

    pub(super) fn second_look(&mut self, position: &Position) -> Appraisal {
        let began = Instant::now();
        let appraisal = appraise(position, (self.per_turn / 2).min(self.spare / SPARE_PARTS));
        self.spare = self.spare.saturating_sub(began.elapsed());
        appraisal
    }
}

fn appraise(position: &Position, time_per_seat: Duration) -> Appraisal {
    if let Some(outcome) = position.outcome() {
        return Appraisal::decided(outcome.winner);
    }
    let options = Seat::BOTH.map(|seat| options(position, seat, Limit::time(time_per_seat)));
    let best_of = |seat: Seat| options[seat].iter().map(|option| option.1).reduce(f32::max);
    let chance = match Seat::BOTH.map(|seat| Some(as_seen_by(seat, best_of(seat)?))) {
        [Some(first), Some(second)] => first.midpoint(second),
        [first, second] => first.or(second).unwrap_or(EVEN),
    };
    Appraisal { chance, options }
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
