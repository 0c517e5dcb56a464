//! Finding the sockets whose token was revoked while this node could not hear of it.

use std::time::Duration;

use boardwire_protocol::close;
use tokio::time::{sleep, timeout};

use super::Gateway;
use crate::store::{Store, StoreError};
use crate::time::UnixMs;

/// For a revocation on a node that could tell no one, and then stopped.
const CHECK_EVERY: Duration = Duration::from_secs(30);
const TRY_AGAIN: Duration = Duration::from_millis(500);

impl Gateway {
    pub(in crate::cluster) fn doubt_tokens(&self) {
        self.tokens_in_doubt.notify_one();
    }

    pub(in crate::cluster) async fn keep_checking_tokens(&self, store: &Store) {
        loop {
            while self.check_tokens(store).await.is_err() {
                sleep(TRY_AGAIN).await;
            }
            timeout(CHECK_EVERY, self.tokens_in_doubt.notified()).await.ok();
        }
    }

    async fn check_tokens(&self, store: &Store) -> Result<(), StoreError> {
        let connections = self.connections();
        let tokens: Vec<_> = connections.iter().filter_map(|it| Some(it.identity()?.token)).collect();
        let gone = store.revoked_among(&tokens, UnixMs::now()).await?;
        let revoked = connections.iter().filter(|connection| connection.uses(|token| gone.contains(&token)));
        revoked.for_each(|connection| connection.close(close::TOKEN_REVOKED));
        Ok(())
    }
}
