//! The games that the server offers.

use std::sync::Arc;

use boardwire_games::{GameId, GameKind};
use boardwire_protocol::{Error, ErrorCode};

use crate::store::Store;

pub(crate) struct GameCatalogue {
    store: Arc<Store>,
}

impl GameCatalogue {
    pub(crate) fn new(store: Arc<Store>) -> Arc<GameCatalogue> {
        Arc::new(GameCatalogue { store })
    }

    pub(crate) fn list(&self) -> Vec<GameKind> {
        GameKind::ALL.to_vec()
    }

    /// What a new game is played by.
    pub(crate) fn current(&self, game: GameId) -> Result<GameKind, Error> {
        game.built_in().ok_or_else(|| self.unknown())
    }

    /// The same, for an id as a client wrote it.
    pub(crate) fn named(&self, id: &str) -> Result<GameKind, Error> {
        self.current(id.parse().map_err(|_| self.unknown())?)
    }

    /// A game that is on offer or ever was, and so may have records and rankings.
    pub(crate) async fn known(&self, id: &str) -> Result<GameId, Error> {
        let game = id.parse().map_err(|_| self.unknown())?;
        let is_known = self.current(game).is_ok() || self.store.game_files().await?.contains(&game);
        if is_known { Ok(game) } else { Err(self.unknown()) }
    }

    fn unknown(&self) -> Error {
        let ids = Vec::from_iter(self.list().into_iter().map(GameKind::id));
        Error::new(ErrorCode::UnknownGame, format!("unknown game; the games are {}", ids.join(", ")))
    }
}
