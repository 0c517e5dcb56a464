//! The sending half of a WebSocket. Any task writes straight to the socket, which is far cheaper than waking the
//! connection's task to do so. That task takes over only while the client is not keeping up.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::net::limits::{Address, Slot, Slots};
use crate::net::transport::Writer;
use crate::support::metrics::count_error;

/// Enough for a `moved` and its `ok`.
const FIRST_CAPACITY: usize = 256;
/// A socket with more unsent bytes than this needs one of its address's `slots_far_behind`, or is closed.
const FAR_BEHIND_BYTES: usize = 128 << 10;

pub(crate) struct Outbox {
    socket: Writer,
    /// A client further behind than this is closed, and resumes from a `state`.
    max_unsent_bytes: usize,
    slots_far_behind: Arc<Slots>,
    address: Address,
    /// How many error replies were the client's own fault. They count against its message rate.
    mistakes: AtomicU32,
    frames: Mutex<Frames>,
    wake_task: Notify,
}

#[derive(Default)]
struct Frames {
    unsent: Vec<u8>,
    /// Frames that wait for [`Outbox::release_held`].
    held: Vec<u8>,
    flush_is_pending: bool,
    /// Whether the socket was full at the last attempt.
    backed_up: bool,
    /// Held until the client has caught up.
    slot_far_behind: Option<Slot>,
    failure: Option<SendFailure>,
    finished: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SendFailure {
    TooSlow,
    Broken,
}

pub(crate) fn push_frame(bytes: &mut Vec<u8>, opcode: OpCode, payload: &[u8]) {
    bytes.reserve((payload.len() + 10).max(FIRST_CAPACITY.saturating_sub(bytes.len())));
    FrameHeader { opcode, ..FrameHeader::default() }
        .format(payload.len() as u64, bytes)
        .expect("a Vec takes any write");
    bytes.extend_from_slice(payload);
}

impl Outbox {
    pub(crate) fn bounded(
        socket: Writer,
        max_unsent_bytes: usize,
        slots_far_behind: Arc<Slots>,
        address: Address,
    ) -> Outbox {
        let (mistakes, wake_task) = Default::default();
        Outbox { socket, max_unsent_bytes, slots_far_behind, address, mistakes, frames: Mutex::default(), wake_task }
    }

    #[cfg(test)]
    pub(crate) fn new(socket: tokio::net::tcp::OwnedWriteHalf) -> Outbox {
        let address = std::net::IpAddr::from([127, 0, 0, 1]).into();
        Outbox::bounded(socket.into(), 1 << 20, Slots::new(1, 1), address)
    }

    /// Adds a message without sending it, so that several can share a system call.
    pub(crate) fn stage(&self, text: &str) {
        self.note_if_error(text);
        self.add(|frames| push_frame(&mut frames.unsent, OpCode::Data(Data::Text), text.as_bytes()));
    }

    /// Stages a message. Returns `true` if no flush is pending yet, in which case the caller must arrange one.
    pub(crate) fn stage_for_one_flush(&self, text: &str) -> bool {
        self.add(|frames| {
            push_frame(&mut frames.unsent, OpCode::Data(Data::Text), text.as_bytes());
            !std::mem::replace(&mut frames.flush_is_pending, true)
        })
    }

    pub(super) fn hold(&self, text: &str) {
        self.note_if_error(text);
        self.add(|frames| push_frame(&mut frames.held, OpCode::Data(Data::Text), text.as_bytes()));
    }

    pub(super) fn release_held(&self) {
        self.add(|frames| frames.unsent.extend(std::mem::take(&mut frames.held)));
    }

    /// Sends whole frames that are already encoded.
    pub(crate) fn send_frames(&self, bytes: &[u8]) {
        self.add(|frames| frames.unsent.extend_from_slice(bytes));
        self.flush();
    }

    /// How many requests were refused through the client's own fault since the last call.
    pub(crate) fn take_mistakes(&self) -> u32 {
        // Nearly always none, and a load is cheaper than a swap.
        if self.mistakes.load(Ordering::Relaxed) == 0 { 0 } else { self.mistakes.swap(0, Ordering::Relaxed) }
    }

