//! One connection to the hub, with the audit in place of a socket.

use std::sync::Arc;

use boardwire_protocol::{Player, Request, RoomId};
use parking_lot::Mutex;

use super::audit::Audit;
use crate::coordinator::Local;
use crate::net::connection::{Connection, Relay, Reply};
use crate::rooms::{Ask, Mail};
use crate::sessions::{Arrival, Service};
use crate::store::Past;
use crate::support::time::Timestamp;

const GOING_AWAY: u16 = 1001;

pub(super) struct Tab {
    pub number: usize,
    pub player: Player,
    service: Arc<Service>,
    audit: Arc<Mutex<Audit>>,
    connection: Arc<Connection>,
    /// The room that the last request was for.
    lane: Option<RoomId>,
}

struct Wire {
    tab: usize,
    audit: Arc<Mutex<Audit>>,
}

impl Relay for Wire {
    fn is_remote(&self) -> bool {
        false
    }

    fn catch_up(&self, _: crate::support::time::Timestamp) -> futures::future::BoxFuture<'static, bool> {
        unreachable!("only a cluster asks")
    }

    fn send(&self, text: &str) {
        self.audit.lock().hear(self.tab, text);
    }

    fn answer(&self, _: u64, text: Option<&str>) {
        text.inspect(|text| self.send(text));
    }

    fn note_following(&self, room: RoomId, following: bool) {
        if !following {
            self.audit.lock().unfollow(self.tab, room);
        }
    }
}

impl Tab {
    pub(super) fn open(
        local: &Local,
        service: &Arc<Service>,
        audit: &Arc<Mutex<Audit>>,
        player: &Player,
        past: Past,
        lag_ms: u32,
    ) -> Tab {
        let number = audit.lock().connect(player);
        let connection = Connection::relayed(Box::new(Wire { tab: number, audit: audit.clone() }));
        connection.set_lag(lag_ms);
        service.registry.arrive(player.id, &connection);
        let reply = Reply::new(&connection, None, None);
        local.admit(Arrival { reply, player: player.clone(), token: String::new(), is_new: false }, past);
        Tab { number, player: player.clone(), service: service.clone(), audit: audit.clone(), connection, lane: None }
    }

    pub(super) fn close(self) {
        self.audit.lock().disconnect(self.number);
        self.service.depart(self.player.id, &self.connection);
        self.connection.close(GOING_AWAY);
    }

    /// A socket holds a request back behind unanswered ones for another room. Such a request is not sent here, and
    /// the result is `false`.
    pub(super) async fn send(&mut self, request: Request) -> bool {
        let (at, for_a_room) = (Timestamp::now(), for_a_room(&request));
        let lane = for_a_room.as_ref().map(|&(room, _)| room);
        if self.connection.unanswered() > 0 && (lane.is_none() || lane != self.lane) {
            return false;
        }
        self.lane = lane;
        let id = self.audit.lock().ask(self.number, &request, lane);
        let reply = Reply::new(&self.connection, Some(id), None);
        match (for_a_room, request) {
            (Some((room, ask)), _) => self.service.coordinator.post(room, Mail { ask, at, reply }).await,
            (None, Request::Queue(queue)) => self.service.queue(&queue, reply, at).await,
            (None, Request::Unqueue) => {
                // As on a socket, it begins at once, and other tabs do not wait for it.
                let service = self.service.clone();
                let mut unqueue = Box::pin(async move { service.unqueue(reply, at).await });
                if futures::poll!(&mut unqueue).is_pending() {
                    tokio::spawn(unqueue);
                }
            }
            (None, Request::Create(create)) => self.service.coordinator.create(&create, reply).await,
            (None, other) => unreachable!("no player sends {other:?}"),
        }
        true
    }
}

fn for_a_room(request: &Request) -> Option<(RoomId, Ask)> {
    let (room, ask) = match request {
        Request::Move(it) => (&it.room, Ask::Move { turn: it.turn, chosen: it.chosen }),
        Request::Join(it) => (&it.room, Ask::Join),
        Request::Watch(it) => (&it.room, Ask::Watch),
        Request::Leave(it) => (&it.room, Ask::Leave),
        Request::Resign(it) => (&it.room, Ask::Resign),
        Request::Offer(it) => (&it.room, Ask::Offer(it.offer)),
        Request::Decline(it) => (&it.room, Ask::Decline(it.offer)),
        Request::Chat(it) => (&it.room, Ask::Chat(it.text.clone())),
        _ => return None,
    };
    Some((room.parse().unwrap(), ask))
}
