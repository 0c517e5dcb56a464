//! One node's connections as this node's rooms see them: like any others, except that their messages go over a link.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::RoomId;
use futures::future::BoxFuture;
use uuid::Uuid;

use super::frame::{Errand, Frame, Request, ToRooms, ToSockets, Wish};
use super::lease_session::Term;
use super::link::{Link, SLOW};
use crate::net::connection::{Connection, Identity, Notice, Relay, Reply};
use crate::rooms::{Hub, Mail};
use crate::store::Standings;
use crate::support::time::Timestamp;
use crate::support::token::TokenHash;

/// A connection that has had its `welcome` takes a moment to reach its rooms, and the player is not absent meanwhile.
const SUCCESSOR_LIMIT: Duration = Duration::from_millis(500);
const GOING_AWAY: u16 = 1001;

pub(super) struct Visitors {
    hub: Arc<Hub>,
    link: Arc<Link>,
    /// By the id that each has on its own node.
    connections: HashMap<u64, (Uuid, Arc<Connection>)>,
}

impl Visitors {
    pub(super) fn new(hub: Arc<Hub>, link: Arc<Link>) -> Visitors {
        Visitors { hub, link, connections: HashMap::new() }
    }

    pub(super) fn handle(&mut self, frame: ToRooms, clock_offset_ms: i64, term: &Term) {
        match frame {
            ToRooms::Attach { connection, player, lag_ms } => {
                let visitor = Connection::relayed(Box::new(Home { link: self.link.clone(), connection }));
                visitor.set_lag(lag_ms);
                // Tokens stay on the node that has the socket.
                visitor.identify(Identity { player: (*player).clone(), token: TokenHash([0; 32]) });
                self.hub.roster.lock().attach(player.id, visitor.clone());
                self.connections.insert(connection, (player.id, visitor));
            }
            ToRooms::Detach { connection, has_others } => {
                if let Some((player, visitor)) = self.connections.remove(&connection) {
                    self.see_out(player, visitor, has_others, term);
                }
            }
            ToRooms::Request(request) => self.pass_on(request, clock_offset_ms, term),
            ToRooms::Queued { player } => self.hub.roster.lock().note_queued(player),
            ToRooms::MovedOn { player } => self.hub.roster.lock().confirm_claim(player),
        }
    }

    fn see_out(&self, player: Uuid, visitor: Arc<Connection>, has_others: bool, term: &Term) {
        visitor.close(GOING_AWAY);
        let (hub, home, mut roster) = (self.hub.clone(), self.link.peer, self.hub.roster.lock());
        if roster.connections(player).len() > 1 || !roster.is_tied_to_a_room(player) {
            return roster.detach(player, &visitor);
        }
        term.spawn(async move {
            let is_elsewhere =
                |standings: Standings| standings.values().flat_map(|it| &it.nodes).any(|&node| node != home);
            if has_others || hub.store.standings(&[player]).await.is_ok_and(is_elsewhere) {
                tokio::time::sleep(SUCCESSOR_LIMIT).await;
            }
            hub.roster.lock().detach(player, &visitor);
        });
    }

    fn pass_on(&self, request: Request, clock_offset_ms: i64, term: &Term) {
        let Some((_, visitor)) = self.connections.get(&request.connection) else { return };
        visitor.set_lag(request.lag_ms);
        let reply = Reply::new(visitor, request.id, request.named).for_call(request.call);
        match request.wish {
            Wish::Room(room, ask) => {
                let at = Timestamp::from(request.read_at.shifted(clock_offset_ms)).min(Timestamp::now());
                self.hub.post(room, Mail { ask, at, reply });
            }
            Wish::Create(create) => {
                let hub = self.hub.clone();
                term.spawn(async move { hub.create(&create, reply).await });
            }
        }
    }

    pub(super) fn dismiss_the_idle(&self) {
        for (&connection, (player, visitor)) in &self.connections {
            let is_unused = visitor.unanswered() == 0 && visitor.rooms_followed() == 0;
            if is_unused && !self.hub.roster.lock().is_tied_to_a_room(*player) {
                self.link.send(Frame::ToSockets(ToSockets::Idle { connection }));
            }
        }
    }

    /// It is not the players' doing, so their games wait for them.
    pub(super) fn cut_off(&mut self) {
        for (_, (player, visitor)) in self.connections.drain() {
            let mut roster = self.hub.roster.lock();
            roster.detach(player, &visitor);
            roster.ring_rooms(player, |_| Notice::CutOff);
            visitor.close(GOING_AWAY);
        }
    }
}

/// Where a visitor's socket is.
struct Home {
    link: Arc<Link>,
    connection: u64,
}

impl Relay for Home {
    fn send(&self, text: &str) {
        self.link.say(self.connection, text);
    }

    fn answer(&self, call: u64, text: Option<&str>) {
        self.link.send(Frame::Answer { call, text: text.map(Into::into) });
    }

    fn note_following(&self, room: RoomId, following: bool) {
        self.link.send(Frame::ToSockets(ToSockets::Following { connection: self.connection, room, following }));
    }

    fn is_remote(&self) -> bool {
        true
    }

    fn catch_up(&self, since: Timestamp) -> BoxFuture<'static, bool> {
        let (link, echo) = (self.link.clone(), tokio::time::timeout(SLOW, self.link.run::<()>(Errand::Echo)));
        Box::pin(async move { matches!(echo.await, Ok(Ok(()))) && !link.has_stalled_since(since) })
    }
}
