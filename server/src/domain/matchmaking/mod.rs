//! Who plays whom, as logic without I/O: tickets and the time go in, and pairs come out.

mod aborts;
mod eligibility;
mod queue;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::time::Duration;

use boardwire_games::{Clock, GameId, GameKind, OpeningRule};
use boardwire_protocol::message;
use hashlink::LinkedHashMap;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub(crate) use aborts::Aborts;
pub(crate) use eligibility::{ROOMS_PER_BOT, check_may_seek, check_may_sit};

use super::blocks::BlockList;
use super::room::{Occupant, Settings};
use crate::support::time::Timestamp;
use queue::{QueueEntry, RatingQueue};

/// How often to call [`Matchmaker::sweep`].
pub(crate) const SWEEP_EVERY: Duration = Duration::from_millis(500);

/// What two tickets must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Seek {
    pub game: GameId,
    pub clock: Clock,
    pub rated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_rule: Option<OpeningRule>,
}

impl Seek {
    /// `seed` draws the map.
    pub(crate) fn settings(self, game: GameKind, seed: u64) -> Settings {
        Settings { opening_rule: self.opening_rule, ..Settings::for_queue(game, self.clock, self.rated, seed) }
    }
}

impl From<Seek> for message::Ticket {
    fn from(seek: Seek) -> message::Ticket {
        let mut ticket = message::Ticket::new(seek.game.to_string(), seek.clock, seek.rated);
        ticket.opening_rule = seek.opening_rule;
        ticket
    }
}

/// One player's entry in a queue. A cluster stores its JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub seek: Seek,
    pub player: Occupant,
    pub people_only: bool,
    /// Games begun on the first seat less games begun on the second.
    pub seat_balance: i64,
    #[serde(skip, default = "Timestamp::now")]
    pub since: Timestamp,
    /// The coordinator fills it in, and keeps it up to date.
    #[serde(skip)]
    pub blocked: BlockList,
}

impl Ticket {
    fn is_kept_from(&self, other: &Ticket) -> bool {
        self.blocked.contains(other.player.id) || other.blocked.contains(self.player.id)
    }
}

/// Two tickets, by seat.
pub(crate) type Pair = [Ticket; 2];

#[derive(Default)]
pub(crate) struct Matchmaker {
    waiting: HashMap<Uuid, (Ticket, QueueEntry)>,
    /// This map and the next keep insertion order, so that the same tickets always give the same pairs.
    queues: LinkedHashMap<Seek, RatingQueue>,
    /// Tickets that sit out until the next sweep.
    parked: LinkedHashMap<Uuid, Ticket>,
    arrivals: u64,
}

impl Matchmaker {
    /// Replaces the player's ticket, and pairs it at once if someone suitable is waiting.
    pub(crate) fn add(&mut self, ticket: Ticket, now: Timestamp) -> Option<Pair> {
        self.remove(ticket.player.id);
        self.arrivals += 1;
        let entry = QueueEntry::new(&ticket, self.arrivals);
        let queue = self.queues.entry(ticket.seek).or_insert_with(RatingQueue::default);
        let is_unblocked = |other| !self.waiting[&other].0.is_kept_from(&ticket);
        if let Some(partner) = queue.best_partner(entry, now, is_unblocked) {
            return Some(seat(self.remove(partner.player)?, ticket));
        }
        queue.insert(entry);
        self.waiting.insert(ticket.player.id, (ticket, entry));
        None
    }

    /// Takes back a ticket whose game could not be opened, without trying again at once.
    pub(crate) fn park(&mut self, ticket: Ticket) {
        self.remove(ticket.player.id);
        self.parked.insert(ticket.player.id, ticket);
    }

    pub(crate) fn remove(&mut self, player: Uuid) -> Option<Ticket> {
        let Some((ticket, entry)) = self.waiting.remove(&player) else { return self.parked.remove(&player) };
        if let Some(queue) = self.queues.get_mut(&ticket.seek) {
            queue.remove(entry);
            if queue.len() == 0 {
                self.queues.remove(&ticket.seek);
            }
        }
        Some(ticket)
    }

    /// Removes the tickets for the games that are not wanted.
    pub(crate) fn retain_games(&mut self, wanted: impl Fn(GameId) -> bool) -> Vec<Ticket> {
        if self.parked.is_empty() && self.queues.keys().all(|seek| wanted(seek.game)) {
            return Vec::new();
        }
        let tickets = self.waiting.values().map(|(ticket, _)| ticket).chain(self.parked.values());
        let mut players = Vec::from_iter(tickets.filter(|it| !wanted(it.seek.game)).map(|it| it.player.id));
        players.sort_unstable();
        players.into_iter().filter_map(|player| self.remove(player)).collect()
    }

    pub(crate) fn seek_of(&self, player: Uuid) -> Option<Seek> {
        self.waiting.get(&player).map(|(ticket, _)| ticket).or(self.parked.get(&player)).map(|ticket| ticket.seek)
    }

    pub(crate) fn lengths(&self) -> impl Iterator<Item = (Seek, usize)> {
        self.queues.iter().map(|(&seek, queue)| (seek, queue.len()))
    }

    /// Pairs those whom waiting has made acceptable to each other, closest ratings first.
    pub(crate) fn sweep(&mut self, now: Timestamp) -> Vec<Pair> {
        let parked = std::mem::take(&mut self.parked);
        let mut pairs: Vec<_> = parked.into_iter().filter_map(|(_, ticket)| self.add(ticket, now)).collect();
        let rated_queues = self.queues.iter_mut().filter(|(seek, _)| seek.rated);
        let are_unblocked = |one, other| !self.waiting[&one].0.is_kept_from(&self.waiting[&other].0);
        let found: Vec<_> = rated_queues.flat_map(|(_, queue)| queue.take_pairs(now, are_unblocked)).collect();
        pairs.extend(found.into_iter().filter_map(|[one, other]| Some(seat(self.remove(one)?, self.remove(other)?))));
        pairs
    }
}

/// The first seat goes to whoever has had it less, and otherwise to whoever has waited longer.
fn seat(one: Ticket, other: Ticket) -> Pair {
    if (one.seat_balance, one.since) <= (other.seat_balance, other.since) { [one, other] } else { [other, one] }
}
