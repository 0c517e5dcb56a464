//! Turns games into a sample, and finds the repeated ones.

use std::collections::HashSet;

use super::elo::Sample;
use super::game_result::GameResult;

pub(super) struct Tally {
    pub sample: Sample,
    /// Whole pairs, by A's half points.
    pub pairs: [u32; 5],
    fingerprints: HashSet<u64>,
}

impl Tally {
    pub(super) fn new(games_per_trial: u32) -> Tally {
        Tally { sample: Sample::of_trials([0; 5], games_per_trial), pairs: [0; 5], fingerprints: HashSet::new() }
    }

    /// `trial` is a pair or a single game. Returns whether any of it is new.
    pub(super) fn add(&mut self, trial: &[&GameResult]) -> bool {
        let half_points: u32 = trial.iter().map(|game| game.half_points()).sum();
        let new_games = trial.iter().filter(|game| self.fingerprints.insert(game.fingerprint)).count() as u32;
        self.sample.add(half_points, trial.len() as u32, new_games);
        self.pairs[half_points as usize] += u32::from(trial.len() == 2);
        new_games > 0
    }
}
