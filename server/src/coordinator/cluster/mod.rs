//! Many processes as one service, on PostgreSQL and NATS. The database decides everything that two nodes could
//! disagree on; NATS only carries messages. A node on PostgreSQL alone is a cluster of one.

mod client;
mod dispatch;
mod frame;
mod game_files;
mod gateway;
mod lease_session;
mod lifecycle;
mod link;
mod membership;
mod nats;
mod ownership;
mod packet;
mod peer;
mod queue_ownership;
mod queues;
mod remote_connections;
mod rooms;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use boardwire_games::GameId;
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, Player, RoomId};
use futures::future::join_all;
use parking_lot::RwLock;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::domain::matchmaking::{Seek, Ticket};
use crate::domain::room::{Occupant, Settings};
use crate::net::connection::{Connection, Reply, Signal};
use crate::rooms::{Envelope, ListedRooms, RoomDependencies, RoomManager};
use crate::sessions::{Arrival, Broadcast, Coordinator, DirectorRequests, SessionRegistry, Whereabouts};
use crate::store::{GameStats, PlayerStatus};
use crate::support::errors::unavailable;
use frame::{Frame, Rpc};
use gateway::Gateway;
use lease_session::LeaseSession;
use link::Link;
use nats::Nats;

/// A list is better without one node's rooms than late.
const LISTING_LIMIT: Duration = Duration::from_secs(1);
const HAND_OVER_LIMIT: Duration = Duration::from_secs(5);

pub(crate) struct Node {
    dependencies: RoomDependencies,
    registry: Arc<SessionRegistry>,
    nats: Option<Nats>,
    gateway: Gateway,
    /// Between lease sessions, the error says what the node is waiting for.
    lease: RwLock<Result<Arc<LeaseSession>, &'static str>>,
    directors: DirectorRequests,
    queue_count: tokio::sync::Mutex<queues::QueueCount>,
    stopping: CancellationToken,
    stopped: CancellationToken,
}

impl Node {
    fn lease(&self) -> Result<Arc<LeaseSession>, Error> {
        self.lease.read().clone().ok().filter(|lease| lease.is_current()).ok_or_else(unavailable)
    }
}

#[async_trait]
impl Coordinator for Node {
    async fn enter(&self, arrival: Arrival) {
        self.admit(arrival).await;
    }

    fn leave(&self, player: Uuid, connection: &Connection) {
        self.depart(player, connection);
    }

    async fn whereabouts(&self, players: &[Uuid]) -> Result<HashMap<Uuid, Whereabouts>, Error> {
        let statuses = self.dependencies.store.statuses(players).await?.into_iter();
        let of = |it: PlayerStatus| Whereabouts {
            is_connected: !it.nodes.is_empty(),
            supports: it.supports,
            rooms: it.rooms,
        };
        Ok(statuses.map(|(id, status)| (id, of(status))).collect())
    }

    fn has_use_for(&self, player: Uuid) -> bool {
        self.registry.knows(player)
    }

    async fn stats(&self, player: &Player, game: GameId) -> Result<GameStats, Error> {
        Ok(self.lease()?.store.history(player.id).await?.stats(game))
    }

    /// This and the next run in tasks of their own, so that a socket that closes cannot leave one half done.
    fn put_ticket(&self, ticket: Ticket, reply: Reply) {
        match self.lease().and_then(|lease| lease.manager.check_has_room().map(|()| lease)) {
            Ok(lease) => drop(tokio::spawn(async move { lease.node.queue(&lease, ticket, reply).await })),
            Err(error) => reply.refuse(error),
        }
    }

    async fn withdraw_ticket(&self, player: Uuid) -> Result<Option<RoomId>, Error> {
        let lease = self.lease()?;
        tokio::spawn(async move { lease.node.unqueue(&lease, player, None).await }).await.map_err(|_| unavailable())?
    }

    async fn queue_lengths(&self) -> Result<Vec<(Seek, usize)>, Error> {
        self.count_queues().await
    }

    async fn post(&self, room: RoomId, mail: Envelope) {
        self.forward(room, mail).await;
    }

