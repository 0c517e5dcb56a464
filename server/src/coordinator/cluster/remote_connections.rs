//! One node's connections as this node's rooms see them: like any others, except that their messages go over a link.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::RoomId;
use futures::future::BoxFuture;
use uuid::Uuid;

use super::frame::{Forwarded, Frame, Request, Rpc, ToRooms, ToSockets};
use super::lease_session::LeaseSession;
use super::link::{Link, SLOW};
use crate::net::connection::{BlocksVersion, Connection, Identity, Relay, Reply, Signal};
use crate::rooms::{Envelope, RoomManager, RoomRequest};
use crate::store::PlayerStatuses;
use crate::support::time::Timestamp;
use crate::support::token::TokenHash;

/// How long a player stays present after a connection closes, if they have a new one that is yet to reach the room.
const SUCCESSOR_LIMIT: Duration = Duration::from_millis(500);
const GOING_AWAY: u16 = 1001;

pub(super) struct RemoteConnections {
    manager: Arc<RoomManager>,
    link: Arc<Link>,
    /// By the id that each has on its own node.
    connections: HashMap<u64, (Uuid, Arc<Connection>)>,
}

impl RemoteConnections {
    pub(super) fn new(manager: Arc<RoomManager>, link: Arc<Link>) -> RemoteConnections {
        RemoteConnections { manager, link, connections: HashMap::new() }
    }

    pub(super) fn handle(&mut self, frame: ToRooms, clock_offset_ms: i64, lease: &Arc<LeaseSession>) {
        match frame {
            ToRooms::Attach { connection, player, lag_ms, supports, blocked } => {
                let remote = Connection::relayed(Box::new(LinkRelay { link: self.link.clone(), connection }));
                remote.set_lag(lag_ms);
                remote.set_blocked(BlocksVersion::next(), blocked);
                // Tokens stay on the node that has the socket.
                remote.identify(Identity { player: (*player).clone(), token: TokenHash([0; 32]), supports });
                self.manager.roster.lock().attach(player.id, remote.clone());
                self.connections.insert(connection, (player.id, remote));
            }
            ToRooms::Blocks { connection, blocked } => {
                if let Some((_, remote)) = self.connections.get(&connection) {
                    remote.set_blocked(BlocksVersion::next(), blocked);
                }
            }
            ToRooms::Detach { connection, has_others } => {
                if let Some((player, remote)) = self.connections.remove(&connection) {
                    self.detach(player, remote, has_others, lease);
                }
            }
            ToRooms::Request(request) => self.pass_on(request, clock_offset_ms, lease),
            ToRooms::Queued { player } => self.manager.roster.lock().note_queued(player),
            ToRooms::MovedOn { player } => self.manager.roster.lock().confirm_claim(player),
        }
    }

    fn detach(&self, player: Uuid, remote: Arc<Connection>, has_others: bool, lease: &LeaseSession) {
        remote.close(GOING_AWAY);
        let (manager, home, mut roster) = (self.manager.clone(), self.link.peer, self.manager.roster.lock());
        if roster.connections(player).len() > 1 || !roster.is_tied_to_a_room(player) {
            return roster.detach(player, &remote);
        }
        lease.spawn(async move {
            let is_elsewhere =
                |statuses: PlayerStatuses| statuses.values().flat_map(|it| &it.nodes).any(|&node| node != home);
            if has_others || manager.store.statuses(&[player]).await.is_ok_and(is_elsewhere) {
                tokio::time::sleep(SUCCESSOR_LIMIT).await;
            }
            manager.roster.lock().detach(player, &remote);
        });
    }

    fn pass_on(&self, mut request: Request, clock_offset_ms: i64, lease: &Arc<LeaseSession>) {
        let Some((_, remote)) = self.connections.get(&request.connection) else { return };
        remote.set_lag(request.lag_ms);
        let reply = Reply::new(remote, request.id, request.named).for_call(request.call);
        let at = Timestamp::from(request.read_at.shifted(clock_offset_ms)).min(Timestamp::now());
        if let Forwarded::Room(_, RoomRequest::Chat(line)) = &mut request.forwarded {
            line.key = request.chat_key;
        }
        match request.forwarded {
            Forwarded::Room(room, request) => self.manager.post(room, Envelope { request, at, reply }),
            Forwarded::Create(create) => {
                let own = lease.clone();
                lease.spawn(async move {
                    if let Ok(game) = create.game.parse() {
                        own.catch_up_on(game).await.ok();
                    }
                    own.manager.create(&create, reply).await;
                });
            }
        }
    }

    pub(super) fn detach_idle(&self) {
        for (&connection, (player, remote)) in &self.connections {
            let is_unused = remote.unanswered() == 0 && remote.rooms_followed() == 0;
            if is_unused && !self.manager.roster.lock().is_tied_to_a_room(*player) {
                self.link.send(Frame::ToSockets(ToSockets::Idle { connection }));
            }
        }
    }

    /// Drops every connection of a link that has closed. The players are not at fault, so their games wait for them.
    pub(super) fn cut_off(&mut self) {
        for (_, (player, remote)) in self.connections.drain() {
            let mut roster = self.manager.roster.lock();
            roster.detach(player, &remote);
            roster.signal_rooms(player, |_| Signal::CutOff);
            remote.close(GOING_AWAY);
        }
    }
}

/// Sends a remote connection's messages to the node that has its socket.
struct LinkRelay {
    link: Arc<Link>,
    connection: u64,
}

impl Relay for LinkRelay {
    fn send(&self, text: &str) {
        self.link.say(self.connection, text);
    }

    fn answer(&self, call: u64, text: Option<&str>) {
        self.link.send(Frame::Answer { call, text: text.map(Into::into) });
    }

    fn set_aside(&self, call: u64) {
        self.link.send(Frame::SetAside { call });
    }

    fn note_following(&self, room: RoomId, following: bool) {
        self.link.send(Frame::ToSockets(ToSockets::Following { connection: self.connection, room, following }));
    }

    fn is_remote(&self) -> bool {
        true
    }

    fn catch_up(&self, since: Timestamp) -> BoxFuture<'static, bool> {
        let (link, echo) = (self.link.clone(), tokio::time::timeout(SLOW, self.link.run::<()>(Rpc::Echo)));
        Box::pin(async move { matches!(echo.await, Ok(Ok(()))) && !link.has_stalled_since(since) })
    }
}
