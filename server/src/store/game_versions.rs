//! The source of every version of a game file. None is ever removed, since records are replayed with it.

use boardwire_games::GameId;

use super::sql::sql;
use super::{Result, Store};

impl Store {
    /// Every game file that has ever been on offer.
    pub(crate) async fn game_files(&self) -> Result<Vec<GameId>> {
        self.all(sql("SELECT DISTINCT game FROM game_versions ORDER BY game"), |row| row.get(0)).await
    }
}
