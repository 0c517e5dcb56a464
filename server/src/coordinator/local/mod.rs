//! The coordinator of a single server, which runs every room itself.

mod environment;
mod game_files;
mod queues;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use anyhow::Context;
use async_trait::async_trait;
use boardwire_games::GameId;
use boardwire_protocol::request::Create;
use boardwire_protocol::{Error, Player, RoomId};
use parking_lot::Mutex;
use rand::rngs::StdRng;
use uuid::Uuid;

use crate::domain::matchmaking::{Seek, Ticket};
use crate::domain::room::{Occupant, Settings};
use crate::net::connection::{Connection, Reply, Signal};
use crate::rooms::{Envelope, Journal, ListedRooms, RoomDependencies, RoomManager};
use crate::sessions::{Arrival, Broadcast, Coordinator, DirectorRequests, SessionRegistry, Whereabouts};
use crate::store::{GameStats, PlayerHistory};
use queues::Queues;

pub(crate) struct Local {
    /// For the tasks that it starts.
    this: Weak<Local>,
    pub manager: Arc<RoomManager>,
    registry: Arc<SessionRegistry>,
    directors: DirectorRequests,
    /// Taken before the roster's lock, never after.
    queues: Mutex<Queues>,
    /// Those of the connected players, so that queueing and sitting down cost no query.
    histories: Mutex<HashMap<Uuid, PlayerHistory>>,
    renewing_tickets: tokio::sync::Mutex<()>,
}

impl Local {
    pub(crate) fn new(
        dependencies: RoomDependencies,
        journal: Arc<dyn Journal>,
        rng: StdRng,
        registry: Arc<SessionRegistry>,
        directors: DirectorRequests,
    ) -> Arc<Local> {
        Arc::new_cyclic(|this: &Weak<Local>| {
            let (manager, (queues, histories, renewing_tickets)) =
                (RoomManager::new(dependencies, journal, Arc::new(this.clone()), rng), Default::default());
            Local { this: this.clone(), manager, registry, directors, queues, histories, renewing_tickets }
        })
    }

    /// Offers the game files, brings back the stored rooms, hosted bots' tickets and tournaments, and keeps pairing the queues.
    pub(crate) async fn start(self: Arc<Local>) -> anyhow::Result<Arc<Local>> {
        self.offer_game_files().await;
        let store = &self.manager.store;
        let logs = store.live_logs().await.context("cannot read the stored rooms")?;
        let readable = logs.into_iter().filter_map(|(room, facts)| {
            let complain = |error: &_| tracing::error!(%room, %error, "cannot read a stored room; it is left as it is");
            Some((room, facts.inspect_err(complain).ok()?))
        });
        let rooms = self.manager.restore_rooms(readable.collect()).await;
        tracing::info!(rooms, "restored the stored rooms");
        for bot in store.queued_bots().await.context("cannot read the stored bots")? {
            self.renew_ticket_soon(bot);
        }
        for tournament in store.tournaments_under_way().await.context("cannot read the stored tournaments")? {
            self.assign_director(tournament);
        }
        tokio::spawn(self.clone().keep_sweeping());
        Ok(self)
    }

    /// Sends `welcome` under both locks, so that it comes before any news of the rooms and the ticket that it mentions.
    pub(crate) fn admit(&self, arrival: Arrival, stored: PlayerHistory) {
        let (player, connection) = (arrival.player.id, arrival.reply.connection().clone());
        let (queues, mut roster, mut histories) =
            (self.queues.lock(), self.manager.roster.lock(), self.histories.lock());
        let history = histories.entry(player).or_default();
        history.fill_in(stored);
        if self.registry.welcome(arrival, roster.rooms(player).collect(), queues.ticket_of(player), history.last_room) {
            roster.attach(player, connection);
        }
    }

    fn stats_of(&self, player: Uuid, game: GameId) -> GameStats {
        self.histories.lock().get(&player).map(|history| history.stats(game)).unwrap_or_default()
    }
}

