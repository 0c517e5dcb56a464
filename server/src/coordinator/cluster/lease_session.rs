//! One unbroken stretch of a node's membership, under a random id that fences its writes. Any fault (a lost lease, a
//! write in doubt, a pause, losing NATS) ends it, and with it every room, queue and tournament that it held. They come
//! back from the store, here or elsewhere, as after a crash. The sockets belong to the node, and stay.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};
use std::time::Duration;

use boardwire_protocol::Error;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::Node;
use super::frame::Frame;
use super::game_files::GameFiles;
use super::link::Link;
use super::nats::Nats;
use super::ownership::Ownership;
use super::peer::{Peer, SILENCE_LIMIT};
use crate::rooms::{RoomDependencies, RoomManager};
use crate::sessions::Broadcast;
use crate::store::{LEASE, NodeId, Store, StoreError, Suspicion};
use crate::support::errors::unavailable;

/// A node gives up this long before the others may take over.
const MARGIN: Duration = Duration::from_millis(500);

pub(crate) struct LeaseSession {
    pub(super) id: NodeId,
    pub(super) node: Arc<Node>,
    pub(super) nats: Option<Nats>,
    /// Its writes fail once the lease is gone.
    pub store: Arc<Store>,
    /// The same store, on the connections that are reserved for what a game in play waits on.
    pub(super) priority_store: Store,
    pub manager: Arc<RoomManager>,
    /// Every live node, this one included.
    pub(super) peers: Mutex<HashMap<NodeId, Peer>>,
    pub(super) ownership: Ownership,
    pub(super) game_files: GameFiles,
    /// Asks for the lease to be renewed, and so the list of nodes read, at once.
    pub(super) renew_now: Notify,
    /// The suspicions that a task is following up.
    pub(super) expelling: Mutex<HashSet<(NodeId, Suspicion)>>,
    liveness: Mutex<Liveness>,
    over: CancellationToken,
}

struct Liveness {
    /// When the last successful renewal was sent. The database started the lease later, so this errs on the safe side.
    renewed_at: Instant,
    ran_at: Instant,
}

impl LeaseSession {
    pub(super) fn begin(node: &Arc<Node>, id: NodeId, asked_at: Instant) -> Arc<LeaseSession> {
        let lease = Arc::new_cyclic(|lease: &Weak<LeaseSession>| {
            let store = Arc::new(node.dependencies.store.under_lease(id));
            let (dependencies, rooms) =
                (RoomDependencies { store: store.clone(), ..node.dependencies.clone() }, Arc::new(lease.clone()));
            LeaseSession {
                id,
                node: node.clone(),
                nats: node.nats.clone(),
                manager: RoomManager::new(dependencies, rooms.clone(), rooms, rand::make_rng()),
                priority_store: store.with_priority(),
                store,
                peers: Mutex::default(),
                ownership: Ownership::default(),
                game_files: GameFiles::default(),
                renew_now: Notify::new(),
                expelling: Default::default(),
                liveness: Mutex::new(Liveness { renewed_at: asked_at, ran_at: Instant::now() }),
                over: CancellationToken::new(),
            }
        });
        let loopback = Peer::start(&lease, id);
        lease.peers.lock().insert(id, loopback);
        lease
    }

