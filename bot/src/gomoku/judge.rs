//! What can be said of a position without trying a move.

use boardwire_games::Seat;

use super::Rule;
use super::grid::Grid;
use super::point::Point;
use super::prospect::{Threat, WEIGHT_SCALE};
use super::weights::STANDOFF;

/// How good a position is for the seat that is to move.
pub(super) type Score = i32;

/// A five on the board. One that is further off scores less, so that a search wins early and loses late.
pub(super) const WIN: Score = 30_000;
/// Beyond any estimate, and short of the latest win.
pub(super) const DECISIVE: Score = WIN - 1_000;
pub(super) const DRAW: Score = 0;
pub(super) const HIGHEST_ESTIMATE: Score = 3_000;
/// A lead of this much multiplies the odds of winning by e.
pub(super) const SCORE_SCALE: f32 = 200.0;
/// The threats that may be in hand in a position that is estimated.
pub(super) const STANDING_THREATS: usize = Threat::Unstoppable as usize;

pub(super) fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / SCORE_SCALE).exp())
}

/// What a position asks of the seat that is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Demand {
    /// It makes five with this many more stones on the board, whatever the opponent does.
    Wins(Score),
    /// It cannot stop a five on the next turn.
    Loses,
    Block(Point),
    /// The opponent is about to make an unstoppable four.
    Defend,
    Free,
}

impl Grid {
    #[inline]
    pub(super) fn demand(&mut self, mover: Seat) -> Demand {
        let (own, other) = (self.tally(mover), self.tally(mover.other()));
        if own.can_make(Threat::Five) {
            return Demand::Wins(1);
        }
        if other.can_make(Threat::Five) {
            let block =
                self.point_making(mover.other(), Threat::Five).filter(|_| other.points_making(Threat::Five) < 2);
            return block.filter(|&point| self.allows(point, mover)).map_or(Demand::Loses, Demand::Block);
        }
        if own.can_make(Threat::Unstoppable) {
            return Demand::Wins(3);
        }
        if other.can_make(Threat::Unstoppable) {
            return Demand::Defend;
        }
        // Only a four can break up a fork. In renju, black's may also run into a forbidden point.
        let forks = own.can_make(Threat::FourThree) || own.can_make(Threat::DoubleThree);
        let is_restricted = self.rule() == Rule::Renju && mover == Seat::First;
        if forks && !is_restricted && other.fours().next().is_none() { Demand::Wins(5) } else { Demand::Free }
    }

    /// `threat` must be a kind of four, or a five.
    pub(super) fn point_making(&self, seat: Seat, threat: Threat) -> Option<Point> {
        self.tally(seat).fours().find(|&point| self.prospect(point, seat).threat == threat)
    }

    /// Meant for a position whose demand is [`Demand::Free`].
    pub(super) fn estimate(&self, mover: Seat) -> Score {
        let points = self.tally(mover).moving - self.tally(mover.other()).waiting;
        ((points + i32::from(STANDOFF[self.standoff(mover)])) / WEIGHT_SCALE).clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE)
    }

    /// The strongest threat that each seat has in hand, as one index.
    pub(super) fn standoff(&self, mover: Seat) -> usize {
        let strongest = |seat| {
            let threats = [Threat::Four, Threat::LinkedFour, Threat::DoubleThree, Threat::FourThree];
            threats
                .into_iter()
                .fold(0, |most, threat| if self.tally(seat).can_make(threat) { threat as usize } else { most })
        };
        strongest(mover) * STANDING_THREATS + strongest(mover.other())
    }
}
