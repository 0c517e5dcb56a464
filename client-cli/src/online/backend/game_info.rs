//! Fetches a game file's name and rules, which a room's state does not have.

use boardwire_client::ServerAddress;
use boardwire_games::GameKind;
use boardwire_protocol::api::GameInfo;
use tokio::task::{JoinHandle, spawn_blocking};

use crate::catalogue;

#[derive(Default)]
pub(super) struct GameInfoLookup {
    /// The last game asked about, and what the server said of it.
    known: Option<(String, Option<GameInfo>)>,
    fetching: Option<JoinHandle<Option<GameInfo>>>,
}

impl GameInfoLookup {
    pub(super) fn get(&self, game: &str) -> Option<GameInfo> {
        let fetched = || self.known.clone().filter(|(id, _)| id == game)?.1;
        game.parse::<GameKind>().map(GameInfo::from).ok().or_else(fetched)
    }

    pub(super) fn must_fetch(&self, game: &str) -> bool {
        game.parse::<GameKind>().is_err() && self.known.as_ref().is_none_or(|(id, _)| id != game)
    }

    /// It tries once and briefly, since the game can be played without. Cancelling it loses nothing.
    pub(super) async fn fetch(&mut self, server: &ServerAddress, game: String) {
        let (server, id) = (server.clone(), game.clone());
        let info = self.fetching.get_or_insert_with(|| spawn_blocking(move || catalogue::try_find(&server, &id))).await;
        (self.known, self.fetching) = (Some((game, info.ok().flatten())), None);
    }
}
