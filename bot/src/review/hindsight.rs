//! A search can see a win several moves after the one that allowed it. This goes back to find that move.

use boardwire_games::{Move, Position, Seat, Turn};

use super::appraisal::{Appraiser, as_seen_by};
use super::{BLUNDER, Fault, MISTAKE, TurnReview};

/// A chance below this is a lost game.
const LOST: f32 = 0.03;
/// How many of the game's following moves are tried as ways out, since the points that mattered are among them.
const MOVES_BORROWED: usize = 5;

/// A turn whose verdict may yet change.
#[derive(Clone, Debug)]
pub(super) struct Judged {
    pub start: Position,
    pub played: Turn,
    /// The engine's choice for each seat.
    pub best: Turn,
    pub verdict: TurnReview,
}

impl Judged {
    fn chance_before(&self, seat: Seat) -> f32 {
        as_seen_by(seat, self.verdict.chance_before)
    }

    /// A fault costs more, or less, if the move turns out to have left another chance.
    fn revise_chance_after(&mut self, chance: f32) {
        for seat in Seat::BOTH {
            let extra = as_seen_by(seat, self.verdict.chance_after) - as_seen_by(seat, chance);
            let fault = &mut self.verdict.faults[seat];
            *fault = fault.and_then(|fault| Fault::costing(fault.cost + extra, fault.better));
        }
        self.verdict.chance_after = chance;
    }
}

/// If the last of `turns` lowers a seat's chance by no fault of that seat, then the chance was already that low, back
/// to the last move that had a better alternative. `to_come` are the game's later turns.
pub(super) fn explain_swing(turns: &mut [Judged], to_come: &[Turn], appraiser: &mut Appraiser) {
    let Some(last) = turns.last().map(|last| last.verdict) else { return };
    let loser = if last.chance_after < last.chance_before { Seat::First } else { Seat::Second };
    let mut left = as_seen_by(loser, last.chance_after);
    let played = turns.iter().map(|turn| &turn.played).chain(to_come);
    let moves: Vec<Move> = played.flatten().flatten().copied().take(turns.len() + MOVES_BORROWED).collect();
    let mut least_swing = if left < LOST { MISTAKE } else { BLUNDER };
    for index in (0..turns.len()).rev() {
        let turn = &mut turns[index];
        let hoped = turn.chance_before(loser);
        if hoped - left < least_swing || turn.verdict.faults[loser].is_some() {
            return;
        }
        least_swing = MISTAKE;
        if turn.played[loser].is_some()
            && let Some((better, chance)) = best_escape(turn, loser, &moves[index + 1..], appraiser)
            && let Some(fault) = Fault::costing(chance - left, better)
        {
            turn.verdict.faults[loser] = Some(fault);
            left = chance;
        }
        // The chance before the earliest of these turns has already been told.
        if index == 0 && turn.verdict.turn > 0 {
            return;
        }
        turn.verdict.chance_before = as_seen_by(loser, left);
        if let Some(earlier) = index.checked_sub(1) {
            turns[earlier].revise_chance_after(as_seen_by(loser, left));
        }
    }
}

/// The best move that `seat` did not play, and the chance that it leaves, which is no more than was hoped for.
fn best_escape(turn: &Judged, seat: Seat, sequel: &[Move], appraiser: &mut Appraiser) -> Option<(Move, f32)> {
    let hoped = turn.chance_before(seat);
    let borrowed = sequel.iter().copied().take(MOVES_BORROWED).filter(|&later| Some(later) != turn.best[seat]);
    let mut best = None::<(Move, f32)>;
    for candidate in turn.best[seat].into_iter().chain(borrowed).filter(|&other| Some(other) != turn.played[seat]) {
        let mut position = turn.start.clone();
        if position.play_next(candidate).is_err() {
            continue;
        }
        let mut chance = as_seen_by(seat, appraiser.second_look(&position).chance).min(hoped);
        let is_best = |chance| best.is_none_or(|(_, known)| chance > known);
        // The game's own reply may win here too, and be as hard to find.
        if chance >= LOST && is_best(chance) && sequel.first().is_some_and(|&reply| position.play_next(reply).is_ok()) {
            chance = chance.min(as_seen_by(seat, appraiser.second_look(&position).chance));
        }
        if is_best(chance) {
            best = Some((candidate, chance));
        }
        if hoped - chance < MISTAKE {
            break;
        }
    }
    best
}