    async fn create(&self, request: &Create, reply: Reply) {
        match self.dependencies.store.check_every_node_knows(request.opening_rule).await {
            Ok(()) => self.forward_create(request, reply),
            Err(error) => reply.refuse(error),
        }
    }

    async fn open_arranged(&self, settings: Settings, seats: [Occupant; 2]) -> Result<RoomId, Error> {
        self.lease()?.open_room(settings, seats, &[]).await
    }

    async fn open_reserved(&self, settings: Settings, players: [Occupant; 2]) -> Result<RoomId, Error> {
        let link = self.lease()?.place(&[]).ok_or_else(unavailable)?;
        link.run(Rpc::OpenReserved { settings: Box::new(settings), players }).await
    }

    async fn signal(&self, room: RoomId, signal: Signal) -> Result<(), Error> {
        let lease = self.lease()?;
        for owner in lease.store.owners(&[room]).await?.into_iter().filter_map(|(_, owner)| owner) {
            lease.send(owner, Frame::Signal { room, signal });
        }
        Ok(())
    }

    async fn public_rooms(
        &self,
        game: Option<GameId>,
        before: Option<u64>,
        limit: usize,
    ) -> Result<ListedRooms, Error> {
        let request =
            |link: &Arc<Link>| timeout(LISTING_LIMIT, link.run::<ListedRooms>(Rpc::Listings { game, before, limit }));
        let pages = join_all(self.lease()?.links().iter().map(request).collect::<Vec<_>>()).await;
        let mut rooms: ListedRooms = pages.into_iter().flatten().flatten().flatten().collect();
        rooms.sort_unstable_by_key(|&(position, _)| Reverse(position));
        rooms.truncate(limit);
        Ok(rooms)
    }

    async fn abandoned_among(&self, rooms: Vec<RoomId>) -> Result<Vec<RoomId>, Error> {
        Ok(if rooms.is_empty() { rooms } else { self.dependencies.store.abandoned_among(&rooms).await? })
    }

    /// Between lease sessions it reaches only this node. The others find out from the database.
    fn broadcast(&self, broadcast: Broadcast) {
        match self.lease() {
            Ok(lease) => lease.broadcast(&broadcast),
            Err(_) => broadcast.deliver(&self.registry, None),
        }
    }

    /// The owner of each queue reads the bots for itself.
    async fn note_bot_changed(&self, _: Uuid) -> Result<(), Error> {
        self.broadcast(Broadcast::BotChanged);
        Ok(())
    }

    /// The owner of each queue reads the blocks with the tickets.
    async fn note_blocks_changed(&self, player: Uuid) -> Result<(), Error> {
        self.broadcast(Broadcast::BlocksChanged(player));
        self.read_blocks(&[player]).await
    }

    /// Between lease sessions there is nothing to do, since the next one looks for tournaments that have no director.
    fn assign_director(&self, _: RoomId) {
        if let Ok(lease) = self.lease() {
            lease.ownership.look_for_unassigned();
        }
    }

    async fn claim_ladders(&self) -> Result<Option<Arc<RoomManager>>, Error> {
        let lease = self.lease()?;
        Ok(lease.store.claim_ladders().await?.then(|| lease.manager.clone()))
    }

    /// A long pause ends the lease session, after which the rooms are replayed and wait for their players.
    fn note_long_pause(&self) {}

    fn release_director(&self, tournament: RoomId) {
        if let Ok(lease) = self.lease() {
            lease.release_tournament(tournament);
        }
    }

    async fn is_changed_elsewhere(&self, tournament: RoomId, revision: u32) -> Result<bool, Error> {
        Ok(self.dependencies.store.tournament_revision(tournament).await? != Some(revision))
    }

    fn process_count(&self) -> usize {
        self.lease().map_or(1, |lease| lease.links().len())
    }

    fn check_ready(&self) -> Result<(), &'static str> {
        let lease = self.lease.read().clone()?;
        lease.is_current().then_some(()).ok_or(lifecycle::REJOINING)?;
        (!lease.is_cut_off()).then_some(()).ok_or("cannot reach the other nodes through NATS")
    }

    async fn hand_over(&self) {
        self.stopping.cancel();
        timeout(HAND_OVER_LIMIT, self.stopped.cancelled()).await.ok();
    }
}
