//! The running server: the lobby, the store, and one task for each room in use.

mod attendance;
mod audience;
mod bots;
mod caps;
mod directory;
mod driver;
mod ending;
mod fairness;
mod hosted;
mod journal;
mod listings;
mod loading;
mod mail;
mod opening;
mod own_bots;
mod peers;
mod prompting;
mod rally;
mod requests;
mod spectators;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use boardwire_protocol::{Error, Player, RoomId};
use hashlink::LruCache;
use parking_lot::Mutex;
use rand::RngExt;
use rand::rngs::StdRng;
use tokio::sync::{Semaphore, watch};
use uuid::Uuid;

pub(crate) use bots::BotPool;
pub(crate) use caps::{Caps, watching_too_many};
pub(crate) use journal::{Journal, Pending, room_of_record};
pub(crate) use mail::{Ask, Mail};
pub(crate) use opening::seek_of;
pub(crate) use own_bots::{hosted_ticket, own_bot, runnable_bot};
pub(crate) use peers::{News, Peers};

use crate::connection::Notice;
use crate::hosting::Host;
use crate::lobby::Lobby;
use crate::matchmaking::check_may_sit;
use crate::store::Store;
use caps::Census;
use directory::Directory;
use listings::Listings;

const DELETIONS_REMEMBERED: usize = 10_000;
/// Leaves the database free for moves while thousands of rooms come back.
const LOADS_AT_ONCE: usize = 8;

/// What a hub is lent by its process.
#[derive(Clone)]
pub(crate) struct Facilities {
    pub store: Arc<Store>,
    pub host: Arc<Host>,
    pub bots: BotPool,
    pub caps: Caps,
}

pub(crate) struct Hub {
    pub store: Arc<Store>,
    journal: Arc<dyn Journal>,
    /// `None` outside a cluster.
    peers: Option<Arc<dyn Peers>>,
    loading: Semaphore,
    caps: Caps,
    census: Arc<Census>,
    dice: Mutex<StdRng>,
    /// Taken before the directory's locks, never after, and never held across an await.
    pub lobby: Mutex<Lobby>,
    pub listings: Arc<Listings>,
    pub bots: BotPool,
    /// Accounts that rooms in memory may still know by name.
    deleted_lately: Mutex<LruCache<Uuid, ()>>,
    pub host: Arc<Host>,
    /// Counts the writes after which a tournament's copy of its entrants may be out of date.
    pub player_changes: AtomicU64,
    /// Changes when a tournament's game has been recorded.
    pub tournament_results: watch::Sender<()>,
    renewing_tickets: tokio::sync::Mutex<()>,
    directory: Directory,
}

impl Hub {
    pub(crate) fn new(facilities: Facilities, journal: Arc<dyn Journal>, dice: StdRng) -> Arc<Hub> {
        Hub::assemble(facilities, journal, None, dice)
    }

    /// Its lobby knows only the players of its own rooms, and has no queues.
    pub(crate) fn in_cluster(mut facilities: Facilities, cluster: Arc<impl Journal + Peers + 'static>) -> Arc<Hub> {
        facilities.caps.aborts_cost_a_wait = false;
        Hub::assemble(facilities, cluster.clone(), Some(cluster), rand::make_rng())
    }

    fn assemble(
        facilities: Facilities,
        journal: Arc<dyn Journal>,
        peers: Option<Arc<dyn Peers>>,
        dice: StdRng,
    ) -> Arc<Hub> {
        let Facilities { store, host, bots, caps } = facilities;
        let lobby = Mutex::new(Lobby::new(caps.aborts_cost_a_wait));
        Arc::new(Hub {
            store,
            journal,
            peers,
            loading: Semaphore::new(LOADS_AT_ONCE),
            caps,
            census: Arc::default(),
            dice: Mutex::new(dice),
            lobby,
            listings: Arc::default(),
            deleted_lately: Mutex::new(LruCache::new(DELETIONS_REMEMBERED)),
            bots,
            host,
            player_changes: AtomicU64::default(),
            tournament_results: watch::Sender::default(),
            renewing_tickets: tokio::sync::Mutex::default(),
            directory: Directory::default(),
        })
    }

    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        match &self.peers {
            Some(peers) => peers.spawn(Box::pin(task)),
            None => drop(tokio::spawn(task)),
        }
    }

    fn spread(&self, news: News) {
        self.peers.iter().for_each(|peers| peers.spread(news));
    }

    /// In a cluster the player may have finished games on other nodes.
    async fn refresh_past(&self, player: &Player) -> Result<(), Error> {
        if self.peers.is_some() && !player.guest {
            let past = self.store.past(player.id).await?;
            self.lobby.lock().note_past(player.id, past);
        }
        Ok(())
    }

    async fn check_may_sit(&self, player: &Player) -> Result<(), Error> {
        if self.peers.is_none() {
            return self.lobby.lock().check_may_sit(player.id, player.bot);
        }
        let standing = self.store.standings(&[player.id]).await?.remove(&player.id).unwrap_or_default();
        check_may_sit(standing.rooms.into_iter(), player.bot)
    }

    pub(crate) fn live_rooms(&self) -> usize {
        self.census.rooms()
    }

    pub(crate) fn check_has_room(&self) -> Result<(), Error> {
        self.census.check(&self.caps, false, false)
    }

    /// For room ids, seats and maps.
    fn random(&self) -> u64 {
        self.dice.lock().random()
    }

    pub(crate) fn is_in_memory(&self, room: RoomId) -> bool {
        self.directory.contains(room)
    }

    /// Does nothing if the room is not in memory.
    pub(crate) fn ring(&self, room: RoomId, notice: Notice) {
        self.directory.ring(room, notice);
    }

    /// Starts the turn of every game in play again.
    pub(crate) fn interrupt_games(&self) {
        self.directory.ring_all(Notice::CutOff);
    }
}
