//! The rate of one connection's messages. Playing is free however fast it goes, and anything else is not.

use boardwire_protocol::{Error, Request, RoomId};

use super::progress::TurnsSent;
use crate::net::limits::{Bucket, Rate};
use crate::support::errors::too_often;
use crate::support::time::Timestamp;

/// Two moves, the fewest in a game that counts, then pay for leaving it and seeking the next.
const EARNED_PER_MOVE: u32 = 2;
const MOST_EARNED: u32 = 128;
const EXCESS_PER_PAUSE: u32 = 32;

#[derive(Clone, Copy)]
pub(super) enum Cost {
    /// Nothing if it is the first for its turn. It is never refused.
    Move(RoomId, u64),
    /// What it takes to get from one game to the next, which moves can pay for.
    BetweenGames,
    Full,
}

impl Cost {
    pub(super) fn of(request: &Request) -> Cost {
        use Request::*;
        match request {
            Move(request) => request.room.parse().map_or(Cost::Full, |room| Cost::Move(room, request.turn)),
            Queue(_) | Unqueue | Create(_) | Join(_) | Offer(_) | Resign(_) | Leave(_) => Cost::BetweenGames,
            _ => Cost::Full,
        }
    }
}

#[derive(Default)]
pub(super) struct MessageBudget {
    bucket: Bucket,
    progress: TurnsSent,
    earned: u32,
    /// Messages beyond the rate since the last pause.
    excess: u32,
    /// Whether moves paid for the latest message.
    pub paid_by_moves: bool,
    /// Whether the latest message was refused.
    pub was_refused: bool,
}

impl MessageBudget {
    /// For requests that have been answered with an error.
    pub(super) fn note_mistakes(&mut self, count: u32, rate: Rate, now: Timestamp) {
        if count > 0 {
            self.overdraw(count, rate, now);
            self.earned = self.earned.saturating_sub(count.saturating_mul(EARNED_PER_MOVE));
            self.paid_by_moves = false;
            self.progress.take_back();
        }
    }

    pub(super) fn spend(&mut self, cost: Cost, rate: Rate, now: Timestamp) -> Result<(), Error> {
        self.paid_by_moves = matches!(cost, Cost::BetweenGames) && self.earned > 0;
        self.was_refused = false;
        if !matches!(cost, Cost::Move(..)) {
            self.progress.keep();
        }
        match cost {
            Cost::Move(room, turn) if self.progress.advance(room, turn) => {
                self.earned = MOST_EARNED.min(self.earned + EARNED_PER_MOVE);
            }
            Cost::Move(..) => self.overdraw(1, rate, now),
            _ if self.paid_by_moves => self.earned -= 1,
            _ => {
                if let Err(wait_ms) = self.bucket.check(rate, now) {
                    self.excess += 1;
                    self.was_refused = true;
                    return Err(too_often("message_rate", "messages", wait_ms));
                }
                self.bucket.charge(1, rate, now);
            }
        }
        Ok(())
    }

    /// For what cannot be refused. Chatter cannot overdraw the bucket, so it leaves room for steering a snake.
    fn overdraw(&mut self, count: u32, rate: Rate, now: Timestamp) {
        match self.bucket.check_overdraft(rate, now) {
            Ok(()) => self.bucket.charge(count, rate, now),
            Err(_) => self.excess += count,
        }
    }

    /// Whether to stop reading for a moment, since even refusing a flood takes time.
    pub(super) fn calls_for_a_pause(&mut self) -> bool {
        self.excess >= EXCESS_PER_PAUSE && std::mem::take(&mut self.excess) > 0
    }
}

#[cfg(test)]
mod tests {
    use super::Cost::{BetweenGames, Full};
    use super::*;

    fn a_move(room: u64, turn: u64) -> Cost {
        Cost::Move(RoomId::from_bits(room), turn)
    }

    /// How many rounds of requests pass at one instant with no refusal or pause, out of a thousand.
    fn rounds<const N: usize>(budget: &mut MessageBudget, mistakes: u32, costs: impl Fn(u64) -> [Cost; N]) -> usize {
        let (rate, now) = ("10/s".parse().unwrap(), Timestamp::default());
        let mut passes = |cost| {
            let spent = budget.spend(cost, rate, now);
            budget.note_mistakes(mistakes, rate, now);
            spent.is_ok() && !budget.calls_for_a_pause()
        };
        (0..1_000).take_while(|&round| costs(round).into_iter().all(&mut passes)).count()
    }

    #[test]
    fn game_after_game_is_free_even_when_chatter_has_spent_everything() {
        let mut budget = MessageBudget::default();
        assert_eq!(rounds(&mut budget, 0, |_| [Full]), 10);
        assert_eq!(rounds(&mut budget, 0, |_| [BetweenGames]), 0);
        assert_eq!(rounds(&mut budget, 0, |room| [a_move(room, 0), BetweenGames, BetweenGames]), 1_000);
    }

    #[test]
    fn refused_and_repeated_moves_earn_nothing_and_bring_on_pauses_that_later_moves_do_not() {
        for (mistakes, step, passed) in [(1, 1, 51), (0, 0, 52)] {
            let mut budget = MessageBudget::default();
            assert_eq!(rounds(&mut budget, mistakes, |round| [a_move(1, round * step)]), passed);
            assert_eq!(rounds(&mut budget, 0, |_| [BetweenGames]), if mistakes == 0 { 2 } else { 0 });
            assert_eq!(rounds(&mut budget, 0, |round| [a_move(1, round + 1)]), 1_000);
        }
    }
}
