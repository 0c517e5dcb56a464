//! Glicko-2, with each game as its own rating period, and each day without one as an empty period.

use boardwire_games::Seat;
use boardwire_protocol::RatingChange;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use crate::support::time::UnixMs;

pub(crate) const INITIAL: i32 = 1500;

/// A rating is provisional until it is this certain, or rests on this many games. Games that were sure to be won add
/// little certainty, so by the deviation alone someone who always wins would stay provisional.
const ESTABLISHED_DEVIATION: f64 = 110.0;
const ESTABLISHED_GAMES: u32 = 20;

const IDLE_PERIOD_MS: i64 = 24 * 3_600_000;
/// Rating points to one unit of Glicko-2's own scale, in which the volatility is given.
const SCALE: f64 = 173.7178;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating { value: INITIAL.into(), deviation: 350.0, volatility: 0.06 }
    }
}

impl Rating {
    pub(crate) fn rounded(self) -> i32 {
        self.value.round() as i32
    }

    pub(crate) fn is_established_after(self, games: u32) -> bool {
        self.deviation <= ESTABLISHED_DEVIATION || games >= ESTABLISHED_GAMES
    }

    /// Step 6 of Glickman's paper, once for each period without a game, up to a newcomer's deviation.
    pub(crate) fn after_idling(self, since: UnixMs, now: UnixMs) -> Rating {
        let periods = ((now.0 - since.0) / IDLE_PERIOD_MS).max(0) as f64;
        let grown = self.deviation.hypot(periods.sqrt() * self.volatility * SCALE);
        Rating { deviation: grown.min(Rating::default().deviation), ..self }
    }

    fn after(self, results: &[(Rating, Outcomes)]) -> Rating {
        let results: Vec<_> = results.iter().map(|&(opponent, outcome)| (opponent.glicko(), outcome)).collect();
        let config = Glicko2Config { tau: 0.5, ..Glicko2Config::new() };
        let Glicko2Rating { rating, deviation, volatility } = glicko2_rating_period(&self.glicko(), &results, &config);
        Rating { value: rating, deviation, volatility }
    }

    fn glicko(self) -> Glicko2Rating {
        Glicko2Rating { rating: self.value, deviation: self.deviation, volatility: self.volatility }
    }
}

/// Both seats' ratings after one game between them.
pub(crate) fn rate(before: [Rating; 2], winner: Option<Seat>) -> [Rating; 2] {
    Seat::BOTH.map(|seat| {
        let outcome = match winner {
            None => Outcomes::DRAW,
            Some(winner) if winner == seat => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
        };
        before[seat].after(&[(before[seat.other()], outcome)])
    })
}

pub(crate) fn changes(before: [Rating; 2], after: [Rating; 2]) -> [RatingChange; 2] {
    Seat::BOTH.map(|seat| RatingChange::new(before[seat].rounded(), after[seat].rounded()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rating(value: f64, deviation: f64) -> Rating {
        Rating { value, deviation, ..Rating::default() }
    }

    #[test]
    fn glickmans_worked_example() {
        let after = rating(1500.0, 200.0).after(&[
            (rating(1400.0, 30.0), Outcomes::WIN),
            (rating(1550.0, 100.0), Outcomes::LOSS),
            (rating(1700.0, 300.0), Outcomes::LOSS),
        ]);
        // The paper rounds its intermediate values, which moves the last digit of the rating by one.
        assert!((after.value - 1464.06).abs() < 0.01, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.005, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }

    #[test]
    fn idle_days_are_periods_without_a_game() {
        let (start, mut stepwise) = (rating(1800.0, 60.0), rating(1800.0, 60.0));
        let after_days = |days| start.after_idling(UnixMs(7), UnixMs(7 + days * IDLE_PERIOD_MS));
        for days in 0..=365 {
            assert!((after_days(days).deviation - stepwise.deviation).abs() < 1e-6, "{days}: {stepwise:?}");
            stepwise = stepwise.after(&[]);
        }
        assert_eq!(after_days(365).deviation.round(), 208.0);
        assert_eq!([after_days(-3), after_days(5_000)], [start, rating(1800.0, 350.0)]);
    }

    #[test]
    fn a_first_game_moves_both_ratings_equally() {
        let newcomers = [Rating::default(); 2];
        assert_eq!(rate(newcomers, Some(Seat::Second)).map(Rating::rounded), [1338, 1662]);
        assert_eq!(rate(newcomers, None).map(Rating::rounded), [1500, 1500]);
    }
}
