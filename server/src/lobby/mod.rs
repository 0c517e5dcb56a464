//! Who is online, queueing or seated. It all sits behind one lock, which is what makes "one game per person" and
//! "no game after `unqueue`" hold however requests race. Moves never come here.

mod queue;
mod seats;

use std::collections::HashMap;
use std::sync::Arc;

use boardwire_games::{GameKind, Seat};
use boardwire_protocol::message::Welcome;
use boardwire_protocol::{Message, Player, RoomId, close};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub(crate) use seats::GameResult;

use crate::connection::{Connection, Doorbell, Identity, Notice, Reply};
use crate::matchmaking::{Aborts, Matchmaker};
use crate::rating;
use crate::room::Occupant;
use crate::store::{Form, Past};
use crate::token::TokenHash;

pub(crate) struct Lobby {
    members: HashMap<Uuid, Member>,
    matchmaker: Matchmaker,
    /// `None` when rate limits are off.
    aborts: Option<Aborts>,
}

/// A player who is connected or whom a room still refers to.
#[derive(Default)]
struct Member {
    connections: Vec<Arc<Connection>>,
    /// Connections whose `hello` is still being looked up. They keep the member, and so its news, from being dropped.
    arriving: Vec<Arc<Connection>>,
    /// Waiting and live rooms.
    seats: Vec<Seating>,
    /// Finished rooms that the player has not moved on from.
    lingering: Vec<Seating>,
    /// The game that the latest ticket led to, while it lasts.
    matched: Option<RoomId>,
    past: Past,
}

/// A seat in a room, and the way to tell that room about its player.
#[derive(Clone)]
pub(crate) struct Seating {
    pub room: RoomId,
    pub seat: Seat,
    pub doorbell: Doorbell,
}

/// Which of a player's tokens no longer work.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Revoked {
    One(TokenHash),
    AllBut(TokenHash),
    All,
}

impl Revoked {
    pub(crate) fn covers(self, token: TokenHash) -> bool {
        match self {
            Revoked::One(revoked) => token == revoked,
            Revoked::AllBut(kept) => token != kept,
            Revoked::All => true,
        }
    }
}

impl Member {
    fn tell(&self, message: &Message) {
        self.connections.iter().for_each(|connection| connection.send(message));
    }

    fn ring_attendance(&self) {
        self.seats.iter().chain(&self.lingering).for_each(|seating| seating.doorbell.ring(Notice::Attendance));
    }
}

impl Lobby {
    pub(crate) fn new(aborts_cost_a_wait: bool) -> Lobby {
        let aborts = aborts_cost_a_wait.then(Aborts::default);
        Lobby { members: HashMap::new(), matchmaker: Matchmaker::default(), aborts }
    }

    /// Comes before the player's past is read, so that a game that ends meanwhile is not missed.
    pub(crate) fn arrive(&mut self, player: Uuid, connection: &Arc<Connection>) {
        self.members.entry(player).or_default().arriving.push(connection.clone());
    }

    /// Sends `welcome` under the lock, so that it comes before anything that it mentions.
    pub(crate) fn admit(&mut self, reply: Reply, player: Player, token: String, stored: Past) {
        let connection = reply.connection().clone();
        let member = self.members.entry(player.id).or_default();
        member.arriving.retain(|other| other.id() != connection.id());
        member.past.fill_in(stored);

        connection.identify(Identity { player: player.clone(), token: TokenHash::of(&token) });
        let mut welcome = Welcome::new(player, token);
        welcome.rooms = member.seats.iter().map(|seating| seating.room).collect();
        welcome.ticket = self.matchmaker.seek_of(welcome.player.id).map(Into::into);
        welcome.last_room = member.past.last_room;
        reply.answer(&Message::Welcome(welcome));

        member.connections.push(connection);
        member.ring_attendance();
    }

    /// For a connection that has had its `welcome` from another node.
    pub(crate) fn attach(&mut self, player: Uuid, connection: Arc<Connection>) {
        let member = self.members.entry(player).or_default();
        member.connections.push(connection);
        member.ring_attendance();
    }

    pub(crate) fn note_past(&mut self, player: Uuid, stored: Past) {
        if let Some(member) = self.members.get_mut(&player) {
            member.past.fill_in(stored);
        }
    }

    pub(crate) fn depart(&mut self, player: Uuid, connection: &Connection) {
        let Some(member) = self.members.get_mut(&player) else { return };
        member.arriving.retain(|other| other.id() != connection.id());
        member.connections.retain(|other| other.id() != connection.id());
        if member.connections.is_empty() {
            member.ring_attendance();
            self.matchmaker.remove(player);
        }
        self.drop_if_unused(player);
    }

    pub(crate) fn connections(&self, player: Uuid) -> &[Arc<Connection>] {
        self.members.get(&player).map_or(&[], |member| &member.connections)
    }

    pub(crate) fn all_connections(&self) -> impl Iterator<Item = &Arc<Connection>> {
        self.members.values().flat_map(|member| member.connections.iter().chain(&member.arriving))
    }

    /// A connection that is still arriving is told to come again, and learns then whether its own token is good.
    pub(crate) fn close_connections(&self, player: Uuid, revoked: Revoked, code: u16) {
        let Some(member) = self.members.get(&player) else { return };
        member.arriving.iter().for_each(|connection| connection.close(close::RESTARTING));
        let chosen = member.connections.iter().filter(|it| it.uses(|token| revoked.covers(token)));
        chosen.for_each(|connection| connection.close(code));
    }

    pub(crate) fn knows(&self, player: Uuid) -> bool {
        self.members.contains_key(&player)
    }

    /// The player as they would sit down to this game now.
    pub(crate) fn occupant(&self, player: &Player, game: GameKind, rated: bool) -> Occupant {
        Occupant::new(player, self.form(player.id, game).rating.or(rated.then_some(rating::INITIAL)))
    }

    pub(crate) fn form(&self, player: Uuid, game: GameKind) -> Form {
        self.members.get(&player).map(|member| member.past.form(game)).unwrap_or_default()
    }

    fn drop_if_unused(&mut self, player: Uuid) {
        let unused = |member: &Member| {
            let offline = member.connections.is_empty() && member.arriving.is_empty();
            offline && member.seats.is_empty() && member.lingering.is_empty()
        };
        if self.members.get(&player).is_some_and(unused) {
            self.members.remove(&player);
        }
    }
}
