//! The rate of one connection's messages. Playing is free however fast it goes, and anything else is not.

use boardwire_protocol::{Error, Request};

use crate::limits::{Bucket, Rate};
use crate::refusal::too_often;
use crate::time::Timestamp;

/// Two moves, the fewest in a game that counts, then pay for leaving it and seeking the next.
const EARNED_PER_MOVE: u32 = 2;
const MOST_EARNED: u32 = 128;
const REFUSALS_PER_PAUSE: u32 = 32;

#[derive(Clone, Copy)]
pub(super) enum Cost {
    /// Nothing, unless it is refused.
    Move,
    /// What it takes to get from one game to the next, which moves can pay for.
    BetweenGames,
    Full,
}

impl Cost {
    pub(super) fn of(request: &Request) -> Cost {
        use Request::*;
        match request {
            Move(_) => Cost::Move,
            Queue(_) | Unqueue | Create(_) | Join(_) | Offer(_) | Resign(_) | Leave(_) => Cost::BetweenGames,
            _ => Cost::Full,
        }
    }
}

#[derive(Default)]
pub(super) struct Budget {
    bucket: Bucket,
    earned: u32,
    refusals: u32,
}

impl Budget {
    /// `mistakes` is how many requests have been answered with an error since the last call.
    pub(super) fn spend(&mut self, cost: Cost, mistakes: u32, rate: Rate, now: Timestamp) -> Result<(), Error> {
        if mistakes > 0 {
            self.bucket.charge(mistakes, rate, now);
            self.earned = self.earned.saturating_sub(mistakes.saturating_mul(EARNED_PER_MOVE));
        }
        let spent = match cost {
            // Only mistakes can overdraw the bucket, so no amount of chatter costs a player a move.
            Cost::Move => self.bucket.check_overdraft(rate, now).map(|()| {
                self.earned = MOST_EARNED.min(self.earned + EARNED_PER_MOVE);
            }),
            Cost::BetweenGames if self.earned > 0 => {
                self.earned -= 1;
                Ok(())
            }
            _ => self.bucket.check(rate, now).map(|()| self.bucket.charge(1, rate, now)),
        };
        spent.map_err(|wait_ms| {
            self.refusals += 1;
            too_often("message_rate", "messages", wait_ms)
        })
    }

    /// Whether to stop reading for a moment, since even refusing a flood takes time.
    pub(super) fn calls_for_a_pause(&mut self) -> bool {
        self.refusals >= REFUSALS_PER_PAUSE && std::mem::take(&mut self.refusals) > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many rounds of these requests pass at one instant, out of a thousand.
    fn rounds(budget: &mut Budget, costs: &[Cost], mistakes: u32) -> usize {
        let rate = "10/s".parse().unwrap();
        let mut passes = |&cost: &Cost| budget.spend(cost, mistakes, rate, Timestamp::default()).is_ok();
        (0..1_000).take_while(|_| costs.iter().all(&mut passes)).count()
    }

    #[test]
    fn game_after_game_is_free_even_when_chatter_has_spent_everything() {
        let mut budget = Budget::default();
        assert_eq!(rounds(&mut budget, &[Cost::Full], 0), 10);
        assert_eq!(rounds(&mut budget, &[Cost::BetweenGames], 0), 0);
        assert_eq!(rounds(&mut budget, &[Cost::Move, Cost::Move, Cost::BetweenGames, Cost::BetweenGames], 0), 1_000);
    }

    #[test]
    fn refused_moves_are_charged_and_earn_nothing() {
        let mut budget = Budget::default();
        assert_eq!(rounds(&mut budget, &[Cost::Move], 1), 19);
        assert_eq!(rounds(&mut budget, &[Cost::BetweenGames], 0), 0);
    }
}
