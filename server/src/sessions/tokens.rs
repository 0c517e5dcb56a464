//! Tokens that stop working without a word to this process: those revoked elsewhere, and those that expire.

use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::close;

use super::Services;
use crate::net::connection::Connection;
use crate::store::{Store, StoreError};
use crate::support::time::UnixMs;
use crate::support::token::TokenHash;

const PURGE_EVERY: Duration = Duration::from_secs(6 * 3_600);

fn tokens_of(connections: &[Arc<Connection>]) -> Vec<TokenHash> {
    connections.iter().filter_map(|connection| Some(connection.identity()?.token)).collect()
}

/// Closes those of the connections whose tokens the store no longer has.
pub(crate) async fn close_revoked(store: &Store, connections: &[Arc<Connection>]) -> Result<(), StoreError> {
    let gone = store.revoked_among(&tokens_of(connections), UnixMs::now()).await?;
    let revoked = connections.iter().filter(|connection| connection.uses(|token| gone.contains(&token)));
    revoked.for_each(|connection| connection.close(close::TOKEN_REVOKED));
    Ok(())
}

impl Services {
    /// Never returns.
    pub(crate) async fn keep_purging(&self) {
        loop {
            let purge = async {
                // A token is in use for as long as its socket is open.
                self.store.note_tokens_used(&tokens_of(&self.registry.connections()), UnixMs::now()).await?;
                self.store.purge(UnixMs::now(), |player| self.coordinator.has_use_for(player)).await
            };
            if let Err(error) = purge.await {
                tracing::warn!(%error, "cannot remove expired tokens and guests");
            }
            tokio::time::sleep(PURGE_EVERY).await;
        }
    }
}
