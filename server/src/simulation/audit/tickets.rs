//! Every game from the queue must come from a ticket, and none from a ticket whose `unqueue` was confirmed.

use anyhow::{Context, Result};
use boardwire_protocol::RoomId;
use uuid::Uuid;

/// In the order issued.
#[derive(Default)]
pub(super) struct Tickets(Vec<(Uuid, Fate)>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Open,
    Void,
    LedTo(RoomId),
}

impl Tickets {
    /// A person's new ticket replaces the old. A bot's old one may have been matched a moment ago, so it stays open.
    pub(super) fn issue(&mut self, player: Uuid, is_bot: bool) {
        if let Some(old) = self.latest(player).filter(|_| !is_bot) {
            self.withdraw(old);
        }
        self.0.push((player, Fate::Open));
    }

    pub(super) fn latest(&self, player: Uuid) -> Option<usize> {
        self.0.iter().rposition(|&(holder, _)| holder == player)
    }

    /// Returns what had become of the ticket until now.
    pub(super) fn withdraw(&mut self, ticket: usize) -> Fate {
        std::mem::replace(&mut self.0[ticket].1, Fate::Void)
    }

    pub(super) fn spend(&mut self, player: Uuid, room: RoomId) -> Result<()> {
        let ticket = self.0.iter_mut().find(|ticket| **ticket == (player, Fate::Open));
        ticket.with_context(|| format!("{room} comes from a ticket that {player} does not hold"))?.1 =
            Fate::LedTo(room);
        Ok(())
    }

    /// Reopens the tickets of a room that could not be stored.
    pub(super) fn refund(&mut self, room: RoomId) {
        let spent = self.0.iter_mut().filter(|(_, fate)| *fate == Fate::LedTo(room));
        spent.for_each(|(_, fate)| *fate = Fate::Open);
    }
}
