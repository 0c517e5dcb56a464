//! Each connection holds its player's blocks, so that leaving a blocked player's chat out takes no query.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering};

use boardwire_protocol::Message;

use super::Connection;
use crate::domain::blocks::BlockList;

/// Orders the copies of a list. One whose reading began later is at least as new, whichever ends first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct BlocksVersion(u64);

impl BlocksVersion {
    /// Call it before the list is read.
    pub(crate) fn next() -> BlocksVersion {
        static LATEST: AtomicU64 = AtomicU64::new(0);
        BlocksVersion(LATEST.fetch_add(1, Ordering::SeqCst) + 1)
    }
}

impl Connection {
    pub(crate) fn blocked(&self) -> BlockList {
        self.blocked.lock().1.clone()
    }

    pub(crate) fn set_blocked(&self, version: BlocksVersion, list: BlockList) {
        let mut blocked = self.blocked.lock();
        if version > blocked.0 {
            *blocked = (version, list);
        }
    }

    /// What to send this connection, if anything. `text` is the message encoded with `re`, which serves nearly everyone.
    pub(crate) fn without_blocked_chat<'t>(
        &self,
        message: &Message,
        re: Option<i64>,
        text: &'t str,
    ) -> Option<Cow<'t, str>> {
        match message {
            Message::Chat(chat) if self.blocked().contains(chat.from.id) => return None,
            Message::State(state) if !state.chat.is_empty() => {
                let blocked = self.blocked();
                if state.chat.iter().any(|line| blocked.contains(line.from.id)) {
                    let mut state = state.clone();
                    state.chat.retain(|line| !blocked.contains(line.from.id));
                    return Some(Message::State(state).encode(re).into());
                }
            }
            _ => {}
        }
        Some(text.into())
    }
}
