//! The running server: the lobby, the store, and one task for each room in use.

mod audience;
mod bots;
mod caps;
mod directory;
mod driver;
mod hosted;
mod journal;
mod listings;
mod loading;
mod mail;
mod opening;
mod own_bots;
mod prompting;
mod rally;
mod requests;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use boardwire_protocol::RoomId;
use hashlink::LruCache;
use parking_lot::Mutex;
use rand::RngExt;
use rand::rngs::StdRng;
use tokio::sync::watch;
use uuid::Uuid;

pub(crate) use bots::BotPool;
pub(crate) use caps::Caps;
pub(crate) use journal::{Journal, room_of_record};
pub(crate) use mail::{Ask, Mail};
pub(crate) use own_bots::{own_bot, runnable_bot};

use crate::connection::Notice;
use crate::hosting::Host;
use crate::lobby::Lobby;
use crate::store::Store;
use caps::Census;
use directory::Directory;
use listings::Listings;

const DELETIONS_REMEMBERED: usize = 10_000;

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
    caps: Caps,
    census: Arc<Census>,
    dice: Mutex<StdRng>,
    /// Taken before the directory's locks, never after, and never held across an await.
    pub lobby: Mutex<Lobby>,
    pub listings: Arc<Listings>,
    pub bots: BotPool,
    /// Accounts that rooms in memory may still know by name.
    pub deleted_lately: Mutex<LruCache<Uuid, ()>>,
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
        let Facilities { store, host, bots, caps } = facilities;
        let lobby = Mutex::new(Lobby::new(caps.aborts_cost_a_wait));
        Arc::new(Hub {
            store,
            journal,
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
}
