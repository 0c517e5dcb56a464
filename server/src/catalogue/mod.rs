//! The games on offer, and every version of a game file that a room or a record names.
//!
//! A file goes from the folder (`folder.rs`, `reloading.rs`) to [`GameCatalogue::own_files`]. The coordinator then stores
//! its source and puts it on offer, so a version is in the database before any room can name it.

mod folder;
mod reloading;
pub(crate) mod threads;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use boardwire_games::{GameFault, GameId, GameKind};
use boardwire_protocol::{Error, ErrorCode};
use parking_lot::{Mutex, RwLock};
use tokio::sync::{OnceCell, watch};

pub(crate) use folder::GameFolder;

use crate::store::{Store, StoreError};
use crate::support::errors::{unavailable, unreadable};

/// A file's CPU time is limited, but a hung disk or one long native call cannot be interrupted.
const LOAD_TIMEOUT: Duration = Duration::from_secs(30);

/// It holds `None` if the stored source does not load, which trying again would not change.
type LoadedOnce = Arc<OnceCell<Option<GameKind>>>;

pub(crate) struct GameCatalogue {
    store: Arc<Store>,
    own_files: watch::Sender<Vec<GameKind>>,
    /// The game files on offer. In a cluster they include those of other nodes.
    offered: RwLock<BTreeMap<GameId, GameKind>>,
    versions: Mutex<HashMap<(GameId, String), LoadedOnce>>,
}

impl GameCatalogue {
    pub(crate) fn new(store: Arc<Store>) -> Arc<GameCatalogue> {
        let (own_files, offered, versions) = Default::default();
        Arc::new(GameCatalogue { store, own_files, offered, versions })
    }

    /// The built-in games, and then the files by id.
    pub(crate) fn list(&self) -> Vec<GameKind> {
        GameKind::ALL.iter().chain(self.offered.read().values()).copied().collect()
    }

    /// What a new game is played by.
    pub(crate) fn current(&self, game: GameId) -> Result<GameKind, Error> {
        self.on_offer(game).ok_or_else(|| self.unknown())
    }

    pub(crate) fn offers(&self, game: GameId) -> bool {
        self.on_offer(game).is_some()
    }

    fn on_offer(&self, game: GameId) -> Option<GameKind> {
        game.built_in().or_else(|| self.offered.read().get(&game).copied())
    }

    /// Like [`GameCatalogue::current`], for an id as a client wrote it.
    pub(crate) fn named(&self, id: &str) -> Result<GameKind, Error> {
        self.current(id.parse().map_err(|_| self.unknown())?)
    }

    /// A game that is on offer or ever was, and so may have records and rankings.
    pub(crate) async fn known(&self, id: &str) -> Result<GameId, Error> {
        let game = id.parse().map_err(|_| self.unknown())?;
        let is_known = self.offers(game) || self.store.newest_game_version(game).await?.is_some();
        if is_known { Ok(game) } else { Err(self.unknown()) }
    }

    /// For a game that was promised, as a tournament's are: if its file has been removed, the version stored last.
    pub(crate) async fn current_or_last(&self, game: GameId) -> Result<GameKind, Error> {
        match self.on_offer(game) {
            Some(kind) => Ok(kind),
            None => self.version(game, self.store.newest_game_version(game).await?.as_deref()).await,
        }
    }

    /// The rules that a room's settings name. A built-in game has no version.
    pub(crate) async fn version(&self, game: GameId, version: Option<&str>) -> Result<GameKind, Error> {
        let Some(version) = version else { return game.built_in().ok_or_else(unreadable) };
        let loaded = self.versions.lock().entry((game, version.into())).or_default().clone();
        loaded.get_or_try_init(|| Box::pin(self.load_stored(game, version))).await?.ok_or_else(unreadable)
    }

    async fn load_stored(&self, game: GameId, version: &str) -> Result<Option<GameKind>, Error> {
        let source = self.store.with_priority().game_source(game, version).await?.ok_or_else(unreadable)?;
        let loaded =
            load_off_the_runtime(move || GameKind::from_source(game, &source)).await.ok_or_else(unavailable)?;
        Ok(loaded.inspect_err(|fault| tracing::error!(version, "a stored game file does not load: {fault}")).ok())
    }

    /// The files in this process's folder, as they last loaded.
    pub(crate) fn own_files(&self) -> watch::Receiver<Vec<GameKind>> {
        self.own_files.subscribe()
    }

    /// Returns `false` if the database takes no game files yet, because a node of an earlier release is using it.
    pub(crate) async fn keep_sources(&self, files: &[GameKind]) -> Result<bool, StoreError> {
        for &file in files {
            if !self.store.keep_game_version(file).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Replaces the files on offer, whose sources must have been stored. Returns whether that changed anything.
    pub(crate) fn offer(&self, files: Vec<GameKind>) -> bool {
        let new = BTreeMap::from_iter(files.into_iter().map(|file| (file.game_id(), file)));
        let old = self.offered.read().clone();
        let added = Vec::from_iter(new.values().copied().filter(|file| old.get(&file.game_id()) != Some(file)));
        let removed = Vec::from_iter(old.into_keys().filter(|game| !new.contains_key(game)));
        for &file in &added {
            let key = (file.game_id(), file.version().unwrap_or_default().into());
            self.versions.lock().insert(key, Arc::new(Some(file).into()));
        }
        *self.offered.write() = new;
        for file in &added {
            tracing::info!(game = %file, version = file.version(), "a game file is on offer");
        }
        for game in &removed {
            tracing::info!(%game, "a game file is no longer on offer; its games in play go on");
        }
        !added.is_empty() || !removed.is_empty()
    }

    fn unknown(&self) -> Error {
        let ids = Vec::from_iter(self.list().into_iter().map(GameKind::id));
        Error::new(ErrorCode::UnknownGame, format!("unknown game; the games are {}", ids.join(", ")))
    }
}

/// `None` if it had to be abandoned.
async fn load_off_the_runtime(
    load: impl FnOnce() -> Result<GameKind, GameFault> + Send + 'static,
) -> Option<Result<GameKind, GameFault>> {
    tokio::time::timeout(LOAD_TIMEOUT, tokio::task::spawn_blocking(load)).await.ok()?.ok()
}
