//! Bringing a change to a player's blocks to their sockets, and from there to the nodes that have their rooms.

use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::Error;
use tokio::time::sleep;
use uuid::Uuid;

use super::PLAYERS_AT_ONCE;
use crate::coordinator::cluster::Node;

const TRY_AGAIN: Duration = Duration::from_millis(500);

impl Node {
    pub(in crate::coordinator::cluster) async fn read_blocks(&self, players: &[Uuid]) -> Result<(), Error> {
        self.registry.read_blocks(&self.dependencies.store, players).await?;
        let links = self.lease().map(|lease| lease.links()).unwrap_or_default();
        for connection in players.iter().flat_map(|&player| self.registry.connections_of(player)) {
            links.iter().for_each(|link| link.update_blocks(connection.id()));
        }
        Ok(())
    }

    /// Has these players' blocks read again, if they are connected here.
    pub(in crate::coordinator::cluster) fn read_blocks_soon(&self, players: impl IntoIterator<Item = Uuid>) {
        let here = Vec::from_iter(players.into_iter().filter(|&player| self.registry.knows(player)));
        self.gateway.stale_blocks.lock().extend(here);
        self.gateway.has_stale_blocks.notify_one();
    }

    /// Never returns.
    pub(in crate::coordinator::cluster) async fn keep_reading_blocks(self: Arc<Node>) {
        loop {
            self.gateway.has_stale_blocks.notified().await;
            let players = Vec::from_iter(self.gateway.stale_blocks.lock().drain());
            for some in players.chunks(PLAYERS_AT_ONCE) {
                while self.read_blocks(some).await.is_err() {
                    sleep(TRY_AGAIN).await;
                }
            }
        }
    }
}
