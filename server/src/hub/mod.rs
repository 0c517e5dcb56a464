//! The running server: the lobby, the store, and one task for each room in use.

mod audience;
mod bots;
mod directory;
mod driver;
mod loading;
mod mail;
mod opening;
mod requests;

use std::sync::Arc;

use parking_lot::Mutex;

pub(crate) use mail::{Ask, Mail};

use crate::lobby::Lobby;
use crate::store::Store;
use bots::BotPool;
use directory::Directory;

pub(crate) struct Hub {
    pub store: Store,
    /// Taken before the directory's locks, never after, and never held across an await.
    pub lobby: Mutex<Lobby>,
    directory: Directory,
    bots: BotPool,
}

impl Hub {
    pub(crate) fn new(store: Store, rate_limits: bool) -> Arc<Hub> {
        let lobby = Mutex::new(Lobby::new(rate_limits));
        Arc::new(Hub { store, lobby, directory: Directory::default(), bots: BotPool::new() })
    }
}
