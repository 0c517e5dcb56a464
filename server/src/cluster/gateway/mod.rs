//! This node's sockets and their players. They outlast terms and links, and are set up again after each.

mod departures;
mod hello;
mod repair;
mod requests;
mod tickets;
mod tokens;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use boardwire_protocol::message::Ticket;
use boardwire_protocol::{Message, RoomId, close};
use dashmap::DashMap;
use parking_lot::Mutex;
use tokio::sync::{Notify, OwnedMutexGuard};
use uuid::Uuid;

use super::client::Client;
use super::frame::{Frame, ToRooms};
use super::link::Link;
use super::term::Term;
use crate::connection::Connection;
use crate::lobby::Revoked;
use crate::store::NodeId;

/// In one transaction, which locks them all.
const PLAYERS_AT_ONCE: usize = 200;

#[derive(Default)]
pub(crate) struct Gateway {
    members: Mutex<HashMap<Uuid, Member>>,
    clients: DashMap<u64, Arc<Client>>,
    /// Who has lost the way to a room, or is not present in this term.
    damaged: Mutex<HashSet<Uuid>>,
    needs_repair: Notify,
    /// Whose last connection has closed, which the database has yet to be told.
    departed: Mutex<HashSet<Uuid>>,
    has_departures: Notify,
    tokens_in_doubt: Notify,
}

#[derive(Default)]
struct Member {
    clients: Vec<Arc<Client>>,
    /// Connections whose `hello` is still being looked up.
    arriving: Vec<Arc<Connection>>,
    /// The term under which the database may have the player here.
    entered_in: Option<NodeId>,
    /// The term under which it does, and all their connections know their seats.
    settled_in: Option<NodeId>,
    /// What their connections were last told.
    ticket: Option<Ticket>,
    /// Held from a write about the player until they have been told of it, so that they hear things in order.
    turn: Arc<tokio::sync::Mutex<()>>,
}

impl Gateway {
    pub(crate) fn connections(&self) -> Vec<Arc<Connection>> {
        self.clients.iter().map(|client| client.connection.clone()).collect()
    }

    pub(crate) fn knows(&self, player: Uuid) -> bool {
        self.members.lock().contains_key(&player)
    }

    fn clients_of(&self, player: Uuid) -> Vec<Arc<Client>> {
        self.members.lock().get(&player).map_or_else(Vec::new, |member| member.clients.clone())
    }

    pub(super) fn tell(&self, player: Uuid, message: &Message) {
        self.clients_of(player).iter().for_each(|client| client.connection.send(message));
    }

    /// `None` if the player is not here.
    async fn take_turn(&self, player: Uuid) -> Option<OwnedMutexGuard<()>> {
        let turn = self.members.lock().get(&player)?.turn.clone();
        Some(turn.lock_owned().await)
    }

    /// A connection that is still arriving is told to come again, and learns then whether its own token is good.
    pub(super) fn close_connections(&self, player: Uuid, revoked: Revoked, code: u16) {
        let members = self.members.lock();
        let Some(member) = members.get(&player) else { return };
        member.arriving.iter().for_each(|connection| connection.close(close::RESTARTING));
        let connections = member.clients.iter().map(|client| &client.connection);
        connections.filter(|it| it.uses(|token| revoked.covers(token))).for_each(|connection| connection.close(code));
    }

    /// The player has a seat at the other end of the link.
    pub(super) async fn summon(
        &self,
        term: &Arc<Term>,
        link: &Link,
        player: Uuid,
        room: RoomId,
        withdrawn: Option<Ticket>,
    ) {
        let Some(_turn) = self.take_turn(player).await else { return };
        match withdrawn {
            Some(ticket) => self.tell_of_ticket(term, player, ticket, false, None),
            None => drop(self.members.lock().get_mut(&player).map(|member| member.ticket = None)),
        }
        for client in self.clients_of(player) {
            repair::resume(term, link, client, room);
        }
        self.tell_their_rooms(term, player, Some(link.peer), || ToRooms::MovedOn { player });
    }

    /// Sends to each node that knows one of the player's connections.
    fn tell_their_rooms(&self, term: &Term, player: Uuid, except: Option<NodeId>, frame: impl Fn() -> ToRooms) {
        let clients = self.clients_of(player);
        for link in term.links().into_iter().filter(|link| Some(link.peer) != except) {
            if clients.iter().any(|client| link.attached(client.connection.id()).is_some()) {
                link.send(Frame::ToRooms(frame()));
            }
        }
    }

    /// `asker` is a connection that gets the news as its answer.
    pub(super) fn tell_of_ticket(&self, term: &Term, player: Uuid, ticket: Ticket, queued: bool, asker: Option<u64>) {
        if let Some(member) = self.members.lock().get_mut(&player) {
            member.ticket = queued.then(|| ticket.clone());
        }
        let news = if queued { Message::Queued(ticket) } else { Message::Unqueued(ticket) };
        let others = self.clients_of(player).into_iter().filter(|client| Some(client.connection.id()) != asker);
        others.for_each(|client| client.connection.send(&news));
        if queued {
            self.tell_their_rooms(term, player, None, || ToRooms::Queued { player });
        }
    }
}
