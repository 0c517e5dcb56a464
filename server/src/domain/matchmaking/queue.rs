//! The tickets that seek the same game, ordered by rating so that a partner is a look-up and not a scan.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::Bound::{Excluded, Unbounded};

use uuid::Uuid;

use super::Ticket;
use crate::domain::rating;
use crate::support::time::Timestamp;

/// After this long a ticket accepts anyone.
const ANY_GAP_AFTER_MS: u32 = 25_000;

#[cfg(test)]
thread_local! {
    /// Lets a test show how the work grows without timing it.
    pub(super) static LOOK_UPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// The widest rating gap that is acceptable after a wait: 150 after 5 s, 400 after 10 s, 1,200 after 20 s.
fn accepted_gap(waited_ms: u32) -> u32 {
    let tenths = waited_ms / 100;
    if waited_ms >= ANY_GAP_AFTER_MS { u32::MAX } else { 2 * tenths + tenths * tenths / 50 }
}

/// Tickets of one class are alike in whom they may meet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpponentClass {
    bot: bool,
    people_only: bool,
}

impl OpponentClass {
    const ALL: [OpponentClass; 4] = [
        OpponentClass { bot: false, people_only: false },
        OpponentClass { bot: false, people_only: true },
        OpponentClass { bot: true, people_only: false },
        OpponentClass { bot: true, people_only: true },
    ];

    fn index(self) -> usize {
        2 * usize::from(self.bot) + usize::from(self.people_only)
    }

    fn may_meet(self, other: OpponentClass) -> bool {
        !(self.people_only && other.bot || other.people_only && self.bot)
    }
}

/// A ticket's sort key in its queue. Unrated tickets all have the same rating, so they pair in order of arrival.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QueueEntry {
    rating: i32,
    arrival: u64,
    since: Timestamp,
    class: OpponentClass,
    /// Tickets of one account never meet. In an unrated queue this is the player's own id.
    account: Uuid,
    pub player: Uuid,
}

impl QueueEntry {
    pub(super) fn new(ticket: &Ticket, arrival: u64) -> QueueEntry {
        let rating = ticket.player.rating.filter(|_| ticket.seek.rated).unwrap_or(rating::INITIAL);
        let class = OpponentClass { bot: ticket.player.bot, people_only: ticket.people_only };
        let account = if ticket.seek.rated { ticket.player.account() } else { ticket.player.id };
        QueueEntry { rating, arrival, since: ticket.since, class, account, player: ticket.player.id }
    }

    fn gap(self, other: QueueEntry) -> u32 {
        self.rating.abs_diff(other.rating)
    }
}

#[derive(Default)]
pub(super) struct RatingQueue([BTreeSet<QueueEntry>; 4]);

impl RatingQueue {
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(BTreeSet::len).sum()
    }

    pub(super) fn insert(&mut self, entry: QueueEntry) {
        self.0[entry.class.index()].insert(entry);
    }

    pub(super) fn remove(&mut self, entry: QueueEntry) {
        self.0[entry.class.index()].remove(&entry);
    }

    fn contains(&self, entry: QueueEntry) -> bool {
        self.0[entry.class.index()].contains(&entry)
    }

    /// The closest neighbour that `entry` may meet, if the longer of their waits allows the gap. `is_unblocked` is asked
    /// about each candidate.
    pub(super) fn best_partner(
        &self,
        entry: QueueEntry,
        now: Timestamp,
        is_unblocked: impl Fn(Uuid) -> bool,
    ) -> Option<QueueEntry> {
        #[cfg(test)]
        LOOK_UPS.set(LOOK_UPS.get() + 1);
        let first_of_its_rating = QueueEntry { arrival: 0, ..entry };
        let neighbours = OpponentClass::ALL.into_iter().filter(|class| class.may_meet(entry.class)).flat_map(|class| {
            let entries = &self.0[class.index()];
            let is_eligible = |other: &&QueueEntry| other.account != entry.account && is_unblocked(other.player);
            let above = entries.range((Excluded(first_of_its_rating), Unbounded)).find(is_eligible);
            [entries.range(..first_of_its_rating).rfind(is_eligible), above]
        });
        let acceptable =
            |other: &QueueEntry| entry.gap(*other) <= accepted_gap(now.ms_since(entry.since.min(other.since)));
        neighbours.flatten().copied().filter(acceptable).min_by_key(|&other| (entry.gap(other), other.arrival))
    }

    pub(super) fn take_pairs(&mut self, now: Timestamp, are_unblocked: impl Fn(Uuid, Uuid) -> bool) -> Vec<[Uuid; 2]> {
        // Bots that accept only people do not search: thousands could pick the same person, and all would search again
        // once that person was paired. The people find them instead.
        let seekers = OpponentClass::ALL.into_iter().filter(|class| class.may_meet(*class));
        let proposal = |queue: &RatingQueue, entry: QueueEntry| {
            let partner = queue.best_partner(entry, now, |other| are_unblocked(entry.player, other))?;
            Some(Reverse((entry.gap(partner), entry, partner)))
        };
        let mut proposals: BinaryHeap<_> =
            seekers.flat_map(|class| &self.0[class.index()]).filter_map(|&entry| proposal(self, entry)).collect();

        let mut pairs = Vec::new();
        while let Some(Reverse((_, entry, partner))) = proposals.pop() {
            if !self.contains(entry) {
                continue;
            }
            if self.contains(partner) {
                self.remove(entry);
                self.remove(partner);
                pairs.push([entry.player, partner.player]);
            } else {
                proposals.extend(proposal(self, entry));
            }
        }
        pairs
    }
}
