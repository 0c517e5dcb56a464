//! What the server does by the clock.

use std::time::Duration;

use super::{Route, Service};
use crate::time::{UnixMs, watch_for_pauses};

const QUEUE_SWEEP_EVERY: Duration = Duration::from_millis(500);
/// After a pause this long, the clocks that clients show are far out, and a snake's player has lost the rhythm.
const LONG_PAUSE: Duration = Duration::from_secs(1);
const PURGE_EVERY: Duration = Duration::from_secs(6 * 3_600);

impl Service {
    /// Never returns.
    pub(crate) async fn keep_up(&self) {
        tokio::join!(self.sweep_queues(), self.purge_expired(), watch_for_pauses(|pause| self.note_pause(pause)));
    }

    fn note_pause(&self, pause: Duration) {
        if pause >= LONG_PAUSE {
            tracing::warn!(?pause, "this process did not run for a while; that time is charged to no one");
            // A cluster's node gives up its rooms after a long pause, which comes to the same.
            if let Route::Here(hub) = &self.route {
                hub.interrupt_games();
            }
        }
    }

    async fn sweep_queues(&self) {
        loop {
            tokio::time::sleep(QUEUE_SWEEP_EVERY).await;
            match &self.route {
                Route::Here(hub) => hub.sweep_queues(),
                Route::Cluster(node) => node.forget_old_aborts(),
            }
        }
    }

    async fn purge_expired(&self) {
        loop {
            // A token is in use for as long as its socket is open.
            let in_use: Vec<_> = self.connections().iter().filter_map(|it| Some(it.identity()?.token)).collect();
            let purge = async {
                self.store.note_tokens_used(&in_use, UnixMs::now()).await?;
                self.store.purge(UnixMs::now(), |player| self.knows(player)).await
            };
            if let Err(error) = purge.await {
                tracing::warn!(%error, "cannot remove expired tokens and guests");
            }
            tokio::time::sleep(PURGE_EVERY).await;
        }
    }
}