    /// The task stops when the lease session ends.
    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let over = self.over.clone();
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = over.cancelled() => {}
                () = task => {}
            }
        });
    }

    /// Goes by this machine's clock, so a node that was frozen knows before it does anything.
    pub(super) fn is_current(&self) -> bool {
        let (now, signs) = (Instant::now(), self.liveness.lock());
        if now - signs.ran_at > SILENCE_LIMIT {
            self.end("this process was paused");
        } else if now - signs.renewed_at > LEASE - MARGIN {
            self.end("the database has not renewed this node's lease");
        }
        !self.over.is_cancelled()
    }

    pub(super) fn note_running(&self) {
        if self.is_current() {
            self.liveness.lock().ran_at = Instant::now();
        }
    }

    pub(super) fn note_renewed(&self, asked_at: Instant) {
        self.liveness.lock().renewed_at = asked_at;
    }

    pub(super) fn end(&self, why: &str) {
        if !self.over.is_cancelled() {
            tracing::warn!(node = %self.id, why, "giving up this node's rooms; their clocks stop until they resume");
            self.finish();
        }
    }

    pub(super) fn finish(&self) {
        self.over.cancel();
    }

    pub(super) async fn ended(&self) {
        self.over.cancelled().await;
    }

    /// For a write that memory has to agree with. One that is in doubt ends the lease session, so a replay settles it.
    pub(super) async fn write<T>(&self, write: impl Future<Output = Result<T, StoreError>>) -> Result<T, Error> {
        self.is_current().then_some(()).ok_or_else(unavailable)?;
        let written = write.await;
        if let Some(error) = written.as_ref().err().filter(|error| error.is_in_doubt()) {
            self.end(&format!("a write failed: {error}"));
        }
        Ok(written?)
    }

    pub(super) fn link(&self, node: NodeId) -> Option<Arc<Link>> {
        self.peers.lock().get(&node)?.link()
    }

    pub(super) fn links(&self) -> Vec<Arc<Link>> {
        self.peers.lock().values().filter_map(Peer::link).collect()
    }

    /// Whether NATS keeps this node from at least half of those that the database says are alive.
    pub(super) fn is_cut_off(&self) -> bool {
        let peers = self.peers.lock();
        2 * peers.values().filter(|peer| peer.is_out_of_reach()).count() >= peers.len()
    }

    /// The database may name a node that this one has not heard of yet, so the list of nodes is read again if need be.
    pub(super) async fn reach(&self, node: NodeId) -> Option<Arc<Link>> {
        if !self.peers.lock().contains_key(&node) {
            self.renew_now.notify_one();
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        self.link(node)
    }

    pub(super) fn send(&self, node: NodeId, frame: Frame) {
        if let Some(link) = self.link(node) {
            link.send(frame);
        }
    }

    /// This node handles it at once, and so before whoever caused it is answered.
    pub(super) fn broadcast(&self, broadcast: &Broadcast) {
        let others = self.links().into_iter().filter(|link| link.peer != self.id);
        others.for_each(|link| link.send(Frame::Broadcast(broadcast.clone())));
        self.handle_broadcast(broadcast);
    }

    /// A new room goes to one of its players' nodes, which saves a hop, unless that would load the nodes unevenly.
    pub(super) fn place(&self, players_at: &[NodeId]) -> Option<Arc<Link>> {
        let mut peers = self.peers.lock();
        let loads = peers.iter().filter(|(_, peer)| peer.link().is_some()).map(|(&id, peer)| (peer.rooms, id));
        let chosen = least_loaded(&loads.collect::<Vec<_>>(), players_at)?;
        let peer = peers.get_mut(&chosen)?;
        peer.rooms += 1;
        peer.link()
    }
}

fn least_loaded<T: Copy + Ord>(loads: &[(usize, T)], preferred: &[T]) -> Option<T> {
    let &(fewest, emptiest) = loads.iter().min()?;
    let near =
        loads.iter().filter(|&(rooms, node)| preferred.contains(node) && *rooms <= fewest + fewest / 4 + 1).min();
    Some(near.map_or(emptiest, |&(_, node)| node))
}

#[cfg(test)]
mod tests {
    use super::least_loaded;

    #[test]
    fn a_room_goes_to_a_player_unless_their_nodes_have_a_quarter_more_than_another() {
        let loads = [(127, 'a'), (100, 'b'), (126, 'c'), (110, 'd')];
        let chosen =
            [&['a'][..], &['c'], &['a', 'c'], &['c', 'd'], &[]].map(|preferred| least_loaded(&loads, preferred));
        assert_eq!(chosen, ['b', 'c', 'c', 'd', 'b'].map(Some));
    }
}
