//! Tickets. A pair that comes out of here must be seated before the lobby is unlocked.

use boardwire_protocol::{Message, RoomId};
use uuid::Uuid;

use super::{Lobby, Member};
use crate::connection::{Notice, Reply};
use crate::matchmaking::{Pair, Seek, Ticket, check_may_seek};
use crate::time::Timestamp;

impl Lobby {
    pub(crate) fn queue(&mut self, reply: Reply, seek: Seek, people_only: bool, now: Timestamp) -> Option<Pair> {
        let player = reply.player();
        let may_seek = check_may_seek(player, seek, self.aborts.as_ref(), now);
        if let Err(error) = may_seek.and_then(|()| self.check_may_sit(player.id, player.bot)) {
            reply.refuse(error);
            return None;
        }
        let ticket = Ticket {
            seek,
            player: self.occupant(player, seek.game, seek.rated),
            people_only,
            seat_balance: self.form(player.id, seek.game).seat_balance,
            since: now,
        };
        self.note_queued(player.id);
        let member = self.members.get_mut(&player.id)?;
        member.matched = None;

        let queued = Message::Queued(seek.into());
        let others = member.connections.iter().filter(|other| other.id() != reply.connection().id());
        others.for_each(|other| other.send(&queued));
        reply.answer(&queued);
        self.matchmaker.add(ticket, now)
    }

    /// Replaces or withdraws a hosted bot's ticket. It gets none while its last one's game lasts.
    pub(crate) fn set_hosted_ticket(&mut self, bot: Uuid, ticket: Option<Ticket>) -> Option<Pair> {
        self.matchmaker.remove(bot);
        let is_matched = self.members.get(&bot).is_some_and(|member| member.matched.is_some());
        let ticket = ticket.filter(|_| !is_matched && self.check_may_sit(bot, true).is_ok())?;
        let now = ticket.since;
        self.matchmaker.add(ticket, now)
    }

    /// Withdraws the player's offers of a rematch.
    pub(crate) fn note_queued(&self, player: Uuid) {
        let lingering = self.members.get(&player).into_iter().flat_map(|member| &member.lingering);
        lingering.for_each(|seating| seating.doorbell.ring(Notice::Queued(seating.seat)));
    }

    /// Withdraws the player's ticket. If it is too late, returns the room that the ticket led to.
    pub(crate) fn unqueue(&mut self, player: Uuid) -> Option<RoomId> {
        let member = self.members.get(&player)?;
        if let Some(ticket) = self.matchmaker.remove(player) {
            member.tell(&Message::Unqueued(ticket.seek.into()));
        }
        member.matched
    }

    pub(crate) fn note_match(&mut self, player: Uuid, room: RoomId) {
        if let Some(member) = self.members.get_mut(&player) {
            member.matched = Some(room);
        }
    }

    /// Gives back a ticket whose game could not be opened, unless the player has left or asked for something else.
    pub(crate) fn requeue(&mut self, ticket: Ticket, room: RoomId) {
        let member = self.members.get(&ticket.player.id);
        let is_here = |member: &Member| ticket.player.is_run_here() || !member.connections.is_empty();
        if member.is_some_and(|member| member.matched == Some(room) && is_here(member)) {
            self.matchmaker.park(ticket);
        }
    }

    pub(crate) fn queue_lengths(&self) -> Vec<(Seek, usize)> {
        self.matchmaker.lengths().collect()
    }

    pub(crate) fn sweep_queues(&mut self, now: Timestamp) -> Vec<Pair> {
        if let Some(aborts) = &mut self.aborts {
            aborts.forget_old(now);
        }
        self.matchmaker.sweep(now)
    }
}
