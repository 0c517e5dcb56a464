//! The running server: the lobby, the store, and one task for each room in use.

mod audience;
mod bots;
mod directory;
mod driver;
mod listings;
mod loading;
mod mail;
mod opening;
mod rally;
mod requests;

use std::sync::Arc;

use hashlink::LruCache;
use parking_lot::Mutex;
use uuid::Uuid;

pub(crate) use mail::{Ask, Mail};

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
    directory: Directory,
}

impl Hub {
    pub(crate) fn new(store: Store, rate_limits: bool) -> Arc<Hub> {
        let lobby = Mutex::new(Lobby::new(rate_limits));
        Arc::new(Hub {
            store,
            lobby,
            listings: Arc::default(),
            deleted_lately: Mutex::new(LruCache::new(DELETIONS_REMEMBERED)),
            bots: BotPool::new(),
            directory: Directory::default(),
        })
    }
}
