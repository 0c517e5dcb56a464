//! What a score says about the difference in strength.

use std::fmt;

use serde::Serialize;

/// Standard deviations on each side of a 95% interval.
const Z: f64 = 1.959_964;

/// From A's side.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Score {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// A's rating less B's. An infinite figure is `null` in JSON.
#[derive(Debug, Serialize)]
pub(super) struct Elo {
    difference: f64,
    low: f64,
    high: f64,
}

impl Score {
    pub(super) fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub(super) fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    pub(super) fn score(self) -> f64 {
        self.points() / f64::from(self.games())
    }

    /// Wilson's interval, which unlike the plain normal one stays honest for few games and for a clean sweep.
    pub(super) fn elo(self) -> Elo {
        let (score, games) = (self.score(), f64::from(self.games()));
        let pull = Z * Z * self.spread() / games;
        let centre = (score + pull / 2.0) / (1.0 + pull);
        let reach = (score * (1.0 - score) * pull + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Elo { difference: difference(score), low: difference(centre - reach), high: difference(centre + reach) }
    }

    /// The variance of a game as a share of a coin toss's, which draws lessen. About two wins and two losses are added,
    /// as Agresti and Coull do, so that a short run of draws does not pass for certainty.
    fn spread(self) -> f64 {
        let games = f64::from(self.games()) + Z * Z;
        let score = (self.points() + Z * Z / 2.0) / games;
        1.0 - f64::from(self.draws) / games / (4.0 * score * (1.0 - score))
    }
}

fn difference(score: f64) -> f64 {
    // Rounding errors must not make a clean sweep's bound finite.
    let score = (score * 1e9).round() / 1e9;
    (4000.0 * (score / (1.0 - score)).abs().log10()).round() / 10.0 + 0.0
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} drawn, {} lost", self.wins, self.draws, self.losses)
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [difference, low, high] =
            [self.difference, self.low, self.high].map(|elo| format!("{:+.0}", elo.round() + 0.0).replace("inf", "∞"));
        write!(f, "{difference} (95% interval {low} to {high})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn elo(wins: u32, draws: u32, losses: u32) -> String {
        Score { wins, draws, losses }.elo().to_string()
    }

    #[test]
    fn without_draws_it_is_wilsons_interval() {
        // For 75 of 100 that is 0.6570 to 0.8245, and for 10 of 10 it starts at 0.7225.
        assert_eq!(elo(75, 0, 25), "+191 (95% interval +113 to +269)");
        assert_eq!(elo(10, 0, 0), "+∞ (95% interval +166 to +∞)");
        assert_eq!(elo(0, 0, 10), "-∞ (95% interval -∞ to -166)");
    }

    #[test]
    fn draws_narrow_the_interval_but_never_close_it() {
        assert_eq!(elo(500, 0, 500), "+0 (95% interval -22 to +22)");
        assert_eq!(elo(125, 750, 125), "+0 (95% interval -11 to +11)");
        assert_eq!(elo(0, 10, 0), "+0 (95% interval -112 to +112)");
    }
}
