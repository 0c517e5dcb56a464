//! A connection to this node, and where the rooms that it follows are.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use boardwire_protocol::{Player, RoomId};
use parking_lot::Mutex;

use crate::net::connection::Connection;
use crate::store::NodeId;

pub(super) struct Client {
    pub connection: Arc<Connection>,
    /// Each room's node, or `None` while the route to it is lost.
    rooms: Mutex<HashMap<RoomId, Option<NodeId>>>,
    has_departed: AtomicBool,
}

impl Client {
    /// For a connection that has said `hello`.
    pub(super) fn new(connection: Arc<Connection>) -> Arc<Client> {
        Arc::new(Client { connection, rooms: Mutex::default(), has_departed: AtomicBool::new(false) })
    }

    pub(super) fn player(&self) -> &Player {
        &self.connection.identity().expect("a client has said hello").player
    }

    pub(super) fn depart(&self) {
        self.has_departed.store(true, Ordering::SeqCst);
    }

    pub(super) fn has_departed(&self) -> bool {
        self.has_departed.load(Ordering::SeqCst)
    }

    pub(super) fn node_of(&self, room: RoomId) -> Option<NodeId> {
        self.rooms.lock().get(&room).copied().flatten()
    }

    pub(super) fn can_follow(&self, room: RoomId, most: usize) -> bool {
        let rooms = self.rooms.lock();
        rooms.len() < most || rooms.contains_key(&room)
    }

    pub(super) fn has_rooms_on(&self, node: NodeId) -> bool {
        self.rooms.lock().values().any(|&other| other == Some(node))
    }

    pub(super) fn follow(&self, room: RoomId, node: NodeId) {
        self.rooms.lock().insert(room, Some(node));
    }

    /// Notes a room that the connection must hear from, unless it already does.
    pub(super) fn want(&self, room: RoomId) {
        self.rooms.lock().entry(room).or_default();
    }

    /// Does nothing unless the room is on `node`, since news from its previous owner may come late.
    pub(super) fn unfollow(&self, room: RoomId, node: Option<NodeId>) -> bool {
        let mut rooms = self.rooms.lock();
        rooms.get(&room) == Some(&node) && rooms.remove(&room).is_some()
    }

    pub(super) fn lose(&self, is_lost: impl Fn(RoomId, NodeId) -> bool) {
        for (&room, node) in self.rooms.lock().iter_mut() {
            node.take_if(|node| is_lost(room, *node));
        }
    }

    pub(super) fn lost_rooms(&self) -> Vec<RoomId> {
        self.rooms.lock().iter().filter(|(_, node)| node.is_none()).map(|(&room, _)| room).collect()
    }
}
