//! A played game, judged turn by turn.

use std::time::Duration;

use boardwire_games::{Family, Move, Position, Seat, Turn};

use crate::limit::Limit;
use crate::{gomoku, snake, tictactoe};

const EVEN: f32 = 0.5;
/// The least winning chance that a move must give away to count as each.
const SEVERITIES: [(Severity, f32); 2] = [(Severity::Blunder, 0.3), (Severity::Mistake, 0.15)];

/// Reviews the turns that led to `position`, first to last.
///
/// The work is done as the iterator advances, so a caller can show progress or stop. Each step blocks for up to
/// `budget_per_turn`. Tic-tac-toe is judged exactly, whatever the budget.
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
    Review::new(position, Effort::Time(budget_per_turn))
}

/// The iterator that [`review`] returns. It owns what it needs, so it can move to another thread between turns.
#[derive(Clone, Debug)]
pub struct Review {
    position: Position,
    turns: std::vec::IntoIter<Turn>,
    effort: Effort,
    /// Of `position`, carried over from the turn before.
    appraisal: Option<Appraisal>,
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

impl Iterator for Review {
    type Item = TurnReview;

    fn next(&mut self) -> Option<TurnReview> {
        let played = self.turns.next()?;
        let start = self.position.clone();
        self.position.play(played).ok()?;
        let before = self.appraisal.take().unwrap_or_else(|| self.appraise(&start));
        let after = self.appraise(&self.position);
        let faults = Seat::BOTH.map(|seat| self.fault(&start, seat, played[seat]?, &before, &after));
        let verdict =
            TurnReview { turn: start.turn(), chance_before: before.chance, chance_after: after.chance, faults };
        self.appraisal = Some(after);
        Some(verdict)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.turns.size_hint()
    }
}

impl ExactSizeIterator for Review {}

impl Review {
    fn new(end: &Position, effort: Effort) -> Review {
        let start = Position::new(end.kind(), end.layout().clone()).expect("the game was started on this layout");
        Review { position: start, turns: Vec::from(end.history()).into_iter(), effort, appraisal: None }
    }

    fn fault(
        &self,
        start: &Position,
        seat: Seat,
        played: Move,
        before: &Appraisal,
        after: &Appraisal,
    ) -> Option<Fault> {
        let options = &before.options[seat];
        let (better, hoped) = options.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let cost = match options.iter().find(|option| option.0 == played) {
            Some((_, left)) => hoped - left,
            None => {
                let left = as_seen_by(seat, after.chance);
                severity(hoped - left)?;
                // The later search may have seen what spoils every move, so look as far beyond the better one.
                let mut alternative = start.clone();
                alternative.play_next(better).ok()?;
                as_seen_by(seat, self.appraise(&alternative).chance) - left
            }
        };
        Some(Fault { severity: severity(cost)?, better, cost })
    }

    fn appraise(&self, position: &Position) -> Appraisal {
        if let Some(outcome) = position.outcome() {
            let chance = outcome.winner.map_or(EVEN, |winner| as_seen_by(winner, 1.0));
            return Appraisal { chance, options: Default::default() };
        }
        let options = Seat::BOTH.map(|seat| self.options(position, seat));
        let best_of = |seat: Seat| options[seat].iter().map(|option| option.1).reduce(f32::max);
        let chance = match Seat::BOTH.map(|seat| Some(as_seen_by(seat, best_of(seat)?))) {
            [Some(first), Some(second)] => first.midpoint(second),
            [first, second] => first.or(second).unwrap_or(EVEN),
        };
        Appraisal { chance, options }
    }

    fn options(&self, position: &Position, seat: Seat) -> Vec<(Move, f32)> {
        fn as_moves(options: impl IntoIterator<Item = (impl Into<Move>, f32)>) -> Vec<(Move, f32)> {
            options.into_iter().map(|(option, chance)| (option.into(), chance)).collect()
        }

        if !position.awaits(seat) {
            return Vec::new();
        }
        // A turn takes two searches at most: one for each snake, or one and its check. The first has one more appraisal.
        let limit = self.effort.share(if self.position.turn() > 1 { 2 } else { 4 });
        match position.kind().family() {
            Family::TicTacToe => as_moves(tictactoe::evaluate(position, seat)),
            Family::Gomoku => as_moves(gomoku::evaluate(position, seat, limit)),
            Family::Snake => as_moves(snake::evaluate(position, seat, limit)),
            _ => Vec::new(),
        }
    }
}

/// What an engine makes of a position.
#[derive(Clone, Debug)]
struct Appraisal {
    /// Seat 0's.
    chance: f32,
    /// Some of each seat's moves, the best among them, with that seat's chance after each.
    options: [Vec<(Move, f32)>; 2],
}

#[derive(Clone, Copy, Debug)]
enum Effort {
    Time(Duration),
}

impl Effort {
    fn share(self, searches: u32) -> Limit {
        match self {
            Effort::Time(budget) => Limit::time(budget / searches),
        }
    }
}

/// Turns seat 0's chance into `seat`'s, or back.
fn as_seen_by(seat: Seat, chance: f32) -> f32 {
    if seat == Seat::First { chance } else { 1.0 - chance }
}

fn severity(cost: f32) -> Option<Severity> {
    SEVERITIES.into_iter().find(|&(_, least)| cost >= least).map(|(severity, _)| severity)
}
