//! The ladders' share of the processor. Work is charged after it is done, so a balance can be negative.

use std::time::Duration;

use crate::support::time::Timestamp;

/// For how long unused time is saved.
const SAVED_SECONDS: f64 = 10.0;
const SAVED_CREDIT_SECONDS: f64 = 20.0;
/// Credit returns more slowly than the share does, so that endless placement games still leave time for others.
const CREDIT_RATE: f64 = 0.75;

/// Once the share is spent, placement games go on with credit. All other games wait until that has been paid back.
pub(crate) struct Budget {
    share: TokenBucket,
    credit: TokenBucket,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Payment {
    Share,
    Credit,
}

impl Budget {
    /// `cores` is above zero.
    pub(crate) fn new(cores: f64, now: Timestamp) -> Budget {
        let full = |rate, most| TokenBucket { rate, most, seconds: most, at: now };
        Budget {
            share: full(cores, cores * SAVED_SECONDS),
            credit: full(cores * CREDIT_RATE, cores * SAVED_CREDIT_SECONDS),
        }
    }

    /// How work that begins now is paid for, or else how long it must wait.
    pub(crate) fn admit(&self, is_placement: bool, now: Timestamp) -> Result<Payment, Duration> {
        let (share, credit) = (self.share.wait(now), if is_placement { self.credit.wait(now) } else { Duration::MAX });
        match (share, credit) {
            (Duration::ZERO, _) => Ok(Payment::Share),
            (_, Duration::ZERO) => Ok(Payment::Credit),
            _ => Err(share.min(credit)),
        }
    }

    pub(crate) fn charge(&mut self, used: Duration, payment: Payment, now: Timestamp) {
        self.share.take(used, now);
        if payment == Payment::Credit {
            self.credit.take(used, now);
        }
    }
}

struct TokenBucket {
    rate: f64,
    most: f64,
    seconds: f64,
    at: Timestamp,
}

impl TokenBucket {
    fn take(&mut self, used: Duration, now: Timestamp) {
        (self.seconds, self.at) = (self.balance(now) - used.as_secs_f64(), now);
    }

    fn wait(&self, now: Timestamp) -> Duration {
        Duration::from_secs_f64((-self.balance(now) / self.rate).max(0.0))
    }

    fn balance(&self, now: Timestamp) -> f64 {
        (self.seconds + self.rate * now.since(self.at).as_secs_f64()).min(self.most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOVE: Duration = Duration::from_millis(100);

    /// Gives the seconds that other games and placement games get. These move whenever they may, if they are `wanted`.
    fn work(budget: &mut Budget, now: &mut Timestamp, seconds: u32, wanted: [bool; 2]) -> [u64; 2] {
        let mut worked = [Duration::ZERO; 2];
        for _ in 0..10 * seconds {
            let payments = [0, 1].map(|kind| budget.admit(kind == 1, *now).ok().filter(|_| wanted[kind]));
            *now = *now + 100;
            for (worked, payment) in worked.iter_mut().zip(payments) {
                let Some(payment) = payment else { continue };
                budget.charge(MOVE, payment, *now);
                *worked += MOVE;
            }
        }
        worked.map(|it| it.as_secs())
    }

    #[test]
    fn work_keeps_to_its_share_once_the_saved_time_is_spent() {
        for wanted in [[true, false], [false, true], [true, true]] {
            let mut now = Timestamp::default();
            let mut budget = Budget::new(0.25, now);
            work(&mut budget, &mut now, 100, [false; 2]);
            let [others, placement] = work(&mut budget, &mut now, 1_000, wanted);
            assert!((250..=257).contains(&(others + placement)), "{others} and {placement}");
            assert!(!wanted[0] || others >= 25, "{others} and {placement}");
        }
    }

    #[test]
    fn placement_games_run_at_full_speed_on_a_ladder_that_has_spent_its_share() {
        let mut now = Timestamp::default();
        let mut budget = Budget::new(0.5, now);
        work(&mut budget, &mut now, 100, [true, false]);
        assert_eq!(work(&mut budget, &mut now, 15, [true; 2]), [0, 15]);
    }
}
