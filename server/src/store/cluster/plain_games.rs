//! The games of `/start` and `/move`, whose next request may come to any node.

use boardwire_games::Turn;
use boardwire_protocol::RoomId;

use crate::store::error::corrupt;
use crate::store::locks::Locks;
use crate::store::sql::sql;
use crate::store::{Result, Store, move_text};
use crate::support::time::UnixMs;

impl Store {
    /// Also drops those that are not among the `kept` newest.
    pub(crate) async fn add_plain_game(&self, id: RoomId, address: String, kept: usize, now: UnixMs) -> Result<()> {
        let add =
            sql("INSERT INTO plain_games (id, address, history, used_at) VALUES ($1, $2, '', $3) RETURNING position;
                       DELETE FROM plain_games WHERE position <= (SELECT position - $4 FROM step0)");
        self.write(Locks::none(), [add.bind(id).bind(address).bind(now).bind(kept).at_once()]).await
    }

    pub(crate) async fn last_plain_game_from(&self, address: String) -> Result<Option<RoomId>> {
        let last = sql("SELECT id FROM plain_games WHERE address = $1 ORDER BY position DESC LIMIT 1");
        self.first(last.bind(address), |row| row.get(0)).await
    }

    pub(crate) async fn plain_game(&self, id: RoomId, used_since: UnixMs) -> Result<Option<Vec<Turn>>> {
        let game = sql("SELECT history FROM plain_games WHERE id = $1 AND used_at > $2").bind(id).bind(used_since);
        self.first(game, |row| move_text::decode(&row.get::<String>(0)?).map_err(corrupt)).await
    }

    /// Returns `false` if the game is no longer at `before`.
    pub(crate) async fn advance_plain_game(
        &self,
        id: RoomId,
        before: &[Turn],
        after: &[Turn],
        now: UnixMs,
    ) -> Result<bool> {
        let advance = sql("UPDATE plain_games SET history = $3, used_at = $4 WHERE id = $1 AND history = $2");
        let advance = advance.bind(id).bind(move_text::encode(before)).bind(move_text::encode(after)).bind(now);
        self.attempt(Locks::none(), advance, []).await
    }
}
