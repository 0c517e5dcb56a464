//! A played game, judged turn by turn.

mod appraisal;
mod hindsight;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use boardwire_games::{Family, Move, Position, Seat, Turn};

use appraisal::{Appraisal, Appraiser, as_seen_by};
use hindsight::Judged;

/// The least winning chance that a move must give away to count as each.
const BLUNDER: f32 = 0.3;
const MISTAKE: f32 = 0.15;
/// How many later turns can change a verdict in gomoku.
const HINDSIGHT: usize = 12;

/// Reviews the turns that led to `position`, first to last.
///
/// The work is done as the iterator advances, so a caller can show progress or stop. It takes about
/// `budget_per_turn` for each turn at most, but not evenly: in gomoku the first step reads a dozen turns ahead.
/// Tic-tac-toe is judged exactly, whatever the budget.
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
    Review {
        position: Position::new(position.kind(), position.layout().clone()).expect("the game began on this layout"),
        turns: Vec::from(position.history()).into_iter(),
        ends_in_foul: false,
        appraiser: Appraiser::new(budget_per_turn, position),
        appraisal: None,
        judged: VecDeque::new(),
    }
}

/// The iterator that [`review`] returns. It owns what it needs, so it can move to another thread between turns.
#[derive(Clone, Debug)]
pub struct Review {
    position: Position,
    turns: std::vec::IntoIter<Turn>,
    ends_in_foul: bool,
    appraiser: Appraiser,
    /// Of `position`, carried over from the turn before.
    appraisal: Option<Appraisal>,
    /// The turns before `position` that have not been given out.
    judged: VecDeque<Judged>,
}

/// The verdict on one turn. A chance is seat 0's, from 0 to 1, with a draw counting half.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurnReview {
    /// The turn's index in [`Position::history`].
    pub turn: u32,
    pub chance_before: f32,
    /// The next turn's `chance_before`.
    pub chance_after: f32,
    /// By seat: `None` for a sound move, and for a seat that did not move.
    pub faults: [Option<Fault>; 2],
}

/// A move that gave away much of its player's chance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    pub severity: Severity,
    /// What the engine would have played.
    pub better: Move,
    /// How much more of a chance `better` would have left the player, up to 1.
    pub cost: f32,
}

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
        let hindsight = if self.position.kind().family() == Family::Gomoku { HINDSIGHT } else { 0 };
        while self.judged.len() <= hindsight
            && let Some(judged) = self.judge_next()
        {
            let was_played = judged.played != [None; 2];
            self.judged.push_back(judged);
            if hindsight > 0 && was_played {
                hindsight::explain_swing(self.judged.make_contiguous(), self.turns.as_slice(), &mut self.appraiser);
            }
        }
        self.judged.pop_front().map(|judged| judged.verdict)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.judged.len() + self.turns.len() + usize::from(self.ends_in_foul);
        (left, Some(left))
    }
}

impl ExactSizeIterator for Review {}

impl Review {
    /// Adds a last turn, on which black loses a renju game by a forbidden move. No position holds such a move.
    pub fn then_foul(self) -> Review {
        Review { ends_in_foul: true, ..self }
    }

    fn judge_next(&mut self) -> Option<Judged> {
        let played = self.turns.next();
        if played.is_none() && !std::mem::take(&mut self.ends_in_foul) {
            return None;
        }
        let start = self.position.clone();
        let before = self.appraisal.take().unwrap_or_else(|| self.appraiser.second_look(&start));
        let (after, faults) = match played {
            Some(played) => {
                self.position.play(played).ok()?;
                let after = self.appraiser.first_look(&self.position);
                let faults = Seat::BOTH.map(|seat| self.fault(&start, seat, played[seat]?, &before, &after));
                (after, faults)
            }
            None => {
                let fault = before.best(Seat::First).and_then(|(better, hoped)| Fault::costing(hoped, better));
                (Appraisal::decided(Some(Seat::Second)), [fault, None])
            }
        };
        let verdict =
            TurnReview { turn: start.turn(), chance_before: before.chance, chance_after: after.chance, faults };
        self.appraisal = Some(after);
        let best = Seat::BOTH.map(|seat| Some(before.best(seat)?.0));
        Some(Judged { start, played: played.unwrap_or_default(), best, verdict })
    }

    fn fault(
        &mut self,
        start: &Position,
        seat: Seat,
        played: Move,
        before: &Appraisal,
        after: &Appraisal,
    ) -> Option<Fault> {
        let (better, hoped) = before.best(seat)?;
        let cost = match before.options[seat].iter().find(|option| option.0 == played) {
            Some((_, left)) => hoped - left,
            None => {
                let left = as_seen_by(seat, after.chance);
                Fault::costing(hoped - left, better)?;
                // The later search may have seen what spoils every move, so look as far beyond the better one.
                let mut alternative = start.clone();
                alternative.play_next(better).ok()?;
                as_seen_by(seat, self.appraiser.second_look(&alternative).chance) - left
            }
        };
        Fault::costing(cost, better)
    }
}
