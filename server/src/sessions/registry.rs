//! The connections to this process by player, and everything that they are told from outside a room.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use boardwire_protocol::message::{Ticket, Welcome};
use boardwire_protocol::{Message, RoomId};
use parking_lot::Mutex;
use tokio::sync::watch;
use uuid::Uuid;

use super::Arrival;
use super::invitations::StaleInvitations;
use crate::domain::matchmaking::Aborts;
use crate::domain::supports::Supports;
use crate::net::connection::{Connection, Identity, Reply};
use crate::support::token::TokenHash;

pub(crate) struct SessionRegistry {
    /// No other lock is taken under this one, except a connection's own.
    pub(super) players: Mutex<HashMap<Uuid, Connections>>,
    /// `None` when rate limits are off.
    pub(super) aborts: Option<Mutex<Aborts>>,
    /// Counts the changes after which a tournament's copy in memory may be out of date.
    pub player_changes: AtomicU64,
    /// Counts the changes to hosted bots, which the ladders wait for.
    pub bot_changes: watch::Sender<u64>,
    pub(super) stale_invitations: StaleInvitations,
}

#[derive(Default)]
pub(super) struct Connections {
    pub welcomed: Vec<Arc<Connection>>,
    /// Those whose `hello` is still being looked up.
    pub arriving: Vec<Arc<Connection>>,
    /// The open invitations that each connection has been told of, by its id.
    pub invited_to: HashMap<u64, HashSet<RoomId>>,
}

impl SessionRegistry {
    pub(crate) fn new(aborts_cost_a_wait: bool) -> Arc<SessionRegistry> {
        let aborts = aborts_cost_a_wait.then(Mutex::default);
        Arc::new(SessionRegistry {
            players: Mutex::default(),
            aborts,
            player_changes: AtomicU64::default(),
            bot_changes: watch::Sender::default(),
            stale_invitations: StaleInvitations::default(),
        })
    }

    /// From now on, a revocation of the player's tokens finds this connection.
    pub(crate) fn arrive(&self, player: Uuid, connection: &Arc<Connection>) {
        self.players.lock().entry(player).or_default().arriving.push(connection.clone());
    }

    /// Answers `hello`. Returns `false` if the connection has closed meanwhile.
    pub(crate) fn welcome(
        &self,
        arrival: Arrival,
        rooms: Vec<RoomId>,
        ticket: Option<Ticket>,
        last: Option<RoomId>,
    ) -> bool {
        let (Arrival { reply, player, token, supports, .. }, mut players) = (arrival, self.players.lock());
        let Some(Connections { welcomed, arriving, .. }) = players.get_mut(&player.id) else { return false };
        let Some(index) = arriving.iter().position(|it| it.id() == reply.connection().id()) else { return false };
        welcomed.push(arriving.remove(index));
        reply.connection().identify(Identity { player: player.clone(), token: TokenHash::of(&token), supports });
        let mut welcome = Welcome::new(player, token);
        (welcome.rooms, welcome.ticket, welcome.last_room) = (rooms, ticket, last);
        reply.answer(&Message::Welcome(welcome));
        true
    }

    pub(super) fn remove(&self, player: Uuid, connection: &Connection) {
        let mut players = self.players.lock();
        let Some(Connections { welcomed, arriving, .. }) = players.get_mut(&player) else { return };
        welcomed.retain(|other| other.id() != connection.id());
        arriving.retain(|other| other.id() != connection.id());
        if welcomed.is_empty() && arriving.is_empty() {
            players.remove(&player);
        }
    }

    /// Whether the player has a connection here, even one that is still arriving.
    pub(crate) fn knows(&self, player: Uuid) -> bool {
        self.players.lock().contains_key(&player)
    }

    pub(crate) fn connected_players(&self) -> Vec<Uuid> {
        self.players.lock().keys().copied().collect()
    }

    pub(crate) fn connections_of(&self, player: Uuid) -> Vec<Arc<Connection>> {
        self.players.lock().get(&player).map_or_else(Vec::new, |it| it.welcomed.clone())
    }

    /// What any of the player's connections here supports.
    pub(crate) fn supports_of(&self, player: Uuid) -> Supports {
        self.players.lock().get(&player).iter().flat_map(|it| &it.welcomed).map(|it| it.supports()).collect()
    }

    pub(crate) fn connections(&self) -> Vec<Arc<Connection>> {
        self.players.lock().values().flat_map(|it| &it.welcomed).cloned().collect()
    }

    /// Sends the message to each of the player's connections. The one that asked for it gets it as its answer.
    pub(crate) fn tell(&self, player: Uuid, message: &Message, reply: Option<Reply>) {
        let asker = reply.as_ref().map(|reply| reply.connection().id());
        self.connections_of(player).iter().filter(|it| Some(it.id()) != asker).for_each(|it| it.send(message));
        if let Some(reply) = reply {
            reply.answer(message);
        }
    }
}
