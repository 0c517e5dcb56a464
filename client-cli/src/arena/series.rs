//! A's games against one opponent, and which of them count as evidence.
//!
//! Trials are counted in the order of the schedule, whatever order they finish in. Otherwise short games, which are
//! more often decisive, would reach a stopping rule first.

use std::collections::{BTreeMap, HashSet};

use super::elo::Sample;
use super::game_result::GameResult;
use super::schedule::Schedule;
use super::sprt::Sprt;
use crate::args::SprtBounds;

/// An SPRT gives up after this many repeated trials in a row, or after one for each opening if that is more.
const MOST_REPEATS: u32 = 50;

pub(super) struct Series {
    /// By their place in this series, from 0.
    games: BTreeMap<u32, GameResult>,
    /// How many games from the start have been looked at as trials.
    counted: u32,
    /// Each distinct trial, once.
    sample: Sample,
    seen: HashSet<Vec<u64>>,
    repeats_in_a_row: u32,
    most_repeats: u32,
    bounds: Option<SprtBounds>,
    sprt: Option<Sprt>,
}

impl Series {
    pub(super) fn new(schedule: &Schedule, bounds: Option<SprtBounds>) -> Series {
        let sample = Sample { counts: [0; 5], games_per_trial: schedule.games_per_trial() };
        Series {
            games: BTreeMap::new(),
            counted: 0,
            sample,
            seen: HashSet::new(),
            repeats_in_a_row: 0,
            most_repeats: MOST_REPEATS.max(schedule.openings().len() as u32),
            bounds,
            sprt: bounds.map(|bounds| Sprt::new(bounds, sample)),
        }
    }

    pub(super) fn add(&mut self, place: u32, game: GameResult) {
        self.games.entry(place).or_insert(game);
        while !self.is_stopped() {
            let end = self.counted + self.sample.games_per_trial;
            let trial: Option<Vec<_>> = (self.counted..end).map(|place| self.games.get(&place)).collect();
            let Some(trial) = trial else { break };
            if self.seen.insert(trial.iter().map(|game| game.fingerprint).collect()) {
                self.sample.add(trial.iter().map(|game| game.half_points()).sum());
                self.sprt = self.bounds.map(|bounds| Sprt::new(bounds, self.sample));
                self.repeats_in_a_row = 0;
            } else {
                self.repeats_in_a_row += 1;
            }
            self.counted = end;
        }
    }

    pub(super) fn needs(&self, place: u32) -> bool {
        !self.is_stopped() && !self.games.contains_key(&place)
    }

    /// Whether its SPRT has ended it.
    pub(super) fn is_stopped(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict.is_some()) || self.has_stalled()
    }

    pub(super) fn has_stalled(&self) -> bool {
        self.sprt.is_some() && self.repeats_in_a_row >= self.most_repeats
    }

    /// Without any that come after the end of its SPRT, which another number of jobs might not have played.
    pub(super) fn games(&self) -> impl Iterator<Item = &GameResult> {
        self.games.range(..if self.is_stopped() { self.counted } else { u32::MAX }).map(|(_, game)| game)
    }

    pub(super) fn counted_games(&self) -> u32 {
        self.counted
    }

    pub(super) fn sample(&self) -> Sample {
        self.sample
    }

    pub(super) fn sprt(&self) -> Option<Sprt> {
        self.sprt
    }
}
