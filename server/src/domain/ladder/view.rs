//! A ladder as the API shows it.

use boardwire_games::GameId;
use boardwire_protocol::api::{
    EntryStatus, HeadToHead, Ladder, LadderBot, LadderEntry, LadderStatus, LadderVersion, VersionComparison,
    VersionVerdict,
};
use uuid::Uuid;

use super::fit::{Z_95, expected_score};
use super::{LadderState, Matchup};

impl LadderState {
    pub(crate) fn table(&self, game: GameId, cpu_ms: u32) -> Ladder {
        let is_playing = self.pairings.iter().any(|pairing| self.can_play(pairing.entry));
        let status = if is_playing { LadderStatus::Playing } else { LadderStatus::Settled };
        // Each pair has two games, and is in the totals of two entries.
        let games = (0..self.entries.len()).map(|entry| self.fit.total(entry, Matchup::pairs)).sum();
        Ladder::new(game.to_string(), status, cpu_ms, games, self.order.iter().map(|&entry| self.row(entry)).collect())
    }

    /// `None` unless the bot is listed.
    pub(crate) fn bot(&self, bot: Uuid) -> Option<LadderBot> {
        let mut ranked =
            Vec::from_iter(self.order.iter().zip(1..).filter(|&(&it, _)| self.entries[it].player.id == bot));
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        let versions = ranked.into_iter().map(|(&entry, rank)| {
            let comparisons = self.older_versions(entry).map(|older| self.compare(entry, older)).collect();
            let opponents = self.order.iter().filter_map(|&other| self.head_to_head(entry, other)).collect();
            LadderVersion::new(self.row(entry), rank, comparisons, opponents)
        });
        Some(LadderBot::new(versions.collect())).filter(|bot| !bot.versions.is_empty())
    }

    fn row(&self, index: usize) -> LadderEntry {
        let (entry, fit) = (&self.entries[index], &self.fit);
        let status = match self.pairings.iter().any(|pairing| pairing.entry == index) {
            _ if entry.problem.is_some() => EntryStatus::Blocked,
            true if self.is_placing[index] => EntryStatus::Placing,
            true => EntryStatus::Playing,
            false => EntryStatus::Settled,
        };
        let mut row = LadderEntry::new(entry.player.id, entry.player.name.clone(), entry.player.version, status);
        (row.owner, row.level, row.newest) = (entry.player.owner, entry.level(), self.is_newest[index]);
        [row.low, row.rating, row.high] = interval(fit.rating(index), fit.margin(index));
        row.games = 2 * fit.total(index, Matchup::pairs);
        [row.wins, row.losses] = [0, 1].map(|side| fit.total(index, |matchup| matchup.wins[side]));
        row.draws = fit.total(index, Matchup::draws);
        row.forfeits = fit.total(index, |matchup| matchup.forfeits[0]);
        row.problem = entry.problem.clone();
        row
    }

    fn compare(&self, newer: usize, older: usize) -> VersionComparison {
        let (lead, deviation) = self.fit.difference(newer, older);
        let [low, difference, high] = interval(lead, Z_95 * deviation);
        let verdict = match (low, high) {
            (1.., _) => VersionVerdict::Better,
            (_, ..0) => VersionVerdict::Worse,
            _ => VersionVerdict::Unclear,
        };
        let version = self.entries[older].player.version.unwrap_or_default();
        VersionComparison::new(version, difference, low, high, normal_share_below(lead / deviation), verdict)
    }

    fn head_to_head(&self, entry: usize, other: usize) -> Option<HeadToHead> {
        let matchup = self.fit.met[entry].get(&other)?;
        let mut opponent = self.entries[other].player.clone();
        opponent.rating = Some(self.fit.rating(other).round() as i32);
        Some(HeadToHead::new(opponent, matchup.wins[0], matchup.draws(), matchup.wins[1], matchup.is_repeated()))
    }
}

fn interval(middle: f64, margin: f64) -> [i32; 3] {
    [middle - margin, middle, middle + margin].map(|value| value.round() as i32)
}

/// The standard normal distribution function, to three places, by a logistic curve of a cubic.
pub(super) fn normal_share_below(deviations: f64) -> f64 {
    (1_000.0 * expected_score(1.5976 * deviations + 0.070_566 * deviations.powi(3))).round() / 1_000.0
}