#[async_trait]
impl Coordinator for Local {
    async fn enter(&self, arrival: Arrival) {
        // Before the store is read, so that a game that ends meanwhile is not missed.
        self.histories.lock().entry(arrival.player.id).or_default();
        match if arrival.is_new {
            Ok(PlayerHistory::default())
        } else {
            self.manager.store.history(arrival.player.id).await
        } {
            Ok(history) => self.admit(arrival, history),
            Err(error) => arrival.reply.refuse(error.into()),
        }
    }

    fn leave(&self, player: Uuid, connection: &Connection) {
        let (mut queues, mut roster, mut histories) =
            (self.queues.lock(), self.manager.roster.lock(), self.histories.lock());
        roster.detach(player, connection);
        if roster.connections(player).is_empty() {
            queues.matchmaker.remove(player);
        }
        self.unqueue_if_unsupported(&mut queues, player);
        if !self.registry.knows(player) {
            histories.remove(&player);
        }
    }

    async fn whereabouts(&self, players: &[Uuid]) -> Result<HashMap<Uuid, Whereabouts>, Error> {
        let roster = self.manager.roster.lock();
        let of = |id| Whereabouts {
            is_connected: !roster.connections(id).is_empty(),
            supports: roster.connections(id).iter().map(|connection| connection.supports()).collect(),
            rooms: roster.rooms(id).collect(),
        };
        Ok(players.iter().map(|&id| (id, of(id))).collect())
    }

    fn has_use_for(&self, player: Uuid) -> bool {
        self.registry.knows(player) || self.manager.roster.lock().is_tied_to_a_room(player)
    }

    async fn stats(&self, player: &Player, game: GameId) -> Result<GameStats, Error> {
        Ok(self.stats_of(player.id, game))
    }

    fn put_ticket(&self, ticket: Ticket, reply: Reply) {
        self.queue(ticket, reply);
    }

    async fn withdraw_ticket(&self, player: Uuid) -> Result<Option<RoomId>, Error> {
        Ok(self.unqueue(player).await)
    }

    async fn queue_lengths(&self) -> Result<Vec<(Seek, usize)>, Error> {
        Ok(self.queues.lock().matchmaker.lengths().collect())
    }

    async fn post(&self, room: RoomId, mail: Envelope) {
        self.manager.post(room, mail);
    }

    async fn create(&self, request: &Create, reply: Reply) {
        self.manager.create(request, reply).await;
    }

    async fn open_arranged(&self, settings: Settings, seats: [Occupant; 2]) -> Result<RoomId, Error> {
        self.manager.open_arranged(settings, seats).await
    }

    async fn open_reserved(&self, settings: Settings, players: [Occupant; 2]) -> Result<RoomId, Error> {
        self.manager.open_reserved(settings, players).await
    }

    async fn signal(&self, room: RoomId, signal: Signal) -> Result<(), Error> {
        self.manager.signal(room, signal);
        Ok(())
    }

    async fn public_rooms(
        &self,
        game: Option<GameId>,
        before: Option<u64>,
        limit: usize,
    ) -> Result<ListedRooms, Error> {
        Ok(self.manager.listings.page(game, before, limit))
    }

    async fn abandoned_among(&self, rooms: Vec<RoomId>) -> Result<Vec<RoomId>, Error> {
        Ok(rooms.into_iter().filter(|&room| !self.manager.is_in_memory(room)).collect())
    }

    fn broadcast(&self, broadcast: Broadcast) {
        broadcast.deliver(&self.registry, Some(&self.manager));
        broadcast.deleted_bots().iter().for_each(|&bot| self.renew_ticket_soon(bot));
    }

    async fn note_bot_changed(&self, bot: Uuid) -> Result<(), Error> {
        self.broadcast(Broadcast::BotChanged);
        self.renew_ticket(bot).await
    }

    async fn note_blocks_changed(&self, player: Uuid) -> Result<(), Error> {
        self.registry.read_blocks(&self.manager.store, &[player]).await?;
        self.update_blocks_of_ticket(player);
        Ok(())
    }

    fn assign_director(&self, tournament: RoomId) {
        self.directors.send((tournament, self.manager.clone())).ok();
    }

    async fn claim_ladders(&self) -> Result<Option<Arc<RoomManager>>, Error> {
        Ok(Some(self.manager.clone()))
    }

    fn note_long_pause(&self) {
        self.manager.interrupt_games();
    }
}
