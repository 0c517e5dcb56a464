//! Finding a room's mailbox by its id.

use boardwire_protocol::RoomId;
use dashmap::{DashMap, Entry};

use super::mailbox::{Mailbox, MailboxSender};
use super::request::Envelope;
use crate::net::connection::Signal;

#[derive(Default)]
pub(super) struct RoomRegistry(DashMap<RoomId, MailboxSender, foldhash::fast::RandomState>);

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
        let (handle, mailbox) = Mailbox::new(room);
        entry.insert(handle);
        Some(mailbox)
    }

    /// If the room had no actor, returns the new mailbox that now holds the request, for the caller to start one on.
    pub(super) fn post(&self, room: RoomId, envelope: Envelope) -> Option<Mailbox> {
        let mut created = None;
        let handle = self.0.entry(room).or_insert_with(|| {
            let (handle, mailbox) = Mailbox::new(room);
            created = Some(mailbox);
            handle
        });
        handle.send(envelope);
        created
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn contains(&self, room: RoomId) -> bool {
        self.0.contains_key(&room)
    }

    pub(super) fn signal(&self, room: RoomId, signal: Signal) {
        if let Some(handle) = self.0.get(&room) {
            handle.signals.signal(signal);
        }
    }

    pub(super) fn signal_all(&self, signal: Signal) {
        self.0.iter().for_each(|handle| handle.signals.signal(signal));
    }

    /// Posting holds the same lock, so no request can arrive once this has returned `true`.
    pub(super) fn unregister_if_empty(&self, mailbox: &Mailbox) -> bool {
        self.0.remove_if(&mailbox.room, |_, _| mailbox.is_empty()).is_some()
    }

    /// What is left in the mailbox is then all that it will ever hold.
    pub(super) fn unregister(&self, mailbox: &Mailbox) {
        self.0.remove(&mailbox.room);
    }
}
