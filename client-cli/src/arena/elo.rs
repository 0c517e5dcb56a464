//! What a set of results says about the difference in strength.

use std::f64::consts::{LN_10, TAU};
use std::fmt;

use serde::Serialize;

/// Standard deviations on each side of a 95% interval.
const Z: f64 = 1.959_964;
/// The score that each of a sample's counts stands for.
pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The results of trials, each a pair of games or a single game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    /// Games, by A's share of the points in their trial.
    games: [u32; 5],
    pub distinct_games: u32,
    pub games_per_trial: u32,
}

/// A's rating less its opponent's. A figure that is infinite or unknown is `null` in JSON.
#[derive(Debug, Serialize)]
pub(super) struct Elo {
    pub difference: f64,
    low: f64,
    high: f64,
}

impl Sample {
    /// Whole trials in which no game is repeated.
    pub(super) fn of_trials(counts: [u32; 5], games_per_trial: u32) -> Sample {
        let games = counts.map(|count| count * games_per_trial);
        Sample { games, distinct_games: games.iter().sum(), games_per_trial }
    }

    /// One trial, or a game whose partner is missing. `half_points` are A's, over all its `games`.
    pub(super) fn add(&mut self, half_points: u32, games: u32, new_games: u32) {
        self.games[(half_points * 2 / games) as usize] += games;
        self.distinct_games += new_games;
    }

    /// How many trials its distinct games are worth.
    fn trials(self) -> f64 {
        f64::from(self.distinct_games) / f64::from(self.games_per_trial)
    }

    /// The trials of each score, scaled down to what the distinct games are worth. Dropping the repeats would instead
    /// bias the score towards whatever happens rarely.
    pub(super) fn weights(self) -> [f64; 5] {
        let played = self.games.iter().sum::<u32>().max(1);
        self.games.map(|games| f64::from(games) * self.trials() / f64::from(played))
    }

