//! The generalised sequential probability ratio test, on logistic Elo.
//!
//! The formulae are in Michel Van den Bergh's notes for Fishtest, and are those of fastchess's `model=logistic`.

use std::fmt;

use serde::Serialize;

use super::elo::{SCORES, Sample};
use crate::args::SprtBounds;

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// Stands for a count of zero, so that every mean score has some distribution.
const UNSEEN: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Verdict {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Sprt {
    #[serde(flatten)]
    bounds: SprtBounds,
    model: &'static str,
    pub llr: f64,
    lower: f64,
    upper: f64,
    pub verdict: Option<Verdict>,
}

impl Sprt {
    pub(super) fn new(bounds: SprtBounds, sample: Sample) -> Sprt {
        let weights = sample.weights().map(|weight| weight.max(UNSEEN));
        let llr = match sample.distinct_games {
            0 => 0.0,
            _ => log_likelihood(weights, bounds.elo1) - log_likelihood(weights, bounds.elo0),
        };
        let upper = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        let verdict = (llr.abs() >= upper).then_some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 });
        Sprt { bounds, model: "logistic", llr, lower: -upper, upper, verdict }
    }
}

/// Of the likeliest distribution whose mean is the score that `elo` predicts, less that of the observed one.
///
/// That distribution divides each observed share by 1 + θ (score − mean), for the one θ that gives it this mean.
fn log_likelihood(weights: [f64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let gaps = SCORES.map(|score| score - mean);
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let theta = (low + high) / 2.0;
        let excess: f64 = (0..5).map(|i| weights[i] * gaps[i] / (1.0 + theta * gaps[i])).sum();
        if excess > 0.0 { low = theta } else { high = theta }
    }
    let theta = (low + high) / 2.0;
    (0..5).map(|i| -weights[i] * (theta * gaps[i]).ln_1p()).sum()
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt { bounds: SprtBounds { elo0, elo1 }, model, llr, lower, upper, verdict } = self;
        write!(f, "SPRT of {elo0} against {elo1} {model} Elo: LLR {llr:.2} ({lower:.2} to {upper:.2}), ")?;
        match verdict {
            Some(Verdict::H1) => write!(f, "H1 accepted: the difference is above {elo0}"),
            Some(Verdict::H0) => write!(f, "H0 accepted: the difference is below {elo1}"),
            None => write!(f, "no verdict"),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The figures are those that fastchess's own tests expect.
    #[test]
    fn the_llr_agrees_with_fastchess() {
        for (counts, games_per_trial, [elo0, elo1], llr, verdict) in [
            ([223, 9863, 21279, 10037, 246], 2, [0.5, 2.5], -3.07, Some(Verdict::H0)),
            ([871, 26175, 55983, 26678, 821], 2, [0.0, 2.0], -4.98, Some(Verdict::H0)),
            ([21184, 0, 40708, 0, 21404], 1, [0.5, 2.5], -1.57, None),
            ([57030, 0, 106_593, 0, 57433], 1, [0.0, 2.0], -2.59, None),
        ] {
            let test = Sprt::new(SprtBounds { elo0, elo1 }, Sample::of_trials(counts, games_per_trial));
            assert!((test.llr - llr).abs() < 0.01 && test.verdict == verdict, "{test:?}");
        }
    }

    #[test]
    fn each_pair_of_a_clean_sweep_adds_the_log_of_the_ratio_of_scores() {
        let sweep = Sample::of_trials([0, 0, 0, 0, 100], 2);
        let test = Sprt::new(SprtBounds { elo0: 0.0, elo1: 10.0 }, sweep);
        assert!((test.llr - 100.0 * (0.514_387_f64 / 0.5).ln()).abs() < 0.001, "{test:?}");
    }

    #[test]
    fn rare_losses_do_not_outweigh_a_win_that_keeps_recurring() {
        let mut sample = Sample::of_trials([30, 0, 0, 0, 1], 2);
        (0..300).for_each(|_| sample.add(4, 2, 0));
        assert_eq!(Sprt::new(SprtBounds { elo0: 0.0, elo1: 100.0 }, sample).verdict, Some(Verdict::H1));
    }

    #[test]
    fn about_one_verdict_in_twenty_is_wrong_at_either_bound() {
        let (bounds, mut random) = (SprtBounds { elo0: -30.0, elo1: 30.0 }, ChaCha8Rng::seed_from_u64(1));
        for (elo, wrong) in [(bounds.elo0, Verdict::H1), (bounds.elo1, Verdict::H0)] {
            let score = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
            let mut verdict = || {
                let mut sample = Sample::of_trials([0; 5], 2);
                loop {
                    // The opening favours one side, and a fifth of the games are drawn.
                    let bias = random.random_range(0.0..0.3);
                    let mut half_points = |score: f64| match random.random::<f64>() - score {
                        ..-0.1 => 2,
                        ..0.1 => 1,
                        _ => 0,
                    };
                    sample.add(half_points(score + bias) + half_points(score - bias), 2, 2);
                    if let Some(verdict) = Sprt::new(bounds, sample).verdict {
                        return verdict;
                    }
                }
            };
            let errors = (0..400).filter(|_| verdict() == wrong).count();
            assert!((8..=30).contains(&errors), "{errors} of 400 at {elo}");
        }
    }
}
