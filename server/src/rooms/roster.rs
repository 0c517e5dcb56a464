//! The players of this process's rooms, with their connections and seats. Every way into a room claims the seat here,
//! under one lock, which keeps a person to one game however requests race. Only a game's last move takes that lock.

use std::collections::HashMap;
use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::{Error, RoomId};
use uuid::Uuid;

use crate::domain::matchmaking::check_may_sit;
use crate::net::connection::{Connection, RoomSignals, Signal};

const MAX_LINGERING: usize = 16;

#[derive(Default)]
pub(crate) struct Roster(HashMap<Uuid, Member>);

/// A player who is connected or whom a room still refers to.
#[derive(Default)]
struct Member {
    connections: Vec<Arc<Connection>>,
    /// Waiting and live rooms.
    seats: Vec<Seating>,
    /// Finished rooms that the player has not moved on from.
    lingering: Vec<Seating>,
    /// The game that the latest ticket led to, while it lasts.
    matched: Option<RoomId>,
}

/// A seat in a room, and the way to tell that room about its player.
#[derive(Clone)]
pub(super) struct Seating {
    pub room: RoomId,
    /// The one that the player started on.
    pub seat: Seat,
    pub signals: RoomSignals,
}

impl Member {
    fn signal_presence(&self) {
        self.seats.iter().chain(&self.lingering).for_each(|seating| seating.signals.signal(Signal::Attendance));
    }
}

impl Roster {
    /// For a connection that has had its `welcome`. The player's rooms then send it their `state`.
    pub(crate) fn attach(&mut self, player: Uuid, connection: Arc<Connection>) {
        let member = self.0.entry(player).or_default();
        member.connections.push(connection);
        member.signal_presence();
    }

    pub(crate) fn detach(&mut self, player: Uuid, connection: &Connection) {
        self.change(player, |member| {
            member.connections.retain(|other| other.id() != connection.id());
            // Under an opening rule, it also matters which connections are left.
            if !member.connections.iter().any(|other| other.supports() == connection.supports()) {
                member.signal_presence();
            }
        });
    }

    pub(crate) fn connections(&self, player: Uuid) -> &[Arc<Connection>] {
        self.0.get(&player).map_or(&[], |member| &member.connections)
    }

    /// The player's waiting and live rooms.
    pub(crate) fn rooms(&self, player: Uuid) -> impl ExactSizeIterator<Item = RoomId> {
        self.seats(player).iter().map(|seating| seating.room)
    }

    fn seats(&self, player: Uuid) -> &[Seating] {
        self.0.get(&player).map_or(&[], |member| &member.seats)
    }

    pub(crate) fn signal_rooms(&self, player: Uuid, signal: impl Fn(Seat) -> Signal) {
        self.seats(player).iter().for_each(|seating| seating.signals.signal(signal(seating.seat)));
    }

    pub(crate) fn is_tied_to_a_room(&self, player: Uuid) -> bool {
        self.0.get(&player).is_some_and(|member| !member.seats.is_empty() || !member.lingering.is_empty())
    }

    pub(crate) fn check_may_sit(&self, player: Uuid, bot: bool) -> Result<(), Error> {
        check_may_sit(self.rooms(player), bot)
    }

    /// Follows [`Roster::check_may_sit`] under the same lock.
    pub(super) fn claim(&mut self, player: Uuid, seating: Seating) {
        self.0.entry(player).or_default().seats.push(seating);
    }

    /// Once a claimed seat is stored, the player's finished rooms can let them go.
    pub(crate) fn confirm_claim(&mut self, player: Uuid) {
        self.change(player, |member| member.lingering.drain(..).for_each(move_on));
    }

    /// Forgets everything that ties the player to this room.
    pub(super) fn release(&mut self, player: Uuid, room: RoomId) {
        self.change(player, |member| {
            member.seats.retain(|seating| seating.room != room);
            member.lingering.retain(|seating| seating.room != room);
            member.matched.take_if(|matched| *matched == room);
        });
    }

    /// Asks that a finished room be told when this player queues or sits down elsewhere.
    pub(super) fn linger(&mut self, player: Uuid, seating: Seating) {
        self.release(player, seating.room);
        let lingering = &mut self.0.entry(player).or_default().lingering;
        lingering.push(seating);
        if lingering.len() > MAX_LINGERING {
            move_on(lingering.remove(0));
        }
    }

    /// Withdraws the player's offers of a rematch.
    pub(crate) fn note_queued(&mut self, player: Uuid) {
        self.change(player, |member| {
            member.matched = None;
            member.lingering.iter().for_each(|seating| seating.signals.signal(Signal::Queued(seating.seat)));
        });
    }

    pub(crate) fn note_match(&mut self, player: Uuid, room: RoomId) {
        self.change(player, |member| member.matched = Some(room));
    }

    pub(crate) fn matched(&self, player: Uuid) -> Option<RoomId> {
        self.0.get(&player)?.matched
    }

    /// Does nothing for a player who is not here, and drops one whom the change leaves unused.
    fn change(&mut self, player: Uuid, change: impl FnOnce(&mut Member)) {
        let Some(member) = self.0.get_mut(&player) else { return };
        change(member);
        if member.connections.is_empty() && member.seats.is_empty() && member.lingering.is_empty() {
            self.0.remove(&player);
        }
    }
}

fn move_on(seating: Seating) {
    seating.signals.signal(Signal::MovedOn(seating.seat));
}
