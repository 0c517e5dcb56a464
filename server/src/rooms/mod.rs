//! The rooms that this process runs. Each is an actor: one task that owns the room's state and reads a mailbox.

mod actor;
mod creation;
mod environment;
mod journal;
mod keys_in_use;
mod limits;
mod listings;
mod loading;
mod mailbox;
mod registry;
mod request;
mod roster;

use std::sync::Arc;

use boardwire_protocol::{Error, Player, RoomId};
use hashlink::LruCache;
use parking_lot::Mutex;
use rand::RngExt;
use rand::rngs::StdRng;
use tokio::sync::{Semaphore, watch};
use uuid::Uuid;

use crate::bots::built_in::BotPool;
pub(crate) use creation::RoomPlan;
pub(crate) use environment::{News, RoomEnvironment};
pub(crate) use journal::{Journal, game_of, replay, room_of_log, room_of_record};
pub(crate) use limits::{RoomLimits, watching_too_many};
pub(crate) use listings::ListedRooms;
pub(crate) use request::{Envelope, RoomRequest};

use crate::bots::hosting::BotHost;
use crate::catalogue::GameCatalogue;
use crate::domain::room::{Occupant, Settings};
use crate::net::connection::Signal;
use crate::store::Store;
use crate::support::errors::not_allowed;
use keys_in_use::KeysInUse;
use limits::RoomCounter;
use listings::Listings;
use registry::RoomRegistry;
use roster::Roster;

const DELETIONS_REMEMBERED: usize = 10_000;
/// Leaves the database free for moves while thousands of rooms come back.
const LOADS_AT_ONCE: usize = 8;

/// What rooms use of their process. It outlives the room manager, which a cluster's node replaces whenever it rejoins.
#[derive(Clone)]
pub(crate) struct RoomDependencies {
    pub store: Arc<Store>,
    pub games: Arc<GameCatalogue>,
    pub host: Arc<BotHost>,
    pub bots: BotPool,
    pub caps: RoomLimits,
}

pub(crate) struct RoomManager {
    pub store: Arc<Store>,
    pub games: Arc<GameCatalogue>,
    journal: Arc<dyn Journal>,
    environment: Arc<dyn RoomEnvironment>,
    loading: Semaphore,
    caps: RoomLimits,
    room_counter: Arc<RoomCounter>,
    /// Cryptographically strong, since game files' seeds come from it.
    rng: Mutex<StdRng>,
    /// Taken before the registry's locks, never after, and never held across an await.
    pub roster: Mutex<Roster>,
    pub listings: Arc<Listings>,
    pub bots: BotPool,
    /// Accounts that rooms in memory may still know by name.
    deleted_lately: Mutex<LruCache<Uuid, ()>>,
    pub host: Arc<BotHost>,
    /// Changes when a tournament's game has been recorded.
    pub tournament_results: watch::Sender<()>,
    registry: RoomRegistry,
    keys_in_use: KeysInUse,
}

impl RoomManager {
    pub(crate) fn new(
        RoomDependencies { store, games, host, bots, caps }: RoomDependencies,
        journal: Arc<dyn Journal>,
        environment: Arc<dyn RoomEnvironment>,
        rng: StdRng,
    ) -> Arc<RoomManager> {
        Arc::new(RoomManager {
            store,
            games,
            journal,
            environment,
            loading: Semaphore::new(LOADS_AT_ONCE),
            caps,
            room_counter: Arc::default(),
            rng: Mutex::new(rng),
            roster: Mutex::default(),
            listings: Arc::default(),
            deleted_lately: Mutex::new(LruCache::new(DELETIONS_REMEMBERED)),
            bots,
            host,
            tournament_results: watch::Sender::default(),
            registry: RoomRegistry::default(),
            keys_in_use: KeysInUse::default(),
        })
    }

    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.environment.spawn(Box::pin(task));
    }

    /// The player as they would sit down in such a room now.
    async fn occupant(&self, player: &Player, settings: &Settings) -> Result<Occupant, Error> {
        let rating = if player.guest { None } else { self.environment.stats(player, settings.game).await?.rating };
        Ok(Occupant::sitting_down(player, rating, settings.rated))
    }

    /// It does not mention the block, of which the blocked player is not told.
    async fn check_not_blocked(&self, one: Uuid, other: Uuid) -> Result<(), Error> {
        if self.journal.has_block_between(one, other).await? {
            return Err(not_allowed("that player is not available for a game with you"));
        }
        Ok(())
    }

    /// Follows the deletion of an account with these bots.
    pub(crate) fn forget_account(&self, account: Uuid, bots: &[Uuid]) {
        for &player in bots.iter().chain([&account]) {
            self.deleted_lately.lock().insert(player, ());
        }
    }

    /// Makes a hosted bot that has been deleted forfeit its games.
    pub(crate) fn dismiss_bot(&self, bot: Uuid) {
        self.roster.lock().signal_rooms(bot, Signal::Deleted);
    }

    pub(crate) fn live_rooms(&self) -> usize {
        self.room_counter.rooms()
    }

    pub(crate) fn check_has_room(&self) -> Result<(), Error> {
        self.room_counter.check(&self.caps, false, false)
    }

    /// For room ids, seats and maps.
    pub(crate) fn random(&self) -> u64 {
        self.rng.lock().random()
    }

    pub(crate) fn is_in_memory(&self, room: RoomId) -> bool {
        self.registry.contains(room)
    }

    /// Does nothing if the room is not in memory.
    pub(crate) fn signal(&self, room: RoomId, signal: Signal) {
        self.registry.signal(room, signal);
    }

    /// Starts the turn of every game in play again.
    pub(crate) fn interrupt_games(&self) {
        self.registry.signal_all(Signal::CutOff);
    }
}
