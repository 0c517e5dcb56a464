//! Makes a repeated `create` wait for the first, which may have claimed its player's seat and not yet stored its room.

use std::sync::Arc;

use dashmap::{DashMap, Entry};
use tokio_util::sync::CancellationToken;

use crate::domain::room::RoomKey;

#[derive(Clone, Default)]
pub(super) struct KeysInUse(Arc<DashMap<RoomKey, CancellationToken>>);

/// Releases the key when it is dropped.
pub(super) struct KeyLock {
    keys: KeysInUse,
    pub key: RoomKey,
}

impl KeysInUse {
    pub(super) async fn lock(&self, key: RoomKey) -> KeyLock {
        loop {
            let released = match self.0.entry(key.clone()) {
                Entry::Occupied(held) => held.get().clone(),
                Entry::Vacant(free) => {
                    free.insert(CancellationToken::new());
                    return KeyLock { keys: self.clone(), key };
                }
            };
            released.cancelled().await;
        }
    }
}

impl Drop for KeyLock {
    fn drop(&mut self) {
        if let Some((_, released)) = self.keys.0.remove(&self.key) {
            released.cancel();
        }
    }
}
