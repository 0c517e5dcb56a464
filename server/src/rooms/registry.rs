//! The route from a room's id to its task.

use boardwire_protocol::RoomId;
use dashmap::{DashMap, Entry};
use tokio::sync::mpsc;

use super::request::Mail;
use crate::net::connection::{Doorbell, Notice};

/// Enough for a crowd of spectators arriving during one commit. Memory is taken only as it fills.
pub(super) const MAILBOX_LENGTH: usize = 16_384;

#[derive(Default)]
pub(super) struct Directory(DashMap<RoomId, Route>);

struct Route {
    mail: mpsc::Sender<Mail>,
    doorbell: Doorbell,
}

/// The receiving end of a room's route.
pub(super) struct Mailbox {
    pub room: RoomId,
    pub mail: mpsc::Receiver<Mail>,
    pub doorbell: Doorbell,
}

impl Mailbox {
    fn new(room: RoomId) -> (Route, Mailbox) {
        let (sender, mail) = mpsc::channel(MAILBOX_LENGTH);
        let doorbell = Doorbell::default();
        (Route { mail: sender, doorbell: doorbell.clone() }, Mailbox { room, mail, doorbell })
    }
}

impl Directory {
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
    pub(super) fn post(&self, room: RoomId, mail: Mail) -> Option<Mailbox> {
        let mut created = None;
        let route = self.0.entry(room).or_insert_with(|| {
            let (route, mailbox) = Mailbox::new(room);
            created = Some(mailbox);
            route
        });
        route.mail.try_send(mail).ok();
        created
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn contains(&self, room: RoomId) -> bool {
        self.0.contains_key(&room)
    }

    pub(super) fn ring(&self, room: RoomId, notice: Notice) {
        if let Some(route) = self.0.get(&room) {
            route.doorbell.ring(notice);
        }
    }

    pub(super) fn ring_all(&self, notice: Notice) {
        self.0.iter().for_each(|route| route.doorbell.ring(notice));
    }

    /// Posting holds the same lock, so no mail can arrive once this has returned `true`.
    pub(super) fn unregister_if_empty(&self, mailbox: &Mailbox) -> bool {
        self.0.remove_if(&mailbox.room, |_, _| mailbox.mail.is_empty()).is_some()
    }

    /// What is left in the mailbox is then all that it will ever hold.
    pub(super) fn unregister(&self, mailbox: &Mailbox) {
        self.0.remove(&mailbox.room);
    }
}
