//! The claims that players have on seats.

use boardwire_games::{GameKind, Seat};
use boardwire_protocol::{Error, RoomId};
use uuid::Uuid;

use super::{Lobby, Seating};
use crate::connection::Notice;
use crate::matchmaking::check_may_sit;
use crate::time::Timestamp;

const MAX_LINGERING: usize = 16;

/// What a finished game means for one of its players.
pub(crate) struct GameResult {
    pub game: GameKind,
    pub aborted: bool,
    /// Whether this player aborted a game that the queue had arranged.
    pub wasted_a_match: bool,
    pub new_rating: Option<i32>,
}

impl Lobby {
    pub(crate) fn seatings(&self, player: Uuid) -> &[Seating] {
        self.members.get(&player).map_or(&[], |member| &member.seats)
    }

    pub(crate) fn is_tied_to_a_room(&self, player: Uuid) -> bool {
        self.members.get(&player).is_some_and(|member| !member.seats.is_empty() || !member.lingering.is_empty())
    }

    pub(crate) fn check_may_sit(&self, player: Uuid, bot: bool) -> Result<(), Error> {
        check_may_sit(self.seatings(player).iter().map(|seating| seating.room), bot)
    }

    /// Follows [`Lobby::check_may_sit`] under the same lock.
    pub(crate) fn claim(&mut self, player: Uuid, bot: bool, seating: Seating) {
        self.members.entry(player).or_default().seats.push(seating);
        if self.check_may_sit(player, bot).is_err() {
            self.unqueue(player);
        }
    }

    /// Once a claimed seat is stored, the player's finished rooms can let them go.
    pub(crate) fn confirm_claim(&mut self, player: Uuid) {
        if let Some(member) = self.members.get_mut(&player) {
            member.lingering.drain(..).for_each(move_on);
        }
    }

    /// Forgets everything that ties the player to this room.
    pub(crate) fn release(&mut self, player: Uuid, room: RoomId) {
        let Some(member) = self.members.get_mut(&player) else { return };
        member.seats.retain(|seating| seating.room != room);
        member.lingering.retain(|seating| seating.room != room);
        member.matched.take_if(|matched| *matched == room);
        self.drop_if_unused(player);
    }

    /// Frees the seat of a game that has just been recorded.
    pub(crate) fn finish(&mut self, player: Uuid, seating: Seating, result: GameResult, now: Timestamp) {
        let member = self.members.entry(player).or_default();
        member.seats.retain(|other| other.room != seating.room);
        member.matched.take_if(|matched| *matched == seating.room);
        member.past.last_room = Some(seating.room);
        if !result.aborted {
            let form = member.past.form_mut(result.game);
            form.seat_balance += if seating.seat == Seat::First { 1 } else { -1 };
            form.rating = result.new_rating.or(form.rating);
        }
        match &mut self.aborts {
            Some(aborts) if result.wasted_a_match => aborts.strike(player, now),
            Some(aborts) if !result.aborted => aborts.forgive_one(player),
            _ => {}
        }
        self.linger(player, seating);
    }

    /// Asks that a finished room be told when this player queues or sits down elsewhere.
    pub(crate) fn linger(&mut self, player: Uuid, seating: Seating) {
        let lingering = &mut self.members.entry(player).or_default().lingering;
        lingering.retain(|other| other.room != seating.room);
        lingering.push(seating);
        if lingering.len() > MAX_LINGERING {
            move_on(lingering.remove(0));
        }
    }
}

fn move_on(seating: Seating) {
    seating.doorbell.ring(Notice::MovedOn(seating.seat));
}
