//! Keeping each connection's copy of its player's blocks up to date.

use uuid::Uuid;

use super::SessionRegistry;
use crate::net::connection::BlocksVersion;
use crate::store::{Store, StoreError};

impl SessionRegistry {
    /// Gives the stored blocks to these players' connections, including those that are still arriving.
    pub(crate) async fn read_blocks(&self, store: &Store, players: &[Uuid]) -> Result<(), StoreError> {
        let version = BlocksVersion::next();
        let mut lists = store.block_lists(players).await?;
        for player in players {
            let list = lists.remove(player).unwrap_or_default();
            if let Some(connections) = self.players.lock().get(player) {
                let all = connections.welcomed.iter().chain(&connections.arriving);
                all.for_each(|connection| connection.set_blocked(version, list.clone()));
            }
        }
        Ok(())
    }
}
