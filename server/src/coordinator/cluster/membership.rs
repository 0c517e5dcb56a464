//! Staying in the cluster: the lease, the list of nodes, and the watch on NATS and on this process itself.

use std::sync::Arc;
use std::time::Duration;

use async_nats::Subscriber;
use futures::StreamExt;
use tokio::time::{Instant, sleep, timeout};

use super::frame::Frame;
use super::lease_session::LeaseSession;
use super::nats::Nats;
use super::packet::{self, Numbering};
use super::peer::{HEARTBEAT, Peer, SILENCE_LIMIT};
use crate::sessions::Broadcast;
use crate::store::{Lease, NodeId, NodeList, StoreError, Suspicion};

/// Far more often than the lease needs, since a renewal is also what shows that another node has died.
const RENEW_EVERY: Duration = Duration::from_millis(250);

impl LeaseSession {
    /// Returns when the lease session is over.
    pub(super) async fn serve(self: &Arc<LeaseSession>, db_lease: &mut Lease, packets: Option<Subscriber>) {
        let listening = async {
            match self.nats.as_ref().zip(packets) {
                Some((nats, packets)) => self.listen(nats, packets).await,
                None => std::future::pending().await,
            }
        };
        let why = tokio::select! {
            biased;
            () = self.ended() => return,
            () = self.watch_for_pauses() => return,
            why = listening => why.to_owned(),
            why = self.keep_renewing(db_lease) => why,
        };
        self.end(&why);
    }

    async fn watch_for_pauses(&self) {
        while self.is_current() {
            self.note_running();
            sleep(HEARTBEAT / 2).await;
        }
    }

    async fn keep_renewing(self: &Arc<LeaseSession>, db_lease: &mut Lease) -> String {
        loop {
            if let Err(error) = self.renew_lease(db_lease).await {
                return format!("cannot renew the lease: {error}");
            }
            timeout(RENEW_EVERY, self.renew_now.notified()).await.ok();
        }
    }

    pub(super) async fn renew_lease(self: &Arc<LeaseSession>, db_lease: &mut Lease) -> Result<(), StoreError> {
        let asked_at = Instant::now();
        let NodeList { nodes, suspects } = db_lease.renew(self.manager.live_rooms()).await?;
        self.note_renewed(asked_at);
        {
            let mut peers = self.peers.lock();
            // A node first heard from after the query was sent may have joined too late to be in its answer.
            let known = peers.len();
            peers.retain(|id, peer| peer.known_since > asked_at || nodes.iter().any(|(node, _)| node == id));
            if peers.len() < known {
                self.recover_from_lost_broadcasts();
            }
            for (node, rooms) in nodes {
                peers.entry(node).or_insert_with(|| Peer::start(self, node)).rooms = rooms;
            }
        }
        for (node, suspicion) in suspects {
            if self.expelling.lock().insert((node, suspicion)) {
                let lease = self.clone();
                // In a task of its own, since it waits for that node's last transactions and must not delay a renewal.
                self.spawn(async move {
                    lease.expel_if_gone(node, suspicion).await;
                    lease.expelling.lock().remove(&(node, suspicion));
                });
            }
        }
        Ok(())
    }

    async fn expel_if_gone(&self, node: NodeId, suspicion: Suspicion) {
        let why = match suspicion {
            Suspicion::Lapsed => "another node's lease has run out",
            Suspicion::SessionClosed if self.has_died(node).await => "another node has died",
            Suspicion::SessionClosed => return,
        };
        if let Ok(true) = self.node.dependencies.store.expel(node, suspicion).await {
            tracing::warn!(%node, "{why}; its rooms go to the rest");
            self.broadcast(&Broadcast::Orphans);
        }
    }

    /// A node that lives can lose its database session or its connection to NATS, but a process that dies loses both.
    /// So do all nodes in an outage of both, so one that is still rejoining does not judge the others.
    async fn has_died(&self, node: NodeId) -> bool {
        let Some(nats) = &self.nats else { return false };
        self.node.lease().is_ok() && nats.has_lost(node).await
    }

    /// Hands each packet to its sender's link, and returns why it cannot go on. The node pings itself to test NATS.
    async fn listen(self: &Arc<LeaseSession>, nats: &Nats, mut packets: Subscriber) -> &'static str {
        let sorting = async {
            while let Ok(Some(message)) = timeout(SILENCE_LIMIT + HEARTBEAT, packets.next()).await {
                if let Some(header) = packet::header(&message.payload) {
                    let mut peers = self.peers.lock();
                    let peer = peers.entry(header.from).or_insert_with(|| Peer::start(self, header.from));
                    peer.deliver(header, message.payload);
                }
            }
        };
        let echoing = async {
            loop {
                nats.publish(self.id, Vec::new()).await;
                sleep(HEARTBEAT).await;
            }
        };
        tokio::select! {
            () = nats.next_disconnection() => "the connection to NATS broke",
            () = sorting => "NATS does not answer",
            () = echoing => unreachable!(),
        }
    }

    pub(super) fn others(&self) -> Vec<NodeId> {
        self.peers.lock().keys().copied().filter(|&node| node != self.id).collect()
    }

    /// Tells the other nodes that this lease has been given up, so that they take over its rooms at once.
    pub(super) async fn announce_leaving(&self) {
        let Some(nats) = &self.nats else { return };
        for node in self.others() {
            for packet in Numbering::last().pack(self.id, &[Frame::Leaving]) {
                nats.publish(node, packet).await;
            }
        }
        nats.flush().await;
    }
}
