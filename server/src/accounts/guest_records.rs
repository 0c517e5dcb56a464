//! Deleting guests' old game records. A guest with no records left is deleted when their token expires.

use std::sync::Arc;
use std::time::Duration;

use crate::store::Store;
use crate::support::time::UnixMs;

const MAX_INTERVAL: Duration = Duration::from_secs(600);

/// Never returns.
pub(super) async fn keep_expiring(store: Arc<Store>, lifetime: Duration) {
    let mut seen = 0;
    loop {
        let now = UnixMs::now();
        match store.expire_guest_records(&mut seen, UnixMs(now.0 - lifetime.as_millis() as i64), now).await {
            Ok(0) => {}
            Ok(games) => tracing::info!(games, "removed guests' expired records"),
            Err(error) => tracing::warn!(%error, "cannot remove guests' expired records"),
        }
        tokio::time::sleep(MAX_INTERVAL.min(lifetime / 2)).await;
    }
}
