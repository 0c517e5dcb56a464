//! Finding players by a name that is not unique, for an operator. No index helps, so this reads them all.

use boardwire_protocol::Player;
use uuid::Uuid;

use super::players::player_at;
use super::sql::sql;
use super::{PAGE, Result, Store};
use crate::time::UnixMs;

impl Store {
    /// The newest `limit` players whose names are `wanted`, and when each first came.
    pub(crate) async fn search_players(
        &self,
        wanted: impl Fn(&str) -> bool,
        limit: usize,
    ) -> Result<Vec<(Player, UnixMs)>> {
        let (mut found, mut next) = (Vec::new(), Some(Uuid::nil()));
        while let Some(after) = next {
            let page = sql("SELECT id, name, kind, bot, owner, created_at FROM players
                 WHERE id > $1 AND kind NOT IN ('deleted', 'retired') ORDER BY id LIMIT $2");
            let page = self.all(page.bind(after).bind(PAGE), |row| Ok((player_at(row, 0)?, row.get("created_at")?)));
            let page: Vec<(Player, UnixMs)> = page.await?;
            next = page.last().map(|(player, _)| player.id);
            found.extend(page.into_iter().filter(|(player, _)| wanted(&player.name)));
            found.sort_by_key(|&(_, created_at)| std::cmp::Reverse(created_at));
            found.truncate(limit);
        }
        Ok(found)
    }
}
