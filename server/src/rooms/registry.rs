//! The route from a room's id to its task.

use boardwire_protocol::RoomId;
use dashmap::{DashMap, Entry};
use tokio::sync::mpsc;

use super::request::Envelope;
use crate::net::connection::{RoomSignals, Signal};

/// Enough for a crowd of spectators arriving during one commit. Memory is taken only as it fills.
pub(super) const MAILBOX_LENGTH: usize = 16_384;

#[derive(Default)]
pub(super) struct RoomRegistry(DashMap<RoomId, RoomHandle>);

struct RoomHandle {
    envelope: mpsc::Sender<Envelope>,
    signals: RoomSignals,
}

/// The receiving end of a room's route.
pub(super) struct Mailbox {
    pub room: RoomId,
    pub envelope: mpsc::Receiver<Envelope>,
    pub signals: RoomSignals,
}

impl Mailbox {
    fn new(room: RoomId) -> (RoomHandle, Mailbox) {
        let (sender, envelope) = mpsc::channel(MAILBOX_LENGTH);
        let signals = RoomSignals::default();
        (RoomHandle { envelope: sender, signals: signals.clone() }, Mailbox { room, envelope, signals })
    }
}

impl RoomRegistry {
    pub(super) fn register_new(&self, random: impl Fn() -> u64) -> Mailbox {
        loop {
            if let Some(mailbox) = self.register(RoomId::from_bits(random())) {
                return mailbox;
            }
        }
    }

    /// `None` if the room already has a task.
    pub(super) fn register(&self, room: RoomId) -> Option<Mailbox> {
        let Entry::Vacant(entry) = self.0.entry(room) else { return None };
        let (route, mailbox) = Mailbox::new(room);
        entry.insert(route);
        Some(mailbox)
    }

    /// If the room had no task, returns the new mailbox that now holds the mail, for the caller to start one on.
    /// Mail that does not fit is dropped, which answers it with `unavailable`.
    pub(super) fn post(&self, room: RoomId, envelope: Envelope) -> Option<Mailbox> {
        let mut created = None;
        let route = self.0.entry(room).or_insert_with(|| {
            let (route, mailbox) = Mailbox::new(room);
            created = Some(mailbox);
            route
        });
        route.envelope.try_send(envelope).ok();
        created
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn contains(&self, room: RoomId) -> bool {
        self.0.contains_key(&room)
    }

    pub(super) fn signal(&self, room: RoomId, signal: Signal) {
        if let Some(route) = self.0.get(&room) {
            route.signals.signal(signal);
        }
    }

    pub(super) fn signal_all(&self, signal: Signal) {
        self.0.iter().for_each(|route| route.signals.signal(signal));
    }

    /// Posting holds the same lock, so no mail can arrive once this has returned `true`.
    pub(super) fn unregister_if_empty(&self, mailbox: &Mailbox) -> bool {
        self.0.remove_if(&mailbox.room, |_, _| mailbox.envelope.is_empty()).is_some()
    }

    /// What is left in the mailbox is then all that it will ever hold.
    pub(super) fn unregister(&self, mailbox: &Mailbox) {
        self.0.remove(&mailbox.room);
    }
}
