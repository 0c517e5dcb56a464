//! The source of every version of a game file. None is ever removed, since records are replayed with it.

use boardwire_games::{GameId, GameKind};

use super::locks::Locks;
use super::sql::sql;
use super::{Result, Store};

impl Store {
    /// Returns `false` if it is refused, as it is while a cluster has a node of a release without game files.
    pub(crate) async fn keep_game_version(&self, file: GameKind) -> Result<bool> {
        let about = |text: &'static str| sql(text).bind(file.game_id()).bind(file.version());
        let find = about("SELECT position FROM game_versions WHERE game = $1 AND version = $2");
        if self.first(find, |_| Ok(())).await?.is_some() {
            return Ok(true);
        }
        if !self.keep_out_old_nodes().await? {
            return Ok(false);
        }
        let add = about("INSERT INTO game_versions (game, version, source) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        self.write(Locks::none(), [add.bind(file.source())]).await.map(|()| true)
    }

    pub(crate) async fn game_source(&self, game: GameId, version: &str) -> Result<Option<String>> {
        let source = sql("SELECT source FROM game_versions WHERE game = $1 AND version = $2");
        self.first(source.bind(game).bind(version), |row| row.get(0)).await
    }

    pub(crate) async fn newest_game_version(&self, game: GameId) -> Result<Option<String>> {
        let newest = sql("SELECT version FROM game_versions WHERE game = $1 ORDER BY position DESC LIMIT 1");
        self.first(newest.bind(game), |row| row.get(0)).await
    }

    /// Every game file that has ever been on offer.
    pub(super) async fn game_files(&self) -> Result<Vec<GameId>> {
        self.all(sql("SELECT DISTINCT game FROM game_versions ORDER BY game"), |row| row.get(0)).await
    }
}
