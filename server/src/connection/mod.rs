//! A client's socket as the rest of the server sees it: somewhere to put messages without ever waiting.

mod doorbell;
mod reply;

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use boardwire_protocol::{Message, Player, RoomId, close};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_tungstenite::tungstenite::{self, Utf8Bytes};

pub(crate) use doorbell::{Doorbell, Notice};
pub(crate) use reply::Reply;

use crate::token::TokenHash;

/// A client further behind than this is closed, and resumes from a `state`.
const MAX_UNSENT_BYTES: usize = 1 << 20;

pub(crate) struct Connection {
    id: u64,
    identity: OnceLock<Identity>,
    shared: Mutex<Shared>,
    has_output: Notify,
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
    unsent: VecDeque<tungstenite::Message>,
    /// Answers that wait for those to earlier requests.
    held: Vec<tungstenite::Message>,
    /// Of both.
    unsent_bytes: usize,
    unanswered: usize,
    /// The rooms that send to this connection, and so must hear when it closes.
    followed: HashMap<RoomId, Doorbell>,
    close_code: Option<u16>,
}

impl Connection {
    pub(crate) fn new() -> Arc<Connection> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Connection {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            identity: OnceLock::new(),
            shared: Mutex::default(),
            has_output: Notify::new(),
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
        self.send_text(message.encode(None).into());
    }

    /// Sends a message that was encoded once for many connections.
    pub(crate) fn send_text(&self, text: Utf8Bytes) {
        self.send_frame(tungstenite::Message::Text(text));
    }

    pub(crate) fn send_frame(&self, frame: tungstenite::Message) {
        self.enqueue(frame, false);
    }

    /// Sends an answer once every earlier request has had its own.
    pub(crate) fn answer_in_turn(&self, message: &Message, id: Option<i64>) {
        self.enqueue(tungstenite::Message::text(message.encode(id)), true);
    }

    fn enqueue(&self, frame: tungstenite::Message, in_turn: bool) {
        let mut shared = self.shared.lock();
        if shared.close_code.is_some() {
            return;
        }
        shared.unsent_bytes += weight(&frame);
        if shared.unsent_bytes > MAX_UNSENT_BYTES {
            (shared.unsent, shared.held) = Default::default();
            shared.close_code = Some(close::TOO_SLOW);
            drop(shared);
            return self.close(close::TOO_SLOW);
        }
        if in_turn && shared.unanswered > 0 {
            return shared.held.push(frame);
        }
        shared.unsent.push_back(frame);
        drop(shared);
        self.has_output.notify_one();
    }

    fn note_answered(&self) {
        let mut shared = self.shared.lock();
        shared.unanswered -= 1;
        if shared.unanswered == 0 && !shared.held.is_empty() {
            let held = std::mem::take(&mut shared.held);
            shared.unsent.extend(held);
            self.has_output.notify_one();
        }
        drop(shared);
        self.answered.notify_one();
    }

    pub(crate) fn take_unsent(&self) -> Option<tungstenite::Message> {
        let mut shared = self.shared.lock();
        let frame = shared.unsent.pop_front()?;
        shared.unsent_bytes -= weight(&frame);
        Some(frame)
    }

    pub(crate) async fn wait_for_output(&self) {
        self.has_output.notified().await;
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

/// Counts the queue's slot too, so that tiny messages are bounded as well as large ones.
fn weight(frame: &tungstenite::Message) -> usize {
    frame.len() + size_of::<tungstenite::Message>()
}
