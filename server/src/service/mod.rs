//! What sockets and routes ask of the running server, without knowing where a room or a player lives.

mod players;
mod rooms;
mod tournaments;
mod upkeep;
mod venue;

use std::sync::Arc;

use anyhow::Context;
use boardwire_protocol::RoomId;
use tokio::sync::{Mutex, mpsc};

pub(crate) use crate::lobby::Revoked;
pub(crate) use venue::Venue;

use crate::cluster::{Node, Term};
use crate::hosting::Host;
use crate::hub::{BotPool, Caps, Facilities, Hub};
use crate::store::Store;

pub(crate) struct Service {
    pub store: Arc<Store>,
    pub host: Arc<Host>,
    pub bots: BotPool,
    route: Route,
    /// The tournaments that it has fallen to this process to direct. Each is here once for each time that it does.
    to_direct: Mutex<mpsc::UnboundedReceiver<(RoomId, Venue)>>,
    direct: mpsc::UnboundedSender<(RoomId, Venue)>,
}

enum Route {
    /// On SQLite, everything is in this process.
    Here(Arc<Hub>),
    Cluster(Arc<Node>),
}

impl Service {
    /// Brings back every waiting and live room, or on PostgreSQL joins the nodes that have them.
    pub(crate) async fn start(
        store: Store,
        nats: Option<&str>,
        host: Host,
        caps: Caps,
    ) -> anyhow::Result<Arc<Service>> {
        let (store, host, bots) = (Arc::new(store), Arc::new(host), BotPool::new());
        let facilities = Facilities { store: store.clone(), host: host.clone(), bots: bots.clone(), caps };
        let (direct, to_direct) = mpsc::unbounded_channel();
        let route = if store.is_shared() {
            let direct = direct.clone();
            let direct =
                move |id, term: Arc<Term>| drop(direct.send((id, Venue { hub: term.hub.clone(), term: Some(term) })));
            Route::Cluster(Node::start(facilities, nats, Box::new(direct)).await?)
        } else {
            Route::Here(restore(facilities).await?)
        };
        let service = Service { store, host, bots, route, to_direct: Mutex::new(to_direct), direct };
        if let Route::Here(_) = service.route {
            let under_way =
                service.store.tournaments_under_way().await.context("cannot read the stored tournaments")?;
            under_way.into_iter().for_each(|id| service.note_tournament_started(id));
        }
        Ok(Arc::new(service))
    }

    /// The error says why games cannot be played just now.
    pub(crate) async fn check_ready(&self) -> Result<(), &'static str> {
        if let Route::Cluster(node) = &self.route {
            node.check_ready()?;
        }
        self.store.is_writable().await.then_some(()).ok_or("cannot write to the database")
    }

    /// Comes before the sockets are closed, so that the other nodes do not take that for the players leaving.
    pub(crate) async fn hand_over(&self) {
        if let Route::Cluster(node) = &self.route {
            node.stop().await;
        }
    }

    /// Finishes the writes that were asked for.
    pub(crate) async fn stop(&self) {
        self.store.close().await;
    }
}

async fn restore(facilities: Facilities) -> anyhow::Result<Arc<Hub>> {
    let store = facilities.store.clone();
    let hub = Hub::new(facilities, store.clone(), rand::make_rng());
    let logs = store.live_logs().await.context("cannot read the stored rooms")?;
    let readable = logs.into_iter().filter_map(|(room, facts)| {
        let complain = |error: &_| tracing::error!(%room, %error, "cannot read a stored room; it is left as it is");
        Some((room, facts.inspect_err(complain).ok()?))
    });
    let rooms = hub.restore_rooms(readable.collect()).await;
    hub.restore_tickets().await.context("cannot read the stored bots")?;
    tracing::info!(rooms, "restored the stored rooms");
    Ok(hub)
}
