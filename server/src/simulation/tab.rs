//! One player's connection, like a browser's tab, whose messages go to the audit instead of a socket.

use std::sync::Arc;

use boardwire_protocol::{Player, Request, RoomId};
use futures::future::BoxFuture;
use parking_lot::Mutex;

use super::audit::Audit;
use crate::net::connection::{Connection, Relay, Reply};
use crate::rooms::{Envelope, RoomRequest};
use crate::sessions::Services;
use crate::support::time::Timestamp;

const GOING_AWAY: u16 = 1001;

pub(super) struct Tab {
    pub number: usize,
    pub player: Player,
    services: Arc<Services>,
    audit: Arc<Mutex<Audit>>,
    pub connection: Arc<Connection>,
    /// The room that the last request was for.
    room: Option<RoomId>,
}

struct AuditRelay {
    tab: usize,
    audit: Arc<Mutex<Audit>>,
}

impl Relay for AuditRelay {
    fn is_remote(&self) -> bool {
        false
    }

    fn catch_up(&self, _: Timestamp) -> BoxFuture<'static, bool> {
        unreachable!("only a cluster asks")
    }

    fn send(&self, text: &str) {
        self.audit.lock().receive(self.tab, text);
    }

    fn set_aside(&self, _: u64) {}

    fn answer(&self, _: u64, text: Option<&str>) {
        if let Some(text) = text {
            self.send(text);
        }
    }

    fn note_following(&self, room: RoomId, following: bool) {
        if !following {
            self.audit.lock().unfollow(self.tab, room);
        }
    }
}

impl Tab {
    pub(super) fn open(services: &Arc<Services>, audit: &Arc<Mutex<Audit>>, player: &Player, lag_ms: u32) -> Tab {
        let number = audit.lock().connect(player);
        let connection = Connection::relayed(Box::new(AuditRelay { tab: number, audit: audit.clone() }));
        connection.set_lag(lag_ms);
        services.registry.arrive(player.id, &connection);
        Tab { number, player: player.clone(), services: services.clone(), audit: audit.clone(), connection, room: None }
    }

    pub(super) fn close(self) {
        self.audit.lock().disconnect(self.number);
        self.services.depart(self.player.id, &self.connection);
        self.connection.close(GOING_AWAY);
    }

    /// Returns `false`, and sends nothing, where a real socket would hold the request behind those for another room.
    pub(super) async fn send(&mut self, request: Request) -> bool {
        let (at, routed) = (Timestamp::now(), RoomRequest::split(request.clone()));
        let routed = routed.ok().map(|(room, request)| (room.parse().unwrap(), request));
        let room = routed.as_ref().map(|&(room, _)| room);
        if self.connection.unanswered() > 0 && (room.is_none() || room != self.room) {
            return false;
        }
        self.room = room;
        let id = self.audit.lock().ask(self.number, &request, room);
        let reply = Reply::new(&self.connection, Some(id), None);
        match (routed, request) {
            (Some((room, request)), _) => self.services.coordinator.post(room, Envelope { request, at, reply }).await,
            (None, Request::Queue(queue)) => self.services.queue(&queue, reply, at).await,
            (None, Request::Unqueue) => {
                // As on a socket, it begins at once, and other tabs do not wait for it.
                let services = self.services.clone();
                let mut unqueue = Box::pin(async move { services.unqueue(reply, at).await });
                if futures::poll!(&mut unqueue).is_pending() {
                    tokio::spawn(unqueue);
                }
            }
            (None, Request::Create(create)) => self.services.coordinator.create(&create, reply).await,
            (None, other) => unreachable!("no player sends {other:?}"),
        }
        true
    }
}
