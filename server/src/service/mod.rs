//! What sockets and routes ask of the running server, without knowing where a room or a player lives.

mod players;
mod rooms;
mod upkeep;

use std::sync::Arc;

use anyhow::Context;

pub(crate) use crate::lobby::Revoked;

use crate::hosting::Host;
use crate::hub::{BotPool, Caps, Facilities, Hub};
use crate::store::Store;

pub(crate) struct Service {
    pub store: Arc<Store>,
    pub host: Arc<Host>,
    pub bots: BotPool,
    pub hub: Arc<Hub>,
}

impl Service {
    /// Brings back every waiting and live room.
    pub(crate) async fn start(store: Store, host: Host, caps: Caps) -> anyhow::Result<Arc<Service>> {
        let (store, host, bots) = (Arc::new(store), Arc::new(host), BotPool::new());
        let facilities = Facilities { store: store.clone(), host: host.clone(), bots: bots.clone(), caps };
        let hub = Hub::new(facilities, store.clone(), rand::make_rng());
        let logs = store.live_logs().await.context("cannot read the stored rooms")?;
        let readable = logs.into_iter().filter_map(|(room, facts)| {
            let complain = |error: &_| tracing::error!(%room, %error, "cannot read a stored room; it is left as it is");
            Some((room, facts.inspect_err(complain).ok()?))
        });
        let rooms = hub.restore_rooms(readable.collect()).await;
        hub.restore_tickets().await.context("cannot read the stored bots")?;
        tracing::info!(rooms, "restored the stored rooms");
        Ok(Arc::new(Service { store, host, bots, hub }))
    }

    /// The error says why games cannot be played just now.
    pub(crate) async fn check_ready(&self) -> Result<(), &'static str> {
        self.store.is_writable().await.then_some(()).ok_or("cannot write to the database")
    }

    /// Finishes the writes that were asked for.
    pub(crate) async fn stop(&self) {
        self.store.close().await;
    }
}
