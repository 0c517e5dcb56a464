//! The requests that wait for a room's actor.
//!
//! Tokio's channel would take several kilobytes for each room, and a move would wait for memory on four more of its
//! cache lines. This queue nearly always holds one request, and shares the signals' way of waking the actor.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;

use boardwire_protocol::RoomId;
use parking_lot::Mutex;
use tokio::task::coop::cooperative;

use super::request::Envelope;
use crate::net::connection::RoomSignals;

/// Enough for a crowd of spectators arriving during one commit. Memory is taken only as it fills.
pub(super) const MAILBOX_LENGTH: usize = 16_384;
const KEPT_CAPACITY: usize = 4;

/// `None` once the mailbox is gone.
type Requests = Arc<Mutex<Option<VecDeque<Envelope>>>>;

/// The actor's end of a room's requests and signals.
pub(super) struct Mailbox {
    pub room: RoomId,
    requests: Requests,
    pub signals: RoomSignals,
}

pub(super) struct MailboxSender {
    requests: Requests,
    pub signals: RoomSignals,
}

impl MailboxSender {
    /// A request that does not fit is dropped, which answers it with `unavailable`.
    pub(super) fn send(&self, envelope: Envelope) {
        if let Some(requests) = self.requests.lock().as_mut().filter(|requests| requests.len() < MAILBOX_LENGTH) {
            requests.push_back(envelope);
        }
        self.signals.wake();
    }
}

impl Mailbox {
    pub(super) fn new(room: RoomId) -> (MailboxSender, Mailbox) {
        let (requests, signals) = (Arc::new(Mutex::new(Some(VecDeque::new()))), RoomSignals::default());
        (MailboxSender { requests: requests.clone(), signals: signals.clone() }, Mailbox { room, requests, signals })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.requests.lock().as_ref().is_none_or(VecDeque::is_empty)
    }

    pub(super) fn try_receive(&self) -> Option<Envelope> {
        let mut requests = self.requests.lock();
        let requests = requests.as_mut()?;
        let envelope = requests.pop_front()?;
        if requests.is_empty() {
            // Clearing goes back to the first slot, which is the one in the cache.
            requests.clear();
            requests.shrink_to(KEPT_CAPACITY);
        }
        Some(envelope)
    }

    /// The next request, or `None` as soon as there is only a signal. Cancelling it loses nothing.
    pub(super) fn receive(&self) -> impl Future<Output = Option<Envelope>> {
        cooperative(poll_fn(|context| {
            let has_signals = self.signals.poll_pending(context).is_ready();
            match self.try_receive() {
                None if !has_signals => Poll::Pending,
                envelope => Poll::Ready(envelope),
            }
        }))
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        let unanswered = self.requests.lock().take();
        drop(unanswered);
    }
}
