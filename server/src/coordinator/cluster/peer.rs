//! The task that keeps up the link to one node: it sends, receives, and replaces the link when that has lost something.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::dispatch::Unflushed;
use super::frame::Frame;
use super::lease_session::LeaseSession;
use super::link::{Link, SLOW};
use super::packet::{self, Header, Numbering, PacketOrder};
use super::remote_connections::RemoteConnections;
use crate::store::{LEASE, NodeId};
use crate::support::time::Uptime;

pub(super) const HEARTBEAT: Duration = Duration::from_millis(500);
pub(super) const SILENCE_LIMIT: Duration = Duration::from_secs(2);
/// A gap this long between packets means that a heartbeat was missed.
const LONG_GAP: Duration = Duration::from_millis(1_000);
const UNREAD_PACKETS: usize = 1_024;
const HEARTBEATS_BETWEEN_DISMISSALS: u32 = 10;

/// The task stops when this is dropped.
pub(super) struct Peer {
    link: Arc<Mutex<Arc<Link>>>,
    inbox: mpsc::Sender<(Header, Bytes)>,
    pub known_since: Instant,
    /// The number of rooms that it last reported, plus those that this node has placed there since.
    pub rooms: usize,
}

struct PeerTask {
    lease: Arc<LeaseSession>,
    current: Arc<Mutex<Arc<Link>>>,
    link: Arc<Link>,
    remote_connections: RemoteConnections,
    numbering: Numbering,
    /// `None` while the peer is silent, and the link therefore closed.
    heard_at: Option<Instant>,
    sent_at: Option<Instant>,
    /// What turns a time on the peer's clock into one on ours, going by the quickest packet lately.
    clock_offset_ms: Option<i64>,
}

impl Peer {
    pub(super) fn start(lease: &Arc<LeaseSession>, id: NodeId) -> Peer {
        let (link, (inbox, packets)) = (Link::new(id), mpsc::channel(UNREAD_PACKETS));
        let current = Arc::new(Mutex::new(link.clone()));
        let task = PeerTask {
            lease: lease.clone(),
            current: current.clone(),
            remote_connections: RemoteConnections::new(lease.manager.clone(), link.clone()),
            link,
            numbering: Numbering::default(),
            heard_at: Some(Instant::now()),
            sent_at: None,
            clock_offset_ms: None,
        };
        lease.spawn(task.run(packets));
        Peer { link: current, inbox, known_since: Instant::now(), rooms: 0 }
    }

    pub(super) fn link(&self) -> Option<Arc<Link>> {
        Some(self.link.lock().clone()).filter(|link| link.is_open())
    }

    /// Silent for so long that it would have lost its lease by now, had it died.
    pub(super) fn is_out_of_reach(&self) -> bool {
        self.link.lock().closed_for().is_some_and(|time| time > LEASE)
    }

    /// A packet that does not fit is lost, which the next one shows.
    pub(super) fn deliver(&self, header: Header, packet: Bytes) {
        self.inbox.try_send((header, packet)).ok();
    }
}