    /// Errors are recognised by their text, since those from other nodes arrive already encoded.
    fn note_if_error(&self, text: &str) {
        let Some(code) = error_code(text) else { return };
        count_error(code, "socket");
        self.mistakes.fetch_add((!matches!(code, "rate_limited" | "unavailable")).into(), Ordering::Relaxed);
    }

    fn add<T: Default>(&self, change: impl FnOnce(&mut Frames) -> T) -> T {
        let mut frames = self.frames.lock();
        if frames.failure.is_none() && !self.may_hold_more(&mut frames) {
            frames.failure = Some(SendFailure::TooSlow);
            self.wake_task.notify_one();
        }
        if frames.failure.is_some() || frames.finished { T::default() } else { change(&mut frames) }
    }

    fn may_hold_more(&self, frames: &mut Frames) -> bool {
        let bytes = frames.unsent.len() + frames.held.len();
        let is_far_behind = frames.backed_up && bytes > FAR_BEHIND_BYTES;
        if is_far_behind && frames.slot_far_behind.is_none() {
            frames.slot_far_behind = self.slots_far_behind.take(self.address).ok();
        }
        bytes <= self.max_unsent_bytes && (!is_far_behind || frames.slot_far_behind.is_some())
    }

    /// Never waits.
    pub(crate) fn flush(&self) {
        let mut frames = self.frames.lock();
        frames.flush_is_pending = false;
        if !frames.backed_up && !self.write(&mut frames) {
            self.wake_task.notify_one();
        }
    }

    /// Returns whether everything was written.
    fn write(&self, frames: &mut Frames) -> bool {
        if let Err(error) = self.socket.write(&mut frames.unsent) {
            frames.backed_up = true;
            frames.failure = (error.kind() != ErrorKind::WouldBlock).then_some(SendFailure::Broken).or(frames.failure);
            return false;
        }
        (frames.backed_up, frames.slot_far_behind) = (false, None);
        // Idle connections stay small, and the next message is written to memory that is still in the cache.
        frames.unsent = Vec::new();
        true
    }

    /// For the connection's task: sends what the socket had no room for. Returns only when sending has failed.
    pub(crate) async fn drain_when_writable(&self) -> SendFailure {
        loop {
            let (backed_up, failure) = {
                let frames = self.frames.lock();
                (frames.backed_up, frames.failure)
            };
            match failure {
                Some(failure) => return failure,
                None if backed_up => Box::pin(self.write_when_there_is_room()).await,
                None => self.wake_task.notified().await,
            }
        }
    }

    async fn write_when_there_is_room(&self) {
        tokio::select! {
            _ = self.socket.writable() => { self.write(&mut self.frames.lock()); }
            () = self.wake_task.notified() => {}
        }
    }

    /// Sends what is left and then `last_frames`. Later messages are dropped.
    pub(crate) async fn finish(&self, last_frames: &[u8]) {
        {
            let mut frames = self.frames.lock();
            frames.unsent.extend_from_slice(last_frames);
            frames.finished = true;
        }
        let done = || {
            let mut frames = self.frames.lock();
            self.write(&mut frames) || frames.failure == Some(SendFailure::Broken)
        };
        while !done() && self.socket.writable().await.is_ok() {}
        // The client may be waiting for the end of the stream, and others may hold this connection a little longer.
        self.socket.shut_down();
    }
}

fn error_code(text: &str) -> Option<&str> {
    let fields = text.strip_prefix(r#"{"re":"#).map_or(text.get(1..), |rest| Some(rest.split_once(',')?.1))?;
    Some(fields.strip_prefix(r#""type":"error","code":""#)?.split_once('"')?.0)
}

#[cfg(test)]
mod tests {
    use boardwire_protocol::Message;

    #[test]
    fn an_encoded_error_is_known_by_how_it_begins() {
        let error = Message::Error(crate::support::errors::no_such_room());
        for re in [None, Some(-7)] {
            assert_eq!(super::error_code(&error.encode(re)), Some("no_such_room"));
            assert_eq!(super::error_code(&Message::Ok.encode(re)), None);
        }
    }
}
