//! Static evaluation, and the threats that decide a position or force a reply.

use boardwire_games::Seat;

use super::Rule;
use super::grid::Grid;
use super::pattern::Threat;
use super::point::Point;

/// How good a position is for the seat that is to move.
pub(super) type Score = i32;

/// A five on the board. One that is further off scores less, so that a search wins early and loses late.
pub(super) const WIN: Score = 30_000;
/// Above any static evaluation, and below the score of the slowest win.
pub(super) const DECISIVE: Score = WIN - 1_000;
pub(super) const DRAW: Score = 0;
pub(super) const MAX_STATIC_EVAL: Score = 3_000;
/// A lead of this much multiplies the odds of winning by e.
pub(super) const SCORE_SCALE: f32 = 200.0;

pub(super) fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / SCORE_SCALE).exp())
}

/// What the threats on the board mean for the seat that is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ThreatStatus {
    /// It makes five with this many more stones on the board, whatever the opponent does.
    Wins(Score),
    /// It cannot stop a five on the next turn.
    Loses,
    /// It must play here to stop a five.
    Block(Point),
    /// The opponent is about to make an unstoppable four.
    Defend,
    /// No threat forces its move.
    Quiet,
}

impl Grid {
    #[inline]
    pub(super) fn threat_status(&mut self, mover: Seat) -> ThreatStatus {
        let (own, other) = (self.totals(mover), self.totals(mover.other()));
        if own.can_make(Threat::Five) {
            return ThreatStatus::Wins(1);
        }
        if other.can_make(Threat::Five) {
            let block =
                self.point_making(mover.other(), Threat::Five).filter(|_| other.points_making(Threat::Five) < 2);
            return block.filter(|&point| self.allows(point, mover)).map_or(ThreatStatus::Loses, ThreatStatus::Block);
        }
        if own.can_make(Threat::Unstoppable) {
            return ThreatStatus::Wins(3);
        }
        if other.can_make(Threat::Unstoppable) {
            return ThreatStatus::Defend;
        }
        // Only a four can break up a fork. In renju, black's may also run into a forbidden point.
        let forks = own.can_make(Threat::FourThree) || own.can_make(Threat::DoubleThree);
        let is_restricted = self.rule() == Rule::Renju && mover == Seat::First;
        if forks && !is_restricted && other.fours().next().is_none() {
            ThreatStatus::Wins(5)
        } else {
            ThreatStatus::Quiet
        }
    }

    /// `threat` must be a kind of four, or a five.
    pub(super) fn point_making(&self, seat: Seat, threat: Threat) -> Option<Point> {
        self.totals(seat).fours().find(|&point| self.pattern(point, seat).threat == threat)
    }

    /// Meant only for a position in which neither seat can make five.
    pub(super) fn static_eval(&mut self, mover: Seat) -> Score {
        let log_odds = self.accumulator.value(&self.placements, mover);
        ((log_odds * SCORE_SCALE) as Score).clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL)
    }
}
