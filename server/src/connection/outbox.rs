//! The sending half of a WebSocket. Whoever has something to say writes it to the socket, which is far cheaper than
//! waking the connection's task to do so. That task takes over only while the client is not keeping up.

use std::io::ErrorKind;

use parking_lot::Mutex;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::Notify;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

/// A client further behind than this is closed, and resumes from a `state`.
const MAX_UNSENT_BYTES: usize = 1 << 20;
/// A larger buffer is freed once it is sent, so that idle connections stay small.
const KEPT_CAPACITY: usize = 512;

pub(crate) struct Outbox {
    socket: OwnedWriteHalf,
    frames: Mutex<Frames>,
    needs_its_task: Notify,
}

#[derive(Default)]
struct Frames {
    unsent: Vec<u8>,
    /// Frames that wait for [`Outbox::release_held`].
    held: Vec<u8>,
    /// Whether someone has undertaken to flush soon.
    flush_is_promised: bool,
    /// Whether the socket was full at the last attempt.
    backed_up: bool,
    failure: Option<Failure>,
    finished: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Failure {
    TooSlow,
    Broken,
}

pub(crate) fn push_frame(bytes: &mut Vec<u8>, opcode: OpCode, payload: &[u8]) {
    bytes.reserve(payload.len() + 10);
    FrameHeader { opcode, ..FrameHeader::default() }
        .format(payload.len() as u64, bytes)
        .expect("a Vec takes any write");
    bytes.extend_from_slice(payload);
}

impl Outbox {
    pub(crate) fn new(socket: OwnedWriteHalf) -> Outbox {
        Outbox { socket, frames: Mutex::default(), needs_its_task: Notify::new() }
    }

    /// Adds a message without sending it, so that several can share a system call.
    pub(crate) fn stage(&self, text: &str) {
        self.add(|frames| push_frame(&mut frames.unsent, OpCode::Data(Data::Text), text.as_bytes()));
    }

    /// Stages a message, and returns `true` if it falls to the caller to see to a [`Outbox::flush`].
    pub(crate) fn stage_for_one_flush(&self, text: &str) -> bool {
        self.add(|frames| {
            push_frame(&mut frames.unsent, OpCode::Data(Data::Text), text.as_bytes());
            !std::mem::replace(&mut frames.flush_is_promised, true)
        })
    }

    pub(super) fn hold(&self, text: &str) {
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

    fn add<T: Default>(&self, change: impl FnOnce(&mut Frames) -> T) -> T {
        let mut frames = self.frames.lock();
        if frames.failure.is_none() && frames.unsent.len() + frames.held.len() > MAX_UNSENT_BYTES {
            frames.failure = Some(Failure::TooSlow);
            self.needs_its_task.notify_one();
        }
        if frames.failure.is_some() || frames.finished { T::default() } else { change(&mut frames) }
    }

    /// Never waits.
    pub(crate) fn flush(&self) {
        let mut frames = self.frames.lock();
        frames.flush_is_promised = false;
        if !frames.backed_up && !self.write(&mut frames) {
            self.needs_its_task.notify_one();
        }
    }

    /// Returns whether everything was written.
    fn write(&self, frames: &mut Frames) -> bool {
        while !frames.unsent.is_empty() {
            match self.socket.try_write(&frames.unsent) {
                Ok(written) => drop(frames.unsent.drain(..written)),
                Err(error) => {
                    frames.backed_up = true;
                    frames.failure =
                        (error.kind() != ErrorKind::WouldBlock).then_some(Failure::Broken).or(frames.failure);
                    return false;
                }
            }
        }
        frames.backed_up = false;
        if frames.unsent.capacity() > KEPT_CAPACITY {
            frames.unsent = Vec::new();
        }
        true
    }

    /// For the connection's task: sends what the socket had no room for, until that is hopeless.
    pub(crate) async fn keep_flowing(&self) -> Failure {
        loop {
            let (backed_up, failure) = {
                let frames = self.frames.lock();
                (frames.backed_up, frames.failure)
            };
            match failure {
                Some(failure) => return failure,
                None if backed_up => Box::pin(self.write_when_there_is_room()).await,
                None => self.needs_its_task.notified().await,
            }
        }
    }

    async fn write_when_there_is_room(&self) {
        tokio::select! {
            _ = self.socket.writable() => { self.write(&mut self.frames.lock()); }
            () = self.needs_its_task.notified() => {}
        }
    }

    /// Sends what is left and then these frames, after which nothing more is taken.
    pub(crate) async fn finish(&self, last_frames: &[u8]) {
        {
            let mut frames = self.frames.lock();
            frames.unsent.extend_from_slice(last_frames);
            frames.finished = true;
        }
        let done = || {
            let mut frames = self.frames.lock();
            self.write(&mut frames) || frames.failure == Some(Failure::Broken)
        };
        while !done() && self.socket.writable().await.is_ok() {}
        // The client may be waiting for the end of the stream, and others may hold this connection a little longer.
        socket2::SockRef::from(self.socket.as_ref()).shutdown(std::net::Shutdown::Write).ok();
    }
}
