//! A's games against one opponent, and the SPRT that may end them.
//!
//! The SPRT takes trials in the order of the schedule, whatever order they finish in. Otherwise short games, which are
//! more often decisive, would reach it first.

use std::collections::BTreeMap;

use super::elo::Sample;
use super::game_result::GameResult;
use super::schedule::Schedule;
use super::sprt::Sprt;
use super::tally::Tally;
use crate::args::SprtBounds;

/// An SPRT gives up after this many repeated trials in a row, or after one for each opening if that is more.
const MOST_REPEATS: u32 = 50;

pub(super) struct Series {
    /// By their place in this series, from 0.
    games: BTreeMap<u32, GameResult>,
    /// How many games from the start are in `tally`.
    counted: u32,
    tally: Tally,
    repeats_in_a_row: u32,
    most_repeats: u32,
    bounds: Option<SprtBounds>,
    sprt: Option<Sprt>,
}

impl Series {
    pub(super) fn new(schedule: &Schedule, bounds: Option<SprtBounds>) -> Series {
        let tally = Tally::new(schedule.games_per_trial());
        Series {
            games: BTreeMap::new(),
            counted: 0,
            repeats_in_a_row: 0,
            most_repeats: MOST_REPEATS.max(schedule.openings().len() as u32),
            bounds,
            sprt: bounds.map(|bounds| Sprt::new(bounds, tally.sample)),
            tally,
        }
    }

    pub(super) fn add(&mut self, place: u32, game: GameResult) {
        self.games.entry(place).or_insert(game);
        while !self.is_stopped() {
            let end = self.counted + self.sample().games_per_trial;
            let trial: Option<Vec<_>> = (self.counted..end).map(|place| self.games.get(&place)).collect();
            let Some(trial) = trial else { break };
            self.repeats_in_a_row = if self.tally.add(&trial) { 0 } else { self.repeats_in_a_row + 1 };
            self.sprt = self.bounds.map(|bounds| Sprt::new(bounds, self.tally.sample));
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
    fn placed_games(&self) -> impl Iterator<Item = (&u32, &GameResult)> {
        self.games.range(..if self.is_stopped() { self.counted } else { u32::MAX })
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &GameResult> {
        self.placed_games().map(|(_, game)| game)
    }

    /// All its games, each with its partner if that has been played.
    pub(super) fn trials(&self) -> impl Iterator<Item = Vec<&GameResult>> {
        let mut trials = BTreeMap::<_, Vec<_>>::new();
        for (place, game) in self.placed_games() {
            trials.entry(place / self.sample().games_per_trial).or_default().push(game);
        }
        trials.into_values()
    }

    /// Up to the first game that is missing.
    pub(super) fn sample(&self) -> Sample {
        self.tally.sample
    }

    pub(super) fn sprt(&self) -> Option<Sprt> {
        self.sprt
    }
}
