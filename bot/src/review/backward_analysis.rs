//! A search can see a win several moves after the one that allowed it. This goes back to find that move.

use boardwire_games::{Move, Position, Seat, Turn};

use super::evaluator::{Evaluator, as_seen_by};
use super::{BLUNDER, Fault, MISTAKE, TurnReview};

/// A chance below this is a lost game.
const LOST: f32 = 0.03;
/// How many of the game's later moves are tried as alternatives, since the points that mattered are among them.
const LATER_MOVES_TRIED: usize = 5;

/// A turn whose review may yet change.
#[derive(Clone, Debug)]
pub(super) struct PendingTurn {
    pub start: Position,
    pub played: Turn,
    /// Whether an opening rule's step played it.
    pub is_in_opening: bool,
    /// The engine's choice for each seat.
    pub best: Turn,
    pub review: TurnReview,
}

impl PendingTurn {
    fn chance_before(&self, seat: Seat) -> f32 {
        as_seen_by(seat, self.review.chance_before)
    }

    /// Sets the chance after the turn, and adjusts the cost of its faults to match.
    fn revise_chance_after(&mut self, chance: f32) {
        for seat in Seat::BOTH {
            let extra = as_seen_by(seat, self.review.chance_after) - as_seen_by(seat, chance);
            let fault = &mut self.review.faults[seat];
            *fault = fault.and_then(|fault| Fault::costing(fault.cost + extra, fault.better));
        }
        self.review.chance_after = chance;
    }
}

/// If the last of `turns` lowers a seat's chance by no fault of that seat, then the chance was already that low, back
/// to the last move that had a better alternative. `to_come` are the game's later turns.
pub(super) fn explain_swing(turns: &mut [PendingTurn], to_come: &[Turn], evaluator: &mut Evaluator) {
    let Some(last) = turns.last().map(|last| last.review) else { return };
    let loser = if last.chance_after < last.chance_before { Seat::First } else { Seat::Second };
    let mut left = as_seen_by(loser, last.chance_after);
    let played = turns.iter().map(|turn| &turn.played).chain(to_come);
    let moves: Vec<Move> = played.flatten().flatten().copied().take(turns.len() + LATER_MOVES_TRIED).collect();
    let mut least_swing = if left < LOST { MISTAKE } else { BLUNDER };
    for index in (0..turns.len()).rev() {
        let turn = &mut turns[index];
        let expected = turn.chance_before(loser);
        if expected - left < least_swing || turn.review.faults[loser].is_some() {
            return;
        }
        least_swing = MISTAKE;
        if turn.played[loser].is_some()
            && !turn.is_in_opening
            && let Some((better, chance)) = best_alternative(turn, loser, &moves[index + 1..], evaluator)
            && let Some(fault) = Fault::costing(chance - left, better)
        {
            turn.review.faults[loser] = Some(fault);
            left = chance;
        }
        // The chance before the earliest of these turns has already been returned, so it cannot change.
        if index == 0 && turn.review.turn > 0 {
            return;
        }
        turn.review.chance_before = as_seen_by(loser, left);
        if let Some(earlier) = index.checked_sub(1) {
            turns[earlier].revise_chance_after(as_seen_by(loser, left));
        }
    }
}

/// The best move that `seat` did not play, and the chance that it leaves, capped at the chance before the turn.
fn best_alternative(
    turn: &PendingTurn,
    seat: Seat,
    continuation: &[Move],
    evaluator: &mut Evaluator,
) -> Option<(Move, f32)> {
    let expected = turn.chance_before(seat);
    let later_moves =
        continuation.iter().copied().take(LATER_MOVES_TRIED).filter(|&later| Some(later) != turn.best[seat]);
    let mut best = None::<(Move, f32)>;
    for candidate in turn.best[seat].into_iter().chain(later_moves).filter(|&other| Some(other) != turn.played[seat]) {
        let mut position = turn.start.clone();
        if position.play_next(candidate).is_err() {
            continue;
        }
        let mut chance = as_seen_by(seat, evaluator.evaluate_extra(&position).chance).min(expected);
        let is_best = |chance| best.is_none_or(|(_, known)| chance > known);
        // The game's own reply may win here too, and be as hard to find.
        if chance >= LOST
            && is_best(chance)
            && continuation.first().is_some_and(|&reply| position.play_next(reply).is_ok())
        {
            chance = chance.min(as_seen_by(seat, evaluator.evaluate_extra(&position).chance));
        }
        if is_best(chance) {
            best = Some((candidate, chance));
        }
        if expected - chance < MISTAKE {
            break;
        }
    }
    best
}