impl PeerTask {
    async fn run(mut self, mut inbox: mpsc::Receiver<(Header, Bytes)>) {
        let (mut heartbeat, mut beats, mut packets) = (interval(HEARTBEAT), 0u32, Vec::new());
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let waiting_since = Instant::now();
            tokio::select! {
                biased;
                _ = heartbeat.tick() => {
                    beats = beats.wrapping_add(1);
                    self.on_heartbeat(inbox.is_empty(), beats.is_multiple_of(HEARTBEATS_BETWEEN_DISMISSALS));
                }
                count = inbox.recv_many(&mut packets, UNREAD_PACKETS) => if count == 0 { return },
                () = self.link.wait_for_frames() => {}
            }
            // A node that was frozen has lost its lease, and must not handle or send what piled up meanwhile.
            if !self.lease.is_current() {
                return;
            }
            if waiting_since.elapsed() > LONG_GAP {
                self.link.note_stall();
            }
            for (header, packet) in packets.drain(..) {
                if self.accept(&header) {
                    self.handle(packet::frames(&packet)).await;
                }
            }
            self.send().await;
        }
    }

    fn is_loopback(&self) -> bool {
        self.link.peer == self.lease.id
    }

    fn on_heartbeat(&mut self, has_read_everything: bool, detach_idle: bool) {
        // Lets the estimate follow clocks that drift apart.
        self.clock_offset_ms = self.clock_offset_ms.map(|ms| ms + 1);
        let Some(heard_at) = self.heard_at else { return };
        if !self.is_loopback() && has_read_everything && heard_at.elapsed() > SILENCE_LIMIT {
            tracing::warn!(node = %self.link.peer, "another node has gone silent");
            self.numbering.next_generation();
            self.close();
            self.heard_at = None;
        } else if !self.link.is_open() {
            tracing::warn!(node = %self.link.peer, "too much was waiting to go to a node; resuming its rooms");
            self.numbering.next_generation();
            self.reopen();
        } else if detach_idle {
            self.remote_connections.detach_idle();
        }
    }

    fn accept(&mut self, header: &Header) -> bool {
        let order = self.numbering.receive(header);
        if order == PacketOrder::Stale {
            return false;
        }
        if order == PacketOrder::AfterLoss {
            tracing::warn!(node = %self.link.peer, "a message from another node was lost; resuming its rooms");
        }
        let last_heard = self.heard_at.replace(Instant::now());
        if last_heard.is_none() || order != PacketOrder::InOrder {
            self.reopen();
        }
        let offset_ms = Uptime::now().offset_from(header.sent_at);
        let quickest_ms =
            *self.clock_offset_ms.insert(self.clock_offset_ms.map_or(offset_ms, |known| known.min(offset_ms)));
        if offset_ms.abs_diff(quickest_ms) > SLOW.as_millis() as u64
            || last_heard.is_some_and(|at| at.elapsed() > LONG_GAP)
        {
            self.link.note_stall();
        }
        order != PacketOrder::AfterLoss
    }

    async fn handle(&mut self, frames: Vec<Frame>) {
        let mut written = Unflushed::default();
        for frame in frames {
            match frame {
                Frame::ToRooms(frame) => {
                    self.remote_connections.handle(frame, self.clock_offset_ms.unwrap_or(0), &self.lease)
                }
                other => self.lease.handle(&self.link, other, &mut written),
            }
        }
        written.flush().await;
    }

    async fn send(&mut self) {
        let frames = self.link.take_frames();
        // Rooms that are being dropped tell their connections to stop following them, but they go on elsewhere.
        if !self.lease.is_current() {
            return;
        }
        if self.is_loopback() {
            return self.handle(frames).await;
        }
        let is_quiet = self.sent_at.is_none_or(|at| at.elapsed() >= HEARTBEAT / 2);
        if let Some(nats) = self.lease.nats.as_ref().filter(|_| is_quiet || !frames.is_empty()) {
            self.sent_at = Some(Instant::now());
            for packet in self.numbering.pack(self.lease.id, &frames) {
                nats.publish(self.link.peer, packet).await;
            }
        }
    }

    fn close(&mut self) {
        self.lease.node.gateway.lose(self.link.peer, self.link.close());
        self.remote_connections.cut_off();
        self.sent_at = None;
    }

    fn reopen(&mut self) {
        self.close();
        self.link = Link::new(self.link.peer);
        self.remote_connections = RemoteConnections::new(self.lease.manager.clone(), self.link.clone());
        *self.current.lock() = self.link.clone();
        self.lease.recover_from_lost_broadcasts();
    }
}

impl Drop for PeerTask {
    fn drop(&mut self) {
        // Otherwise the node could never be reached again.
        if std::thread::panicking() {
            self.lease.end("a link's task panicked");
        }
        self.close();
    }
}
