//! Which entries need more games, and against whom.

use super::{Demand, Entry, LadderState, Matchup};

pub(super) const PLACEMENT_PAIRS: u32 = 5;
/// The information of 100 even games, which every entry is played up to.
const ENOUGH: f64 = 25.0;
/// That of 300 even games, for a newest version that cannot yet be told from a rival.
const ENOUGH_FOR_A_CLOSE_RACE: f64 = 75.0;
/// Two entries are told apart at this many standard deviations. It is more than 95% needs, since it is tested often.
const APART: f64 = 3.0;
/// A game that one side should win 19 times in 20 is not worth playing.
const LEAST_EVENNESS: f64 = 0.05;
/// Two versions of a bot play up to this many pairs even so, until they are told apart.
const LOPSIDED_PAIRS: u32 = 20;
/// An entry that has yet to finish a pair may well be slow.
const UNTIMED_GAME_SECONDS: f64 = 30.0;
/// Ends an entry's games whatever they show.
const MOST_PAIRS: u32 = 1_000;

/// A pair of games that `entry` needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub entry: usize,
    pub opponent: usize,
    /// How many pairs the two have played.
    pub earlier_pairs: u32,
    pub demand: Demand,
    /// At least 1. The surer the entry's rating, the longer the pairing can wait.
    pub patience: f64,
}

impl LadderState {
    pub(super) fn plan(&self) -> Vec<Pairing> {
        let has_a_bot = self.order.iter().any(|&it| self.entries[it].level().is_none() && self.can_play(it));
        let seconds = Vec::from_iter((0..self.entries.len()).map(|entry| self.seconds_per_game(entry)));
        let pairings = self.order.iter().enumerate().filter_map(|(place, &entry)| {
            (has_a_bot || self.entries[entry].level().is_none()).then_some(())?;
            // The easy level can always play, so it shows whether a blocked entry can again.
            let opponent = if self.can_play(entry) { self.opponent(place, &seconds)? } else { 0 };
            let earlier_pairs = self.fit.matchup(entry, opponent).pairs();
            let (is_placement, is_newest) = (self.is_placing[entry], self.is_newest[entry]);
            let demand = Demand { account: self.entries[entry].account(), is_placement, is_newest };
            Some(Pairing { entry, opponent, earlier_pairs, demand, patience: self.patience(entry) })
        });
        pairings.collect()
    }

    pub(super) fn can_play(&self, entry: usize) -> bool {
        matches!(self.entries[entry], Entry { is_listed: true, problem: None, .. })
    }

    fn pairs(&self, entry: usize) -> u32 {
        self.fit.total(entry, Matchup::pairs)
    }

    fn seconds_per_game(&self, entry: usize) -> f64 {
        let thinking_ms: u64 = self.fit.met[entry].values().map(|matchup| matchup.thinking_ms[0]).sum();
        match self.pairs(entry) {
            0 => UNTIMED_GAME_SECONDS,
            pairs => thinking_ms as f64 / 1_000.0 / f64::from(2 * pairs),
        }
    }

    fn patience(&self, entry: usize) -> f64 {
        let patience = if self.is_placing[entry] {
            1.0 + f64::from(self.pairs(entry)) / f64::from(PLACEMENT_PAIRS)
        } else {
            4.0 + self.fit.information[entry] / 2.0
        };
        if self.is_newest[entry] { patience } else { 2.0 * patience }
    }

    /// For the entry at this place of the table. `None` if it has played enough.
    fn opponent(&self, place: usize, seconds: &[f64]) -> Option<usize> {
        let (entry, fit) = (self.order[place], &self.fit);
        (self.pairs(entry) < MOST_PAIRS).then_some(())?;
        // An entry that is being placed is left to choose its own games, which come first.
        let is_placing = self.is_placing[entry];
        let is_free = |other: usize| self.can_play(other) && (is_placing || !self.is_placing[other]);
        let is_open = |&other: &usize| other != entry && is_free(other) && !fit.matchup(entry, other).is_exhausted();

        // Its rivals are the version before it, and its neighbours in the table.
        let neighbours =
            [place.checked_sub(1), Some(place + 1)].into_iter().filter_map(|it| self.order.get(it?).copied());
        let previous = self.older_versions(entry).next();
        let rivals = Vec::from_iter(previous.into_iter().chain(neighbours).filter(is_open));
        let is_close = |other: usize| {
            let (difference, deviation) = fit.difference(entry, other);
            rivals.contains(&other) && difference.abs() < APART * deviation
        };
        let is_in_a_race = self.is_newest[entry] && rivals.iter().any(|&rival| is_close(rival));
        (fit.information[entry] < if is_in_a_race { ENOUGH_FOR_A_CLOSE_RACE } else { ENOUGH }).then_some(())?;

        // Meeting every level ties the entry to the scale, and shows its author where it stands.
        let levels = (0..self.entries.len()).take_while(|&other| self.entries[other].level().is_some());
        let is_new = |other: &usize| is_open(other) && !fit.met[entry].contains_key(other);
        if let Some(unmet) = levels.chain(previous).find(is_new) {
            return Some(unmet);
        }

        // An even game says most. A variety of opponents evens out their styles, and a slow one costs everyone time.
        let worth = |other: usize| {
            let staleness = 1.0 + f64::from(fit.matchup(entry, other).pairs()) / 8.0;
            fit.evenness(entry, other) * (1.0 + f64::from(is_close(other))) / staleness / (1.0 + seconds[other]).sqrt()
        };
        let is_telling = |other: &usize| {
            is_placing
                || fit.evenness(entry, *other) >= LEAST_EVENNESS
                || (rivals.contains(other) && is_new(other))
                || (previous == Some(*other) && is_close(*other) && fit.matchup(entry, *other).pairs() < LOPSIDED_PAIRS)
        };
        let candidates = self.order.iter().copied().filter(is_open).filter(is_telling);
        candidates.map(|other| (worth(other), other)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
    }
}
