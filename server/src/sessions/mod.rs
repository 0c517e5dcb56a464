//! Who is connected: `hello`, `welcome`, queueing, invitations and revoking. Each step is written once, over a
//! [`Coordinator`], so nothing here or above knows whether this is a single server or a node of a cluster.

mod blocks;
mod broadcast;
mod coordinator;
mod hello;
mod invitations;
mod queueing;
mod registry;
mod revocation;

use std::sync::Arc;

use boardwire_protocol::{Error, RoomId};
use uuid::Uuid;

pub(crate) use broadcast::Broadcast;
pub(crate) use coordinator::{Coordinator, DirectorRequests, Whereabouts};
pub(crate) use hello::{Arrival, Session};
pub(crate) use registry::SessionRegistry;
pub(crate) use revocation::{Revoked, close_revoked};

use crate::bots::built_in::BotPool;
use crate::bots::hosting::BotHost;
use crate::catalogue::GameCatalogue;
use crate::rooms::RoomDependencies;
use crate::store::Store;

/// What sockets and routes use of the running server.
pub(crate) struct Services {
    pub store: Arc<Store>,
    pub games: Arc<GameCatalogue>,
    pub host: Arc<BotHost>,
    pub bots: BotPool,
    pub registry: Arc<SessionRegistry>,
    pub coordinator: Arc<dyn Coordinator>,
}

impl Services {
    pub(crate) fn new(
        shared: RoomDependencies,
        registry: Arc<SessionRegistry>,
        coordinator: Arc<dyn Coordinator>,
    ) -> Services {
        let RoomDependencies { store, games, host, bots, .. } = shared;
        Services { store, games, host, bots, registry, coordinator }
    }

    /// The player's waiting and live rooms.
    pub(crate) async fn rooms_of(&self, player: Uuid) -> Result<Vec<RoomId>, Error> {
        Ok(self.coordinator.whereabouts(&[player]).await?.remove(&player).unwrap_or_default().rooms)
    }
}
