//! The totals of two entries against each other. Their JSON is stored, so fields may only be added.

use serde::{Deserialize, Serialize};

use super::EntryId;

/// Two entries that have played the same pair of games this often are taken to have no other.
const REPEATS: u32 = 4;

/// The two entries, and their totals with the first as side 0.
pub(crate) type Matchups = Vec<([EntryId; 2], Matchup)>;

/// Two games from one start, with the seats swapped. Arrays are by side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PairResult {
    pub wins: [u32; 2],
    pub forfeits: [u32; 2],
    pub thinking_ms: [u64; 2],
    /// Equal for pairs in which the same games were played.
    pub fingerprint: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Matchup {
    /// How many pairs gave side 0 no points, half a point, and so on up to two.
    by_score: [u32; 5],
    pub wins: [u32; 2],
    pub forfeits: [u32; 2],
    pub thinking_ms: [u64; 2],
    /// That of every pair so far, or `None` once two have differed.
    only_fingerprint: Option<u64>,
}

impl Matchup {
    pub(crate) fn add(&mut self, pair: PairResult) {
        let is_alike = self.pairs() == 0 || self.only_fingerprint == Some(pair.fingerprint);
        self.only_fingerprint = is_alike.then_some(pair.fingerprint);
        self.by_score[(2 + pair.wins[0] - pair.wins[1]) as usize] += 1;
        for side in 0..2 {
            self.wins[side] += pair.wins[side];
            self.forfeits[side] += pair.forfeits[side];
            self.thinking_ms[side] += pair.thinking_ms[side];
        }
    }

    pub(super) fn swapped(mut self) -> Matchup {
        self.by_score.reverse();
        self.wins.reverse();
        self.forfeits.reverse();
        self.thinking_ms.reverse();
        self
    }

    pub(crate) fn pairs(&self) -> u32 {
        self.by_score.iter().sum()
    }

    pub(super) fn draws(&self) -> u32 {
        2 * self.pairs() - self.wins[0] - self.wins[1]
    }

    pub(super) fn is_repeated(&self) -> bool {
        self.only_fingerprint.is_some() && self.pairs() > 1
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.is_repeated() && self.pairs() >= REPEATS
    }

    /// Each score that side 0 can have in a pair, and how many pairs with it count. Repeating one pair shows nothing new.
    pub(super) fn evidence(&self) -> impl Iterator<Item = (f64, f64)> {
        let most = if self.is_repeated() { 1 } else { u32::MAX };
        [0.0, 0.5, 1.0, 1.5, 2.0].into_iter().zip(self.by_score.map(|pairs| f64::from(pairs.min(most))))
    }

    pub(super) fn counted_games(&self) -> f64 {
        self.evidence().map(|(_, pairs)| 2.0 * pairs).sum()
    }
}
