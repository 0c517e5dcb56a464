//! Reviews a played game, turn by turn.

mod backward_analysis;
mod evaluator;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use boardwire_games::{Family, Move, Position, Seat, Turn};

use backward_analysis::PendingTurn;
use evaluator::{Evaluation, Evaluator, as_seen_by};

/// The least winning chance that a move must give away to count as each.
const BLUNDER: f32 = 0.3;
const MISTAKE: f32 = 0.15;
/// How many later turns can change a turn's review in gomoku.
const LOOKAHEAD_TURNS: usize = 12;

/// Reviews the turns that led to `position`, first to last.
///
/// The work is done as the iterator advances, so a caller can show progress or stop. It takes about
/// `budget_per_turn` for each turn at most, but not evenly: in gomoku the first step reads a dozen turns ahead.
/// Tic-tac-toe is judged exactly, whatever the budget. The stones of an opening rule are no one's fault, since they
/// are meant to be even and their colours may change hands.
///
/// ```
/// use std::time::Duration;
///
/// use boardwire_bot::{Severity, review};
/// use boardwire_games::{Cell, GameKind, Position, Seat};
///
/// let game = GameKind::TIC_TAC_TOE;
/// let mut position = Position::new(game, game.layout(None, 0)?)?;
/// position.play_next(Cell::new(1, 1).into())?;
/// position.play_next(Cell::new(0, 1).into())?;
/// let last = review(&position, Duration::from_millis(100)).last().ok_or("no turns")?;
/// assert_eq!((last.chance_before, last.chance_after), (0.5, 1.0));
/// assert_eq!(last.faults[Seat::Second].map(|fault| fault.severity), Some(Severity::Blunder));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(position: &Position, budget_per_turn: Duration) -> Review {
    let start = Position::new(position.kind(), position.layout().clone()).expect("the game began on this layout");
    Review {
        position: start.with_passes(),
        opening_stones: position.opening_stones() as u32,
        turns: Vec::from(position.history()).into_iter(),
        ends_in_foul: false,
        evaluator: Evaluator::new(budget_per_turn, position),
        evaluation: None,
        pending: VecDeque::new(),
    }
}

/// The iterator that [`review`] returns. It owns what it needs, so it can move to another thread between turns.
#[derive(Clone, Debug)]
pub struct Review {
    position: Position,
    /// How many of the first turns an opening rule's steps played.
    opening_stones: u32,
    turns: std::vec::IntoIter<Turn>,
    ends_in_foul: bool,
    evaluator: Evaluator,
    /// Of `position`, carried over from the turn before.
    evaluation: Option<Evaluation>,
    /// The turns before `position` that the iterator has not yet returned.
    pending: VecDeque<PendingTurn>,
}

/// The review of one turn. A chance is seat 0's chance of winning, from 0 to 1, with a draw counting half.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurnReview {
    /// The turn's index in [`Position::history`].
    pub turn: u32,
    /// The chance before the turn was played.
    pub chance_before: f32,
    /// The chance after it, which is the next turn's `chance_before`.
    pub chance_after: f32,
    /// By seat: `None` for a sound move, and for a seat that did not move.
    pub faults: [Option<Fault>; 2],
}

/// A move that gave away much of its player's chance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// How bad the move was.
    pub severity: Severity,
    /// What the engine would have played.
    pub better: Move,
    /// How much more of a chance `better` would have left the player, up to 1.
    pub cost: f32,
}

/// How much winning chance a move gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// It cost at least 0.15.
    Mistake,
    /// It cost at least 0.3.
    Blunder,
}

impl Fault {
    fn costing(cost: f32, better: Move) -> Option<Fault> {
        let severity = if cost >= BLUNDER { Severity::Blunder } else { Severity::Mistake };
        (cost >= MISTAKE).then_some(Fault { severity, better, cost: cost.min(1.0) })
    }
}

impl Iterator for Review {
    type Item = TurnReview;

    fn next(&mut self) -> Option<TurnReview> {
        // The other engines give a chance for every move, so a later search adds nothing to compare.
        let lookahead = if self.position.kind().family() == Family::Gomoku { LOOKAHEAD_TURNS } else { 0 };
        while self.pending.len() <= lookahead
            && let Some(pending) = self.review_next()
        {
            let was_played = pending.played != [None; 2];
            self.pending.push_back(pending);
            if lookahead > 0 && was_played {
                backward_analysis::explain_swing(
                    self.pending.make_contiguous(),
                    self.turns.as_slice(),
                    &mut self.evaluator,
                );
            }
        }
        self.pending.pop_front().map(|pending| pending.review)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.pending.len() + self.turns.len() + usize::from(self.ends_in_foul);
        (left, Some(left))
    }
}

impl ExactSizeIterator for Review {}

impl Review {
    /// Adds a last turn, on which black loses a renju game by a forbidden move. No position holds such a move.
    pub fn then_foul(self) -> Review {
        Review { ends_in_foul: true, ..self }
    }

    fn review_next(&mut self) -> Option<PendingTurn> {
        let played = self.turns.next();
        if played.is_none() && !std::mem::take(&mut self.ends_in_foul) {
            return None;
        }
        let start = self.position.clone();
        let is_in_opening = start.turn() < self.opening_stones;
        let before = self.evaluation.take().unwrap_or_else(|| self.evaluator.evaluate_extra(&start));
        let (after, faults) = match played {
            Some(played) => {
                self.position.play(played).ok()?;
                let after = self.evaluator.evaluate_played(&self.position);
                let judged = if is_in_opening { [None; 2] } else { played };
                let faults = Seat::BOTH.map(|seat| self.fault(&start, seat, judged[seat]?, &before, &after));
                (after, faults)
            }
            None => {
                let fault = before.best(Seat::First).and_then(|(better, expected)| Fault::costing(expected, better));
                (Evaluation::decided(Some(Seat::Second)), [fault, None])
            }
        };
        let review =
            TurnReview { turn: start.turn(), chance_before: before.chance, chance_after: after.chance, faults };
        self.evaluation = Some(after);
        let best = Seat::BOTH.map(|seat| Some(before.best(seat)?.0));
        Some(PendingTurn { start, played: played.unwrap_or_default(), is_in_opening, best, review })
    }

    fn fault(
        &mut self,
        start: &Position,
        seat: Seat,
        played: Move,
        before: &Evaluation,
        after: &Evaluation,
    ) -> Option<Fault> {
        let (better, expected) = before.best(seat)?;
        let cost = match before.options[seat].iter().find(|option| option.0 == played) {
            Some((_, left)) => expected - left,
            None => {
                let left = as_seen_by(seat, after.chance);
                Fault::costing(expected - left, better)?;
                // The later search may have found a loss that no move avoids, so search as deep after the better move.
                let mut alternative = start.clone();
                alternative.play_next(better).ok()?;
                as_seen_by(seat, self.evaluator.evaluate_extra(&alternative).chance) - left
            }
        };
        Fault::costing(cost, better)
    }
}
