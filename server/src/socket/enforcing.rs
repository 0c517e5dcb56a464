//! Carrying out what `boardwire-server admin` has written to the database. Every node does so for its own sockets.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::{Player, close};

use super::Sockets;
use crate::connection::Connection;
use crate::limits::Address;
use crate::store::StoreError;
use crate::time::UnixMs;

pub(crate) const ENFORCED_EVERY: Duration = Duration::from_millis(500);

impl Sockets {
    /// Ends when the server stops.
    pub(super) async fn keep_enforcing(self: Arc<Sockets>) {
        let (mut enforced, mut is_failing) = (None, false);
        loop {
            let outcome = self.catch_up(enforced).await;
            match &outcome {
                _ if self.open.lock().stopping => return,
                Ok(revision) => enforced = Some(*revision),
                Err(error) if !is_failing => tracing::warn!(%error, "cannot read the bans; trying again"),
                Err(_) => {}
            }
            is_failing = outcome.is_err();
            tokio::time::sleep(ENFORCED_EVERY).await;
        }
    }

    /// Every step goes by how things stand now, so none does harm by being late or repeated.
    async fn catch_up(&self, enforced: Option<i64>) -> Result<i64, StoreError> {
        let store = &self.service.store;
        let revision = store.revision().await?;
        if enforced == Some(revision) {
            return Ok(revision);
        }
        self.limits.sanctions.replace(revision, store.sanctions(UnixMs::now()).await?);
        let sockets: Vec<_> = self.open.lock().connections.values().cloned().collect();
        sockets.iter().for_each(|(connection, address)| self.close_if_banned(connection, *address));

        let touched = store.players_touched_since(enforced.unwrap_or(0)).await?;
        let ids: HashSet<_> = touched.iter().map(|player| player.id).collect();
        for (connection, _) in &sockets {
            if connection.identity().is_some_and(|identity| ids.contains(&identity.player.id)) {
                self.close_if_revoked(connection).await?;
            }
        }
        for player in &touched {
            self.see_to_bots(player).await?;
        }
        Ok(revision)
    }

    /// For a connection whose `hello` was under way during an intervention, and so may have been missed.
    pub(super) async fn look_again(&self, connection: &Connection, address: Address) {
        self.close_if_banned(connection, address);
        if self.close_if_revoked(connection).await.is_err() {
            connection.close(close::RESTARTING);
        }
    }

    fn close_if_banned(&self, connection: &Connection, address: Address) {
        let (sanctions, player) = (&self.limits.sanctions, connection.identity().map(|identity| identity.player.id));
        if sanctions.check_address(address).is_err() || player.is_some_and(|id| sanctions.check_player(id).is_err()) {
            tracing::info!(player = player.map(tracing::field::display), %address, "closed a banned socket");
            connection.close(close::BANNED);
        }
    }

    async fn close_if_revoked(&self, connection: &Connection) -> Result<(), StoreError> {
        if let Some(identity) = connection.identity()
            && self.service.store.token_owner(identity.token, UnixMs::now()).await?.is_none()
        {
            connection.close(close::TOKEN_REVOKED);
        }
        Ok(())
    }

    async fn see_to_bots(&self, player: &Player) -> Result<(), StoreError> {
        let (service, store) = (&self.service, &self.service.store);
        if player.owner.is_some() && store.bot(player.id).await?.is_none() {
            service.note_bot_deleted(player.id);
        }
        for bot in store.bots_of(player.id).await? {
            // Its owner may have queued it again in the moment before the ban arrived here.
            if bot.queue.is_some() && self.limits.sanctions.hides(&bot.player) {
                store.set_bot_queue(bot.player.id, None, 0).await?;
            }
            service.note_bot_changed(bot.player.id).await?;
        }
        Ok(())
    }
}
