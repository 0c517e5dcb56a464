//! A ladder's logic: the totals of its games, the ratings that fit them, and which games to play next.

mod budget;
mod fit;
mod matchup;
mod matrix;
mod schedule;
mod sharing;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use boardwire_games::Level;
use boardwire_protocol::Player;
use uuid::Uuid;

pub(crate) use budget::{Budget, Payment};
pub(crate) use fit::Fit;
pub(crate) use matchup::{Matchup, Matchups, PairResult};
pub(crate) use schedule::Pairing;
pub(crate) use sharing::{Demand, SLOW_AFTER, Usage};

use super::room::Occupant;

pub(crate) const MOST_BOTS: u32 = 300;
/// The time of a fit grows with the cube of this.
pub(crate) const MOST_ENTRIES: u32 = 400;

/// Positive for a version of a hosted bot, and negative for a built-in level.
pub(crate) type EntryId = i64;

/// These ids are stored. The easy level is first, since every game has it and it anchors the ratings.
const LEVELS: [(EntryId, Level); 3] = [(-1, Level::Easy), (-2, Level::Medium), (-3, Level::Hard)];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub id: EntryId,
    /// A hosted bot's has its owner and this entry's version.
    pub player: Player,
    /// False while it is withdrawn or its owner is banned. Its games still count towards the others' ratings.
    pub is_listed: bool,
    /// Why its last pair of games could not be played.
    pub problem: Option<String>,
}

impl Entry {
    pub(crate) fn levels(offered: &[Level]) -> impl Iterator<Item = Entry> {
        LEVELS.into_iter().filter(|(_, level)| offered.contains(level)).filter_map(|(id, level)| {
            Some(Entry { id, player: Occupant::built_in(level)?.player(), is_listed: true, problem: None })
        })
    }

    pub(crate) fn level(&self) -> Option<Level> {
        LEVELS.into_iter().find(|&(id, _)| id == self.id).map(|(_, level)| level)
    }

    /// Whose share of the ladder's time it uses. The built-in levels have one between them.
    pub(crate) fn account(&self) -> Uuid {
        self.player.owner.unwrap_or_default()
    }
}

/// A ladder at one moment. Within it an entry is named by its index in `entries`, which is also its index in `fit`.
pub(crate) struct LadderState {
    /// The levels, and then the hosted entries, oldest first.
    pub entries: Vec<Entry>,
    pub fit: Arc<Fit>,
    /// The listed entries, best first.
    order: Vec<usize>,
    /// For each entry: whether its bot has no newer one.
    is_newest: Vec<bool>,
    /// For each entry: whether it has yet to finish its placement games.
    is_placing: Vec<bool>,
    /// The next pair of games for each entry that needs one.
    pub pairings: Vec<Pairing>,
}

impl LadderState {
    pub(crate) fn new(entries: Vec<Entry>, fit: Arc<Fit>) -> LadderState {
        let mut order = Vec::from_iter((0..entries.len()).filter(|&index| entries[index].is_listed));
        order.sort_by(|&a, &b| fit.rating(b).total_cmp(&fit.rating(a)).then(b.cmp(&a)));
        let mut seen = std::collections::HashSet::new();
        let mut is_newest = Vec::from_iter(entries.iter().rev().map(|entry| seen.insert(entry.player.id)));
        is_newest.reverse();
        let is_placing = Vec::from_iter(entries.iter().enumerate().map(|(index, entry)| {
            entry.level().is_none() && fit.total(index, Matchup::pairs) < schedule::PLACEMENT_PAIRS
        }));
        let mut state = LadderState { entries, fit, order, is_newest, is_placing, pairings: Vec::new() };
        state.pairings = state.plan();
        state
    }

    pub(crate) fn entry(&self, id: EntryId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    /// The older entries of the same bot, newest first.
    fn older_versions(&self, entry: usize) -> impl Iterator<Item = usize> {
        (0..entry).rev().filter(move |&other| self.entries[other].player.id == self.entries[entry].player.id)
    }
}
