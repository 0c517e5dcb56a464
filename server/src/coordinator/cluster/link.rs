//! An ordered, lossless channel from this node to one other, or to itself. If it loses a packet it closes, and both ends
//! then forget what it carried and set that up again over a new link.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::{Error, RoomId};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use tokio::sync::{Notify, oneshot};

use super::client::Client;
use super::frame::{Forwarded, Frame, Request, Rpc, ToRooms, ToSockets};
use crate::net::connection::Reply;
use crate::rooms::RoomRequest;
use crate::store::NodeId;
use crate::support::errors::unavailable;
use crate::support::time::Timestamp;

/// A game's turn starts again, instead of ending on time, if a link that it depends on was slower than this.
pub(super) const SLOW: Duration = Duration::from_millis(500);
/// A link this far behind is closed.
const MAX_UNSENT_FRAMES: usize = 200_000;

pub(super) struct Link {
    pub peer: NodeId,
    state: Mutex<State>,
    has_frames: Notify,
}

#[derive(Default)]
struct State {
    is_closed: bool,
    closed_at: Option<Timestamp>,
    stalled_at: Option<Timestamp>,
    unsent: Vec<Frame>,
    calls_made: u64,
    calls: HashMap<u64, PendingCall>,
    /// This node's connections that the peer knows.
    attached: HashMap<u64, Arc<Client>>,
}

/// Whoever awaits an answer over the link. Dropping one answers it `unavailable`.
pub(super) enum PendingCall {
    Client(Reply),
    Node(oneshot::Sender<Option<String>>),
}

impl State {
    fn push(&mut self, frame: Frame) {
        self.is_closed |= self.unsent.len() >= MAX_UNSENT_FRAMES;
        if !self.is_closed {
            self.unsent.push(frame);
        }
    }

    fn await_answer(&mut self, pending: PendingCall) -> u64 {
        self.calls_made += 1;
        self.calls.insert(self.calls_made, pending);
        self.calls_made
    }

    fn detach(&mut self, connection: u64, has_others: bool) {
        if self.attached.remove(&connection).is_some() {
            self.push(Frame::ToRooms(ToRooms::Detach { connection, has_others }));
        }
    }

    fn attach(&mut self, client: &Arc<Client>) -> bool {
        let connection = client.connection.id();
        if !self.attached.contains_key(&connection) {
            if self.is_closed || client.has_departed() {
                return false;
            }
            self.attached.insert(connection, client.clone());
            let (player, lag_ms) = (Box::new(client.player().clone()), client.connection.lag_ms());
            let (supports, blocked) = (client.connection.supports(), client.connection.blocked());
            self.push(Frame::ToRooms(ToRooms::Attach { connection, player, lag_ms, supports, blocked }));
        }
        true
    }
}

impl Link {
    pub(super) fn new(peer: NodeId) -> Arc<Link> {
        Arc::new(Link { peer, state: Mutex::default(), has_frames: Notify::new() })
    }

    pub(super) fn is_open(&self) -> bool {
        !self.state.lock().is_closed
    }

    pub(super) fn closed_for(&self) -> Option<Duration> {
        Some(Timestamp::now().since(self.state.lock().closed_at?))
    }

    pub(super) fn note_stall(&self) {
        self.state.lock().stalled_at = Some(Timestamp::now());
    }

    pub(super) fn has_stalled_since(&self, since: Timestamp) -> bool {
        self.state.lock().stalled_at > Some(since)
    }

