//! The running server: the lobby, the store, and one task for each room in use.

mod audience;
mod bots;
mod directory;
mod driver;
mod hosted;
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
use tokio::sync::watch;
use uuid::Uuid;

pub(crate) use mail::{Ask, Mail};

use crate::connection::Notice;
use crate::hosting::Host;
use crate::lobby::Lobby;
use crate::store::Store;
use bots::BotPool;
use directory::Directory;
use listings::Listings;

const DELETIONS_REMEMBERED: usize = 10_000;

pub(crate) struct Hub {
    pub store: Store,
    /// Taken before the directory's locks, never after, and never held across an await.
    pub lobby: Mutex<Lobby>,
    pub listings: Arc<Listings>,
    pub bots: BotPool,
    /// Accounts that rooms in memory may still know by name.
    pub deleted_lately: Mutex<LruCache<Uuid, ()>>,
    pub host: Host,
    /// Counts the writes after which a tournament's copy of its entrants may be out of date.
    pub player_changes: AtomicU64,
    /// Changes when a tournament's game has been recorded.
    pub tournament_results: watch::Sender<()>,
    renewing_tickets: tokio::sync::Mutex<()>,
    directory: Directory,
}

impl Hub {
    pub(crate) fn new(store: Store, host: Host, rate_limits: bool) -> Arc<Hub> {
        let lobby = Mutex::new(Lobby::new(rate_limits));
        Arc::new(Hub {
            store,
            lobby,
            listings: Arc::default(),
            deleted_lately: Mutex::new(LruCache::new(DELETIONS_REMEMBERED)),
            bots: BotPool::new(),
            host,
            player_changes: AtomicU64::default(),
            tournament_results: watch::Sender::default(),
            renewing_tickets: tokio::sync::Mutex::default(),
            directory: Directory::default(),
        })
    }

    pub(crate) fn is_in_memory(&self, room: RoomId) -> bool {
        self.directory.contains(room)
    }

    /// Does nothing if the room is not in memory.
    pub(crate) fn ring(&self, room: RoomId, notice: Notice) {
        self.directory.ring(room, notice);
    }
}
