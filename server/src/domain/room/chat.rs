use boardwire_protocol::{ChatLine, Error, Player, Status, printable};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Room;
use crate::support::errors::bad_message;

pub(crate) const CHAT_LINES_KEPT: usize = 20;
const MAX_KEY_CHARS: usize = 64;

/// A hash of the `key` that a line was sent with. The store says each player's key only once in a room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChatKey(pub i64);

impl ChatKey {
    pub(crate) fn of(key: &str) -> ChatKey {
        let hash = Sha256::digest(key);
        ChatKey(i64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }

    pub(crate) fn check(key: &str) -> Result<(), Error> {
        let fits = (1..=MAX_KEY_CHARS).contains(&key.chars().count());
        fits.then_some(()).ok_or_else(|| bad_message(format!("key has 1 to {MAX_KEY_CHARS} characters")))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChatEntry {
    pub from: Player,
    pub text: String,
    /// Said by a spectator during play, and so kept from the players until the end.
    pub aside: bool,
    /// Only on its way to the store.
    pub key: Option<ChatKey>,
}

/// The latest entries. Asides have a limit of their own, so that they cannot crowd out what the players may see.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Chat(Vec<ChatEntry>);

impl Chat {
    pub(super) fn push(&mut self, entry: ChatEntry) {
        let alike = |other: &ChatEntry| other.aside == entry.aside;
        if self.0.iter().filter(|other| alike(other)).count() == CHAT_LINES_KEPT
            && let Some(oldest) = self.0.iter().position(alike)
        {
            self.0.remove(oldest);
        }
        self.0.push(entry);
    }

    pub(super) fn speakers(&self) -> impl Iterator<Item = Uuid> {
        self.0.iter().map(|entry| entry.from.id)
    }

    pub(super) fn forget(&mut self, player: Uuid) {
        self.0.retain(|entry| entry.from.id != player);
    }

    pub(super) fn lines(&self, with_asides: bool) -> Vec<ChatLine> {
        let visible = self.0.iter().rev().filter(|entry| with_asides || !entry.aside).take(CHAT_LINES_KEPT);
        let mut lines: Vec<_> = visible.map(|entry| ChatLine::new(entry.from.clone(), entry.text.clone())).collect();
        lines.reverse();
        lines
    }
}

impl Room {
    pub(crate) fn chat_entry(&self, from: Player, text: &str, key: Option<ChatKey>) -> Result<ChatEntry, Error> {
        let text = printable(text).trim().to_owned();
        let aside = self.status() == Status::Playing && self.seat_of(from.id).is_none();
        if text.is_empty() { Err(bad_message("text is empty")) } else { Ok(ChatEntry { from, text, aside, key }) }
    }
}
