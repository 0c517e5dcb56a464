//! A client's socket as the rest of the server sees it: somewhere to put messages without ever waiting.

mod blocks;
mod fanout;
mod outbox;
mod relay;
mod reply;
mod room_signals;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use boardwire_protocol::{Message, Player, RoomId};
use futures::future::OptionFuture;
use parking_lot::Mutex;
use tokio::sync::Notify;

pub(crate) use blocks::BlocksVersion;
pub(crate) use fanout::Fanout;
pub(crate) use outbox::{Outbox, SendFailure, push_frame};
pub(crate) use relay::Relay;
pub(crate) use reply::Reply;
pub(crate) use room_signals::{RoomSignals, Signal};

use crate::domain::blocks::BlockList;
use crate::domain::supports::Supports;
use crate::support::time::Timestamp;
use crate::support::token::TokenHash;

pub(crate) struct Connection {
    id: u64,
    identity: OnceLock<Identity>,
    shared: Mutex<Shared>,
    sink: Sink,
    lag_ms: AtomicU32,
    answered: Notify,
    closed: Notify,
    blocked: Mutex<(BlocksVersion, BlockList)>,
}

enum Sink {
    Socket(Outbox),
    Relay(Box<dyn Relay>),
}

/// Who said `hello`.
pub(crate) struct Identity {
    pub player: Player,
    pub token: TokenHash,
    pub supports: Supports,
}

#[derive(Default)]
struct Shared {
    /// Whether the outbox holds back answers until earlier requests have theirs.
    holding: bool,
    unanswered: usize,
    /// The rooms that send to this connection, and so must be told when it closes.
    followed: BTreeMap<RoomId, RoomSignals>,
    close_code: Option<u16>,
}

impl Connection {
    pub(crate) fn new(outbox: Outbox) -> Arc<Connection> {
        Connection::with_sink(Sink::Socket(outbox))
    }

    pub(crate) fn relayed(relay: Box<dyn Relay>) -> Arc<Connection> {
        Connection::with_sink(Sink::Relay(relay))
    }

    fn with_sink(sink: Sink) -> Arc<Connection> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Connection {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            identity: OnceLock::new(),
            shared: Mutex::default(),
            sink,
            lag_ms: AtomicU32::new(0),
            answered: Notify::new(),
            closed: Notify::new(),
            blocked: Mutex::default(),
        })
    }

    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    /// Panics for a relayed connection, so only the socket's own task may call it.
    pub(crate) fn outbox(&self) -> &Outbox {
        match &self.sink {
            Sink::Socket(outbox) => outbox,
            Sink::Relay(_) => unreachable!("a relayed connection has no task"),
        }
    }

    fn relay(&self) -> Option<&dyn Relay> {
        if let Sink::Relay(relay) = &self.sink { Some(relay.as_ref()) } else { None }
    }

    /// The round trip to the client, as the server measured it.
    pub(crate) fn lag_ms(&self) -> u32 {
        self.lag_ms.load(Ordering::Relaxed)
    }

    pub(crate) fn set_lag(&self, ms: u32) {
        self.lag_ms.store(ms, Ordering::Relaxed);
    }

    pub(crate) fn identity(&self) -> Option<&Identity> {
        self.identity.get()
    }

    pub(crate) fn supports(&self) -> Supports {
        self.identity().map_or_else(Supports::default, |identity| identity.supports)
    }

    pub(crate) fn uses(&self, is_the_token: impl Fn(TokenHash) -> bool) -> bool {
        self.identity().is_some_and(|identity| is_the_token(identity.token))
    }

    pub(crate) fn is_remote(&self) -> bool {
        self.relay().is_some_and(Relay::is_remote)
    }

    /// See [`Relay::catch_up`].
    pub(crate) fn catch_up(&self, since: Timestamp) -> impl Future<Output = bool> + use<> {
        let relayed = self.relay().map(|relay| relay.catch_up(since));
        async { OptionFuture::from(relayed).await.unwrap_or(true) }
    }

    /// The first identity stays for the life of the connection.
    pub(crate) fn identify(&self, identity: Identity) {
        self.identity.get_or_init(|| identity);
    }

    pub(crate) fn send(&self, message: &Message) {
        if let Some(text) = self.without_blocked_chat(message, None, &message.encode(None)) {
            self.stage(&text);
            self.flush();
        }
    }

    /// Adds a message that need not leave before the next [`Connection::flush`].
    pub(crate) fn stage(&self, text: &str) {
        match &self.sink {
            Sink::Socket(outbox) => outbox.stage(text),
            Sink::Relay(relay) => relay.send(text),
        }
    }

    /// Stages a message. Returns `true` if no flush is pending yet, in which case the caller must arrange one.
    fn stage_for_one_flush(&self, text: &str) -> bool {
        match &self.sink {
            Sink::Socket(outbox) => outbox.stage_for_one_flush(text),
            Sink::Relay(relay) => {
                relay.send(text);
                false
            }
        }
    }

    pub(crate) fn flush(&self) {
        if let Sink::Socket(outbox) = &self.sink {
            outbox.flush();
        }
    }

    /// Sends an answer once every earlier request has had its own.
    pub(crate) fn answer_in_turn(&self, message: &Message, id: Option<i64>) {
        let mut shared = self.shared.lock();
        if shared.unanswered > 0 {
            shared.holding = true;
            self.outbox().hold(&message.encode(id));
        } else {
            self.stage(&message.encode(id));
            self.flush();
        }
    }

    fn note_answered(&self) {
        let mut shared = self.shared.lock();
        shared.unanswered -= 1;
        if shared.unanswered == 0 && std::mem::take(&mut shared.holding) {
            self.outbox().release_held();
            self.flush();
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
    pub(crate) fn follow(&self, room: RoomId, signals: &RoomSignals) -> bool {
        let mut shared = self.shared.lock();
        let open = shared.close_code.is_none();
        if open
            && shared.followed.insert(room, signals.clone()).is_none()
            && let Some(relay) = self.relay()
        {
            relay.note_following(room, true);
        }
        open
    }

    pub(crate) fn unfollow(&self, room: RoomId) {
        let mut shared = self.shared.lock();
        if shared.followed.remove(&room).is_some()
            && let Some(relay) = self.relay()
        {
            relay.note_following(room, false);
        }
    }

    pub(crate) fn rooms_followed(&self) -> usize {
        self.shared.lock().followed.len()
    }

    /// If it is called more than once, the client gets the first code.
    pub(crate) fn close(&self, code: u16) {
        let followed = {
            let mut shared = self.shared.lock();
            shared.close_code.get_or_insert(code);
            std::mem::take(&mut shared.followed)
        };
        for signals in followed.values() {
            signals.signal(Signal::ConnectionClosed);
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
