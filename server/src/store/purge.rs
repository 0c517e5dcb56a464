//! Removing expired tokens and rooms' keys, the old lines of the chat log, and guests who have nothing left.

use uuid::Uuid;

use super::locks::Locks;
use super::players::TOKEN_LIFE_MS;
use super::sql::{placeholders, sql};
use super::{CHUNK, PAGE, Result, Store};
use crate::support::time::UnixMs;

impl Store {
    /// Deletes expired tokens and old chat, and then guests who have no token and no record, unless they are `in_use`.
    pub(crate) async fn purge(&self, now: UnixMs, in_use: impl Fn(Uuid) -> bool) -> Result<()> {
        self.purge_tokens(now.0 - TOKEN_LIFE_MS).await?;
        self.purge_chat_log(now).await?;
        self.purge_room_keys(now).await?;
        self.purge_guests(in_use).await
    }

    async fn purge_tokens(&self, cutoff: i64) -> Result<()> {
        let mut next = Some(Vec::<u8>::new());
        while let Some(after) = next {
            let page = sql("SELECT hash, player, used_at FROM tokens WHERE hash > $1 ORDER BY hash LIMIT $2");
            let page = self.all(page.bind(after).bind(PAGE), |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)));
            let mut page: Vec<(Vec<u8>, Uuid, i64)> = page.await?;
            let owners: Vec<_> = page.iter().filter(|token| token.2 <= cutoff).map(|token| token.1).collect();
            for chunk in owners.chunks(CHUNK) {
                let owners = placeholders(2, chunk.len());
                let expire = sql(format!("DELETE FROM tokens WHERE player IN ({owners}) AND used_at <= $1"));
                self.write(Locks::players(chunk.to_vec()), [expire.bind(cutoff).bind_all(chunk)]).await?;
            }
            next = page.pop().map(|token| token.0);
        }
        Ok(())
    }

    async fn purge_guests(&self, in_use: impl Fn(Uuid) -> bool) -> Result<()> {
        let (mut next, has_nothing_left) = (Some(Uuid::nil()), self.has_nothing_left());
        while let Some(after) = next {
            let page = sql(format!(
                "SELECT id, CASE WHEN {has_nothing_left} THEN id END FROM players WHERE id > $1 ORDER BY id LIMIT $2"
            ));
            let page = self.all(page.bind(after).bind(PAGE), |row| Ok((row.get(0)?, row.get(1)?)));
            let page: Vec<(Uuid, Option<Uuid>)> = page.await?;
            let guests: Vec<_> = page.iter().filter_map(|player| player.1).filter(|&guest| !in_use(guest)).collect();
            for chunk in guests.chunks(CHUNK) {
                self.forget_guests(chunk).await?;
            }
            next = page.last().map(|player| player.0);
        }
        Ok(())
    }

    async fn forget_guests(&self, guests: &[Uuid]) -> Result<()> {
        let (ids, has_nothing_left) = (placeholders(1, guests.len()), self.has_nothing_left());
        let is_gone =
            |column| format!("{column} IN ({ids}) AND (SELECT 1 FROM players WHERE id = {column} LIMIT 1) IS NULL");
        let [gone, blocker_is_gone, blocked_is_gone] = ["player", "blocker", "blocked"].map(is_gone);
        // Checked again, since a guest's only game may have ended meanwhile.
        let forget = sql(format!(
            "DELETE FROM players WHERE id IN ({ids}) AND {has_nothing_left};
             DELETE FROM chat WHERE {gone};
             DELETE FROM blocks WHERE {blocker_is_gone};
             DELETE FROM blocks WHERE {blocked_is_gone};
             DELETE FROM sanctions WHERE {gone}"
        ));
        self.write(Locks::players(guests.to_vec()), [forget.bind_all(guests)]).await
    }

    /// A condition on `players`. A guest who has logged out may still have a seat, on another node.
    fn has_nothing_left(&self) -> String {
        let tables = self
            .dialect()
            .pick(&["tokens", "totals", "invitations"][..], &["tokens", "totals", "invitations", "seats"]);
        // With `LIMIT`, PostgreSQL looks each player up, where for `NOT EXISTS` it may read the whole table.
        let not_in = |table| format!(" AND (SELECT 1 FROM {table} WHERE player = players.id LIMIT 1) IS NULL");
        format!("kind = 'guest'{}", String::from_iter(tables.iter().map(not_in)))
    }
}