    /// Wilson's interval, which unlike the plain normal one stays honest for few trials and for a clean sweep.
    pub(super) fn elo(self) -> Elo {
        let (score, _) = mean_and_variance(self.weights());
        let pull = Z * Z * self.spread() / self.trials();
        let centre = (score + pull / 2.0) / (1.0 + pull);
        let reach = (score * (1.0 - score) * pull + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Elo { difference: difference(score), low: difference(centre - reach), high: difference(centre + reach) }
    }

    /// The lead in standard deviations of one game, scaled to match Elo between close players who never draw.
    /// `None` until the trials differ.
    pub(super) fn normalized_elo(self) -> Option<Elo> {
        let (score, variance) = mean_and_variance(self.weights());
        let lead = (score - 0.5) / (variance * f64::from(self.games_per_trial)).sqrt();
        let reach = Z / f64::from(self.distinct_games).sqrt();
        let [difference, low, high] = [lead, lead - reach, lead + reach].map(|lead| tenths(lead * 800.0 / LN_10));
        let scores = self.games.iter().filter(|&&games| games > 0).count();
        (scores > 1).then_some(Elo { difference, low, high })
    }

    /// The likelihood of superiority. It passes 97.5% just as the interval of [`Sample::elo`] leaves 0.
    pub(super) fn los(self) -> f64 {
        let (score, _) = mean_and_variance(self.weights());
        normal_cdf((score - 0.5) / (self.spread() / 4.0 / self.trials()).sqrt())
    }

    /// The variance of a trial as a share of a coin toss's. About two wins and two losses are added, as Agresti and
    /// Coull do, so that a short run of equal results does not pass for certainty.
    fn spread(self) -> f64 {
        let mut weights = self.weights();
        weights[0] += Z * Z / 2.0;
        weights[4] += Z * Z / 2.0;
        let (score, variance) = mean_and_variance(weights);
        variance / (score * (1.0 - score))
    }
}

fn mean_and_variance(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let average =
        |values: [f64; 5]| values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f64>() / total;
    let mean = average(SCORES);
    (mean, average(SCORES.map(|score| (score - mean).powi(2))))
}

/// By the series 1/2 + φ(z) (z + z³/3 + z⁵/15 + …).
fn normal_cdf(z: f64) -> f64 {
    let z = z.clamp(-7.0, 7.0);
    let (mut term, mut sum) = (z, z);
    for odd in (3..250).step_by(2) {
        term *= z * z / f64::from(odd);
        sum += term;
    }
    0.5 + sum * (-z * z / 2.0).exp() / TAU.sqrt()
}

fn difference(score: f64) -> f64 {
    // Rounding errors must not make a clean sweep's bound finite.
    let score = (score * 1e9).round() / 1e9;
    tenths(400.0 * (score / (1.0 - score)).abs().log10())
}

/// Adding zero turns -0 into 0.
fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [difference, low, high] =
            [self.difference, self.low, self.high].map(|elo| format!("{:+.0}", elo.round() + 0.0));
        match self.difference {
            f64::INFINITY => write!(f, "above {low} (95% interval; with no point lost there is no upper bound)"),
            f64::NEG_INFINITY => write!(f, "below {high} (95% interval; with no point won there is no lower bound)"),
            _ => write!(f, "{difference} (95% interval {low} to {high})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(wins: u32, draws: u32, losses: u32) -> Sample {
        Sample::of_trials([losses, 0, draws, 0, wins], 1)
    }

    fn pairs(counts: [u32; 5]) -> Sample {
        Sample::of_trials(counts, 2)
    }

    #[test]
    fn without_draws_it_is_wilsons_interval() {
        // For 75 of 100 that is 0.6570 to 0.8245, and for 10 of 10 it starts at 0.7225.
        assert_eq!(games(75, 0, 25).elo().to_string(), "+191 (95% interval +113 to +269)");
        assert!(games(10, 0, 0).elo().to_string().starts_with("above +166 (95% interval; with no point lost"));
        assert!(games(0, 0, 10).elo().to_string().starts_with("below -166 (95% interval; with no point won"));
    }

    #[test]
    fn draws_narrow_the_interval_but_never_close_it() {
        assert_eq!(games(500, 0, 500).elo().to_string(), "+0 (95% interval -22 to +22)");
        assert_eq!(games(125, 750, 125).elo().to_string(), "+0 (95% interval -11 to +11)");
        assert_eq!(games(0, 10, 0).elo().to_string(), "+0 (95% interval -112 to +112)");
    }

    #[test]
    fn one_won_pair_proves_nothing() {
        let sample = pairs([0, 0, 0, 0, 1]);
        assert!(sample.elo().low < 0.0 && sample.normalized_elo().is_none());
        assert!((sample.los() - 0.841_345).abs() < 1e-6, "it is one standard deviation");
    }

    #[test]
    fn repeats_widen_the_interval_and_leave_the_difference_alone() {
        // A wins the same pair 95 times, and loses 5 that all differ.
        let varied = pairs([5, 0, 0, 0, 95]);
        let repeated = Sample { distinct_games: 12, ..varied };
        assert_eq!([varied.elo().difference, repeated.elo().difference], [511.5; 2]);
        assert!(repeated.elo().low < 100.0 && varied.elo().low > 300.0 && repeated.los() > 0.95);
    }

    /// The figures are those that fastchess's own tests expect, to 1%. Ours are rounded to tenths.
    #[test]
    fn large_samples_agree_with_fastchess() {
        for (sample, elo, normalized, los) in [
            (pairs([34, 54, 63, 64, 75]), [55.58, 27.65], [57.94, 28.28], 1.0),
            (pairs([332, 433, 498, 333, 334]), [-8.64, 10.33], [-9.17, 10.96], 0.0505),
            (pairs([7895, 8757, 5685, 568, 9999]), [-21.04, 2.95], [-19.01, 2.65], 0.0),
            (games(136, 111, 96), [40.70, 30.43], [49.77, 36.77], 0.996),
        ] {
            for (ours, [difference, error]) in [(sample.elo(), elo), (sample.normalized_elo().unwrap(), normalized)] {
                assert!((ours.difference - difference).abs() < 0.06, "{ours:?} for {sample:?}");
                assert!(((ours.high - ours.low) / 2.0 - error).abs() < 0.01 * error + 0.05, "{ours:?} for {sample:?}");
            }
            assert!((sample.los() - los).abs() < 0.001, "{} for {sample:?}", sample.los());
        }
    }
}
