//! A client's socket as the rest of the server sees it: somewhere to put messages without ever waiting.

mod doorbell;
mod outbox;
mod reply;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use boardwire_protocol::{Message, Player, RoomId};
use parking_lot::Mutex;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::Notify;

pub(crate) use doorbell::{Doorbell, Notice};
pub(crate) use outbox::{Failure, push_frame};
pub(crate) use reply::Reply;

use crate::token::TokenHash;
use outbox::Outbox;

pub(crate) struct Connection {
    id: u64,
    identity: OnceLock<Identity>,
    shared: Mutex<Shared>,
    pub outbox: Outbox,
    answered: Notify,
    closed: Notify,
}

/// Who said `hello`.
pub(crate) struct Identity {
    pub player: Player,
    pub token: TokenHash,
}

#[derive(Default)]
struct Shared {
    /// Whether the outbox holds answers that wait for the unanswered requests.
    holding: bool,
    unanswered: usize,
    /// The rooms that send to this connection, and so must hear when it closes.
    followed: HashMap<RoomId, Doorbell>,
    close_code: Option<u16>,
}

impl Connection {
    pub(crate) fn new(socket: OwnedWriteHalf) -> Arc<Connection> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Connection {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            identity: OnceLock::new(),
            shared: Mutex::default(),
            outbox: Outbox::new(socket),
            answered: Notify::new(),
            closed: Notify::new(),
        })
    }

    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn identity(&self) -> Option<&Identity> {
        self.identity.get()
    }

    /// The first identity stays for the life of the connection.
    pub(crate) fn identify(&self, identity: Identity) {
        self.identity.get_or_init(|| identity);
    }

    pub(crate) fn send(&self, message: &Message) {
        self.outbox.stage(&message.encode(None));
        self.outbox.flush();
    }

    /// Sends an answer once every earlier request has had its own.
    pub(crate) fn answer_in_turn(&self, message: &Message, id: Option<i64>) {
        let mut shared = self.shared.lock();
        if shared.unanswered > 0 {
            shared.holding = true;
            self.outbox.hold(&message.encode(id));
        } else {
            self.outbox.stage(&message.encode(id));
            self.outbox.flush();
        }
    }

    fn note_answered(&self) {
        let mut shared = self.shared.lock();
        shared.unanswered -= 1;
        if shared.unanswered == 0 && std::mem::take(&mut shared.holding) {
            self.outbox.release_held();
            self.outbox.flush();
        }
        drop(shared);
        self.answered.notify_one();
    }

    pub(crate) fn unanswered(&self) -> usize {
        self.shared.lock().unanswered
    }

    pub(crate) async fn wait_until_unanswered_below(&self, limit: usize) {
        while self.unanswered() >= limit {
            self.answered.notified().await;
        }
    }

    /// Returns `false` if the connection has already closed.
    pub(crate) fn follow(&self, room: RoomId, doorbell: &Doorbell) -> bool {
        let mut shared = self.shared.lock();
        let open = shared.close_code.is_none();
        if open {
            shared.followed.insert(room, doorbell.clone());
        }
        open
    }

    pub(crate) fn unfollow(&self, room: RoomId) {
        self.shared.lock().followed.remove(&room);
    }

    pub(crate) fn rooms_followed(&self) -> usize {
        self.shared.lock().followed.len()
    }

    /// The first reason given is the one that the client is told.
    pub(crate) fn close(&self, code: u16) {
        let followed = {
            let mut shared = self.shared.lock();
            shared.close_code.get_or_insert(code);
            std::mem::take(&mut shared.followed)
        };
        for doorbell in followed.values() {
            doorbell.ring(Notice::ConnectionClosed);
        }
        self.closed.notify_one();
    }

    pub(crate) fn close_code(&self) -> Option<u16> {
        self.shared.lock().close_code
    }

    pub(crate) async fn wait_until_closed(&self) {
        self.closed.notified().await;
    }
}
