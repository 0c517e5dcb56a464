//! Which nodes each player is connected to.

use std::time::Duration;

use uuid::Uuid;

use super::player_status::{self, PlayerStatuses};
use crate::domain::supports::Supports;
use crate::store::locks::Locks;
use crate::store::sql::{placeholders, sql};
use crate::store::{CHUNK, Result, Store};

impl Store {
    /// Records that the players are connected to this node, and what their connections here support. Under their locks,
    /// a seat is either taken first and shows in the result, or taken later by a write that sees this node.
    pub(crate) async fn enter(&self, entering: &[(Uuid, Supports)]) -> Result<PlayerStatuses> {
        let (players, supports): (Vec<Uuid>, Vec<u32>) = entering.iter().map(|&(player, it)| (player, it.0)).unzip();
        let enter = sql(format!(
            "INSERT INTO presence (player, supports, node) SELECT unnest(ARRAY[{}]), unnest(ARRAY[{}]), ${}
             ON CONFLICT (player, node) DO UPDATE SET supports = excluded.supports; {}",
            placeholders(1, players.len()),
            placeholders(players.len() + 1, players.len()),
            2 * players.len() + 1,
            player_status::select(players.len())
        ));
        let enter = enter.bind_all(&players).bind_all(&supports).bind(self.node()).at_once();
        let entered = self.transact(Locks::players(players), |mut db| {
            Box::pin(async move { db.all(enter, player_status::read_part).await })
        });
        entered.await.map(player_status::collect)
    }

    /// Records that the players have left this node. A player's ticket goes with their last connection.
    pub(crate) async fn leave(&self, players: &[Uuid]) -> Result<()> {
        let theirs = format!("player IN ({})", placeholders(2, players.len()));
        let leave = sql(format!(
            "DELETE FROM presence WHERE {theirs} AND (node = $1 OR node NOT IN (SELECT id FROM nodes));
             DELETE FROM tickets WHERE {theirs}
                 AND NOT EXISTS (SELECT FROM presence WHERE player = tickets.player AND node != $1
                                 AND node IN (SELECT id FROM nodes))"
        ));
        self.write(Locks::players(players.iter().copied()), [leave.bind(self.node()).bind_all(players).at_once()]).await
    }

    /// Withdraws the tickets of those who have not come back this long after their node was lost.
    pub(crate) async fn forget_the_absent(&self, after: Duration) -> Result<()> {
        let lost = sql("SELECT id FROM lost_nodes WHERE lost_at < now() - $1 * interval '1 ms'");
        for node in self.all(lost.bind(after.as_millis() as i64), |row| row.get(0)).await? {
            while self.forget_some(node).await? {}
            self.write(Locks::none(), [sql("DELETE FROM lost_nodes WHERE id = $1").bind(node)]).await?;
        }
        Ok(())
    }

    /// Forgets one chunk of a lost node's players. Returns whether there were any.
    async fn forget_some(&self, node: i64) -> Result<bool> {
        let absent = sql("SELECT player FROM presence WHERE node = $1 LIMIT $2").bind(node).bind(CHUNK);
        let players: Vec<Uuid> = self.all(absent, |row| row.get(0)).await?;
        if players.is_empty() {
            return Ok(false);
        }
        let theirs = format!("player IN ({})", placeholders(2, players.len()));
        let forget = sql(format!(
            "DELETE FROM presence WHERE {theirs} AND node = $1;
             DELETE FROM tickets WHERE {theirs} AND NOT EXISTS (SELECT FROM presence WHERE player = tickets.player)"
        ));
        self.write(Locks::players(players.clone()), [forget.bind(node).bind_all(&players)]).await.map(|()| true)
    }
}
