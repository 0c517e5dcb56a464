//! Finding players by part of a name, or by a name that is not unique. No index helps with either.

use boardwire_protocol::Player;
use uuid::Uuid;

use super::players::{player_at, possible_name};
use super::sql::sql;
use super::{PAGE, Result, Store};
use crate::support::time::UnixMs;

/// The number of guests is unbounded, so a public search looks only at those of the latest games.
const RECORDS_SEARCHED: usize = 2_000;

impl Store {
    /// Accounts and hosted bots whose name key contains `part`, shortest name first. Only those with a game that the
    /// viewer may list are found, so that someone who plays only in private stays hidden.
    pub(crate) async fn search_accounts(&self, part: &str, viewer: Option<Uuid>, limit: usize) -> Result<Vec<Player>> {
        let position = self.dialect().pick("instr", "strpos");
        let found = sql(format!(
            "SELECT id, name, kind, bot, owner FROM players p WHERE name_key IS NOT NULL AND {position}(name_key, $1) > 0
                 AND ((SELECT 1 FROM appearances WHERE player = p.id AND public = 1 LIMIT 1) IS NOT NULL OR
                      (SELECT 1 FROM appearances WHERE player = p.id AND public = 0 AND (player = $2 OR opponent = $2) LIMIT 1) IS NOT NULL)
             ORDER BY length(name_key), name_key LIMIT $3"
        ));
        self.all(found.bind(possible_name(part)).bind(viewer).bind(limit), |row| player_at(row, 0)).await
    }

    /// The guests of the latest games that the viewer may list, whoever played last first.
    pub(crate) async fn recent_guests(&self, viewer: Option<Uuid>) -> Result<Vec<Player>> {
        let guests = sql("WITH listed AS (
                 SELECT * FROM (SELECT id, public, player0, player1 FROM records ORDER BY id DESC LIMIT $2) AS latest
                 WHERE public = 1 OR player0 = $1 OR player1 = $1)
             SELECT p.id, p.name, p.kind, p.bot, p.owner FROM (
                 SELECT player, max(id) AS record
                 FROM (SELECT id, player0 AS player FROM listed UNION ALL SELECT id, player1 FROM listed) AS seated GROUP BY player
             ) AS seen JOIN players p ON p.id = seen.player WHERE p.kind = 'guest' ORDER BY seen.record DESC");
        self.all(guests.bind(viewer).bind(RECORDS_SEARCHED), |row| player_at(row, 0)).await
    }

    /// The newest `limit` players whose names are `wanted`, and when each was created. It scans the whole table, so it
    /// is only for operators.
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
