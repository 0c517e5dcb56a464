//! Applies what `boardwire-server admin` has written to the database. Every node polls it for its own sockets.

use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::{Error, Player};

use super::Sockets;
use crate::sessions::{Broadcast, close_revoked};
use crate::support::time::UnixMs;

pub(crate) const MODERATION_POLL_INTERVAL: Duration = Duration::from_millis(500);

impl Sockets {
    /// Ends when the server stops.
    pub(super) async fn keep_applying_moderation(self: Arc<Sockets>) {
        let (mut applied, mut is_failing) = (None, false);
        loop {
            let outcome = self.apply_moderation(applied).await;
            match &outcome {
                _ if self.open.lock().stopping => return,
                Ok(revision) => applied = Some(*revision),
                Err(error) if !is_failing => tracing::warn!(%error, "cannot read the bans; trying again"),
                Err(_) => {}
            }
            is_failing = outcome.is_err();
            tokio::time::sleep(MODERATION_POLL_INTERVAL).await;
        }
    }

    /// Each step acts on the current state, so it is safe to run late or twice.
    async fn apply_moderation(&self, applied: Option<i64>) -> Result<i64, Error> {
        let store = &self.services.store;
        let revision = store.revision().await?;
        if applied == Some(revision) {
            return Ok(revision);
        }
        self.limits.sanctions.replace(revision, store.sanctions(UnixMs::now()).await?);
        let sockets: Vec<_> = self.open.lock().connections.values().cloned().collect();
        sockets.iter().for_each(|(connection, address)| self.limits.close_if_banned(connection, *address));

        let touched = store.players_touched_since(applied.unwrap_or(0)).await?;
        let connections =
            Vec::from_iter(touched.iter().flat_map(|player| self.services.registry.connections_of(player.id)));
        close_revoked(store, &connections).await?;
        for player in &touched {
            self.update_bots_of(player).await?;
        }
        Ok(revision)
    }

    async fn update_bots_of(&self, player: &Player) -> Result<(), Error> {
        let (services, store) = (&self.services, &self.services.store);
        if player.owner.is_some() && store.bot(player.id).await?.is_none() {
            services.coordinator.broadcast(Broadcast::BotDeleted(player.id));
        }
        for bot in store.bots_of(player.id).await? {
            // Its owner may have queued it again in the moment before the ban arrived here.
            if bot.queue.is_some() && self.limits.sanctions.hides(&bot.player) {
                store.set_bot_queue(bot.player.id, None, 0).await?;
            }
            services.coordinator.note_bot_changed(bot.player.id).await?;
        }
        Ok(())
    }
}
