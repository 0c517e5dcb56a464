//! Each room's latest chat, which has a table of its own so that a player's words can be deleted with their account.
//! Every line is also in `chat_log` for a day, where it shows a repeated key for what it is, and a report can keep it.

use boardwire_protocol::RoomId;
use uuid::Uuid;

use super::locks::Locks;
use super::players::player_at;
use super::sql::sql;
use super::{CHUNK, Result, Store};
use crate::domain::room::{CHAT_LINES_KEPT, ChatEntry, ChatKey};
use crate::support::time::UnixMs;

const LOG_LIFE_MS: i64 = 24 * 3_600_000;

/// A condition on `chat_log`: no open report has the line.
const IS_UNREPORTED: &str =
    "(SELECT 1 FROM reports WHERE reports.room = chat_log.room AND last_line >= chat_log.id LIMIT 1) IS NULL";

impl Store {
    /// Returns `false`, and stores nothing, if its speaker has used its key in this room before.
    pub(crate) async fn add_chat(&self, room: RoomId, entry: &ChatEntry) -> Result<bool> {
        let log =
            sql("INSERT INTO chat_log (room, player, name, key_hash, text, said_at) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT DO NOTHING");
        let log = log.bind(room).bind(entry.from.id).bind(&entry.from.name).bind(entry.key.map(|key| key.0));
        let all = self.dialect().unlimited();
        let add = sql(format!(
            "INSERT INTO chat (room, aside, player, rating, text) VALUES ($1, $2, $3, $4, $5);
             DELETE FROM chat WHERE id IN
                 (SELECT id FROM chat WHERE room = $1 AND aside = $2 ORDER BY id DESC LIMIT {all} OFFSET $6)"
        ))
        .bind(room)
        .bind(entry.aside)
        .bind(entry.from.id)
        .bind(entry.from.rating)
        .bind(&entry.text)
        .bind(CHAT_LINES_KEPT);
        self.attempt(Locks::none(), log.bind(&entry.text).bind(UnixMs::now()), [add]).await
    }

    pub(crate) async fn has_said(&self, player: Uuid, room: RoomId, key: ChatKey) -> Result<bool> {
        let line = sql("SELECT 1 FROM chat_log WHERE player = $1 AND room = $2 AND key_hash = $3");
        Ok(self.first(line.bind(player).bind(room).bind(key.0), |_| Ok(())).await?.is_some())
    }

    /// Deletes the lines of the log that are a day old, unless a report has them.
    pub(super) async fn purge_chat_log(&self, now: UnixMs) -> Result<()> {
        let (mut after, cutoff) = (0_i64, UnixMs(now.0 - LOG_LIFE_MS));
        loop {
            let page = sql("SELECT id, said_at FROM chat_log WHERE id > $1 ORDER BY id LIMIT $2");
            let page = self.all(page.bind(after).bind(CHUNK), |row| Ok((row.get(0)?, row.get(1)?)));
            let page: Vec<(i64, UnixMs)> = page.await?;
            let Some(&(last, _)) = page.last() else { return Ok(()) };
            if page.iter().any(|&(_, said_at)| said_at <= cutoff) {
                let old =
                    format!("DELETE FROM chat_log WHERE id > $1 AND id <= $2 AND said_at <= $3 AND {IS_UNREPORTED}");
                self.write(Locks::none(), [sql(old).bind(after).bind(last).bind(cutoff)]).await?;
            }
            after = last;
        }
    }

    /// Oldest first.
    pub(crate) async fn chat_of(&self, room: RoomId) -> Result<Vec<ChatEntry>> {
        let chat = sql("SELECT p.id, p.name, p.kind, p.bot, p.owner, c.rating, c.text, c.aside
             FROM chat c JOIN players p ON p.id = c.player WHERE c.room = $1 ORDER BY c.id")
        .bind(room);
        self.all(chat, |row| {
            let mut from = player_at(row, 0)?;
            from.rating = row.get("rating")?;
            Ok(ChatEntry { from, text: row.get("text")?, aside: row.get("aside")?, key: None })
        })
        .await
    }
}
