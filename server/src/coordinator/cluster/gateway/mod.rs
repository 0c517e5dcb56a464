//! Routing between this node's sockets and their players' rooms and tickets. The sockets outlast lease sessions
//! and links, so their routes are set up again after each.

mod blocks;
mod presence;
mod repair;
mod requests;
mod tickets;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use boardwire_protocol::RoomId;
use boardwire_protocol::message::Ticket;
use dashmap::DashMap;
use parking_lot::Mutex;
use tokio::sync::{Notify, OwnedMutexGuard};
use uuid::Uuid;

use super::Node;
use super::client::Client;
use super::frame::{Frame, ToRooms};
use super::lease_session::LeaseSession;
use super::link::Link;
use crate::domain::supports::Supports;
use crate::store::NodeId;

/// How many players go into one transaction, which locks them all.
const PLAYERS_AT_ONCE: usize = 200;

#[derive(Default)]
pub(super) struct Gateway {
    members: Mutex<HashMap<Uuid, LocalPlayer>>,
    clients: DashMap<u64, Arc<Client>>,
    /// Players who have lost the route to a room, or whom this lease session has yet to make present.
    needing_repair: Mutex<HashSet<Uuid>>,
    needs_repair: Notify,
    /// Players whose last connection has closed, which the database has yet to be told.
    departed: Mutex<HashSet<Uuid>>,
    has_departures: Notify,
    /// Players whose blocks may have changed through another node.
    stale_blocks: Mutex<HashSet<Uuid>>,
    has_stale_blocks: Notify,
    pub tokens_in_doubt: Notify,
}

#[derive(Default)]
struct LocalPlayer {
    /// The lease session under which their presence may have been stored.
    entered_in: Option<NodeId>,
    /// The lease session under which it is known to be stored, and all their connections know their seats.
    settled_in: Option<NodeId>,
    /// What their stored presence may say that their connections support.
    supports: Supports,
    /// The ticket that their connections were last told of.
    ticket: Option<Ticket>,
    /// Held from a write about the player until they have been told of it, so that they hear things in order.
    lock: Arc<tokio::sync::Mutex<()>>,
}

impl Gateway {
    /// `None` if the player is not here.
    async fn lock_player(&self, player: Uuid) -> Option<OwnedMutexGuard<()>> {
        let lock = self.members.lock().get(&player)?.lock.clone();
        Some(lock.lock_owned().await)
    }

    fn update(&self, player: Uuid, change: impl FnOnce(&mut LocalPlayer)) {
        self.members.lock().entry(player).and_modify(change);
    }
}

impl Node {
    /// Whether a connection has closed that supported something which the player's others here do not.
    fn has_stale_supports(&self, player: Uuid) -> bool {
        self.gateway.members.lock().get(&player).is_some_and(|it| it.supports != self.registry.supports_of(player))
    }

    fn clients_of(&self, player: Uuid) -> Vec<Arc<Client>> {
        let connections = self.registry.connections_of(player);
        connections.iter().filter_map(|connection| Some(self.gateway.clients.get(&connection.id())?.clone())).collect()
    }

    /// Connects the player's sockets to a room in which they have a seat, at the other end of the link.
    pub(super) async fn attach_player(
        &self,
        lease: &Arc<LeaseSession>,
        link: &Link,
        player: Uuid,
        room: RoomId,
        withdrawn: Option<Ticket>,
    ) {
        let Some(_locked) = self.gateway.lock_player(player).await else { return };
        match withdrawn {
            Some(ticket) => self.tell_of_ticket(lease, player, ticket, false, None),
            None => self.gateway.update(player, |member| member.ticket = None),
        }
        for client in self.clients_of(player) {
            repair::resume(lease, link, client, room);
        }
        self.tell_their_rooms(lease, player, Some(link.peer), || ToRooms::MovedOn { player });
    }

    /// Sends to each node that knows one of the player's connections.
    fn tell_their_rooms(
        &self,
        lease: &LeaseSession,
        player: Uuid,
        except: Option<NodeId>,
        frame: impl Fn() -> ToRooms,
    ) {
        let connections = self.registry.connections_of(player);
        for link in lease.links().into_iter().filter(|link| Some(link.peer) != except) {
            if connections.iter().any(|connection| link.attached(connection.id()).is_some()) {
                link.send(Frame::ToRooms(frame()));
            }
        }
    }
}
