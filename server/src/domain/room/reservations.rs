//! Seats that only one player may take: a challenged player's, or both in a room that a site's back end arranged.

use boardwire_games::Seat;
use boardwire_protocol::{Error, ErrorCode, Player, Status};
use uuid::Uuid;

use super::event::Event;
use super::{Cause, Occupant, Room};
use crate::support::time::Timestamp;

impl Room {
    pub(super) fn reserved_for(&self, seat: Seat) -> Option<&Occupant> {
        self.reserved.as_ref()?[seat].as_ref()
    }

    pub(crate) fn reserved_seat_of(&self, player: Uuid) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.reserved_for(seat).is_some_and(|it| it.id == player))
    }

    /// The players for whom a seat is reserved, even if they have taken it. A game that has begun has none.
    pub(crate) fn invitees(&self) -> impl Iterator<Item = Uuid> {
        Seat::BOTH.into_iter().filter_map(|seat| Some(self.reserved_for(seat)?.id))
    }

    pub(crate) fn seat_to_take(&self, player: Uuid) -> Result<Seat, Error> {
        let free_seat = self.free_seat().filter(|_| self.status() == Status::Waiting);
        let free_seat = free_seat.ok_or_else(|| room_full("both seats are taken; you can watch"))?;
        if self.reserved.is_none() {
            return Ok(free_seat);
        }
        self.reserved_seat_of(player).ok_or_else(|| room_full("the seats are reserved for others; you can watch"))
    }

    pub(super) fn decline_invitation(&self, seat: Seat, now: Timestamp) -> Vec<Event> {
        let mut events = self.abort(Seat::BOTH.map(|other| other == seat), now);
        if let Some(Event::Ended(ending)) = events.last_mut() {
            ending.forfeit_cause = Some(Cause::Declined);
        }
        events
    }

    /// By seat: whether it is reserved and still empty, or else is taken by the player whom the game waits for.
    pub(super) fn unanswered_invitations(&self) -> [bool; 2] {
        let is_awaited =
            |seat: Seat| self.seats[seat].is_none() || (self.free_seat().is_none() && self.is_missed(seat));
        Seat::BOTH.map(|seat| self.reserved_for(seat).is_some() && is_awaited(seat))
    }

    pub(super) fn reserved_players(&self) -> Option<[Option<Player>; 2]> {
        let reserved = self.reserved.as_ref().filter(|_| self.status() == Status::Waiting)?;
        Some(reserved.each_ref().map(|occupant| occupant.as_ref().map(Occupant::player)))
    }
}

fn room_full(message: &str) -> Error {
    Error::new(ErrorCode::RoomFull, message)
}
