//! The game files in each node's folder. A node's rows go when it does.

use boardwire_games::{GameId, GameKind};

use crate::store::locks::Locks;
use crate::store::sql::sql;
use crate::store::{Result, Store};

impl Store {
    /// Replaces this node's files. Their versions must have been stored.
    pub(crate) async fn set_offered_games(&self, files: &[GameKind]) -> Result<()> {
        let mut statements = vec![sql("DELETE FROM offered_games WHERE node = $1").bind(self.node())];
        statements.extend(files.iter().map(|file| {
            sql("INSERT INTO offered_games VALUES ($1, $2, $3)")
                .bind(self.node())
                .bind(file.game_id())
                .bind(file.version())
        }));
        self.write(Locks::none(), statements).await
    }

    /// Each game that a live node has, with the version that was stored last of those that live nodes have.
    pub(crate) async fn offered_games(&self) -> Result<Vec<(GameId, String)>> {
        let offered = sql("SELECT DISTINCT ON (game) game, version
                           FROM offered_games JOIN game_versions USING (game, version) JOIN nodes ON id = node
                           WHERE expires_at > now() ORDER BY game, position DESC");
        self.all(offered, |row| Ok((row.get(0)?, row.get(1)?))).await
    }
}