    fn write<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let was_empty = state.unsent.is_empty();
        let result = change(&mut state);
        if was_empty && !state.unsent.is_empty() {
            self.has_frames.notify_one();
        }
        result
    }

    pub(super) fn send(&self, frame: Frame) {
        self.write(|state| state.push(frame));
    }

    /// Sends a message to one of the peer's connections.
    pub(super) fn say(&self, connection: u64, message: &str) {
        self.write(|state| match state.unsent.last_mut() {
            Some(Frame::ToSockets(ToSockets::Say { to, text })) if text == message && to.len() < 4_096 => {
                to.push(connection);
            }
            _ => state.push(Frame::ToSockets(ToSockets::Say { to: vec![connection], text: message.into() })),
        });
    }

    pub(super) fn run<T: DeserializeOwned>(&self, rpc: Rpc) -> impl Future<Output = Result<T, Error>> + use<T> {
        let (done, answer) = oneshot::channel();
        self.write(|state| {
            if !state.is_closed {
                let call = state.await_answer(PendingCall::Node(done));
                state.push(Frame::Rpc { call, rpc: Box::new(rpc) });
            }
        });
        async {
            let text = answer.await.ok().flatten().ok_or_else(unavailable)?;
            serde_json::from_str(&text).map_err(|_| unavailable())?
        }
    }

    pub(super) fn detach(&self, connection: u64, has_others: bool) {
        self.write(|state| state.detach(connection, has_others));
    }

    pub(super) fn update_blocks(&self, connection: u64) {
        self.write(|state| {
            if let Some(blocked) = state.attached.get(&connection).map(|client| client.connection.blocked()) {
                state.push(Frame::ToRooms(ToRooms::Blocks { connection, blocked }));
            }
        });
    }

    /// The peer called the connection idle, but a request may have been on its way, so that is checked again here.
    pub(super) fn detach_if_unused(&self, connection: u64) {
        let is_unused = |client: &Arc<Client>| client.connection.unanswered() == 0 && !client.has_rooms_on(self.peer);
        self.write(|state| {
            if state.attached.get(&connection).is_some_and(is_unused) {
                state.detach(connection, false);
            }
        });
    }

    pub(super) fn attached(&self, connection: u64) -> Option<Arc<Client>> {
        self.state.lock().attached.get(&connection).cloned()
    }

    pub(super) fn forward(&self, client: &Arc<Client>, forwarded: Forwarded, read_at: Timestamp, pending: PendingCall) {
        let (id, named) = if let PendingCall::Client(reply) = &pending { reply.id_and_room() } else { (None, None) };
        let (connection, lag_ms) = (client.connection.id(), client.connection.lag_ms());
        let chat_key = if let Forwarded::Room(_, RoomRequest::Chat(line)) = &forwarded { line.key } else { None };
        let unsent = self.write(|state| {
            if state.is_closed || !state.attach(client) {
                return Some(pending);
            }
            let call = state.await_answer(pending);
            state.push(Frame::ToRooms(ToRooms::Request(Request {
                call,
                connection,
                id,
                named,
                read_at: read_at.into(),
                lag_ms,
                forwarded,
                chat_key,
            })));
            None
        });
        // Outside the lock, since this writes to a socket.
        drop(unsent);
    }

    /// Asks the room to tell this connection where it stands. The answer is the text of an error, if there was one.
    pub(super) fn resume(&self, client: &Arc<Client>, room: RoomId) -> oneshot::Receiver<Option<String>> {
        let (done, answer) = oneshot::channel();
        self.forward(client, Forwarded::Room(room, RoomRequest::Resume), Timestamp::now(), PendingCall::Node(done));
        answer
    }

    pub(super) fn take_call(&self, call: u64) -> Option<PendingCall> {
        self.state.lock().calls.remove(&call)
    }

    pub(super) fn set_aside(&self, call: u64) {
        let Some(mut pending) = self.take_call(call) else { return };
        // Outside the lock, since this may write to a socket.
        if let PendingCall::Client(reply) = &mut pending {
            reply.set_aside();
        }
        let mut state = self.state.lock();
        if !state.is_closed {
            state.calls.insert(call, pending);
        }
    }

    pub(super) async fn wait_for_frames(&self) {
        self.has_frames.notified().await;
    }

    pub(super) fn take_frames(&self) -> Vec<Frame> {
        std::mem::take(&mut self.state.lock().unsent)
    }

    /// Fails every call, and returns the connections that the peer knew.
    pub(super) fn close(&self) -> Vec<Arc<Client>> {
        let state = std::mem::replace(
            &mut *self.state.lock(),
            State { is_closed: true, closed_at: Some(Timestamp::now()), ..State::default() },
        );
        state.attached.into_values().collect()
    }
}
