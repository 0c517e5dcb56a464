//! Closing the sockets of tokens that no longer work. Logging out sends a broadcast, which closes them at once. The
//! store is asked instead when there was none, as after an operator's command.

use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::close;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::registry::Connections;
use super::{Services, SessionRegistry};
use crate::net::connection::Connection;
use crate::store::{Store, StoreError};
use crate::support::time::UnixMs;
use crate::support::token::TokenHash;

const PURGE_EVERY: Duration = Duration::from_secs(6 * 3_600);

/// Which of a player's tokens no longer work.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Revoked {
    One(TokenHash),
    AllBut(TokenHash),
    All,
}

impl Revoked {
    fn covers(self, token: TokenHash) -> bool {
        match self {
            Revoked::One(revoked) => token == revoked,
            Revoked::AllBut(kept) => token != kept,
            Revoked::All => true,
        }
    }
}

impl SessionRegistry {
    /// A connection that is still arriving is told to come again, and learns then whether its own token is good.
    pub(super) fn revoke(&self, player: Uuid, revoked: Revoked, code: u16) {
        let players = self.players.lock();
        let Some(Connections { welcomed, arriving, .. }) = players.get(&player) else { return };
        arriving.iter().for_each(|connection| connection.close(close::RESTARTING));
        welcomed.iter().filter(|it| it.uses(|token| revoked.covers(token))).for_each(|it| it.close(code));
    }
}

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
    /// Removes expired tokens, and guests who have nothing left. Never returns.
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
