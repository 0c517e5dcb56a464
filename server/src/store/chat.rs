//! Each room's latest chat. It has a table of its own so that a player's words can be deleted with their account.

use boardwire_protocol::RoomId;

use super::locks::Locks;
use super::players::player_at;
use super::sql::sql;
use super::{Result, Store};
use crate::domain::room::{CHAT_LINES_KEPT, ChatEntry};

impl Store {
    pub(crate) async fn add_chat(&self, room: RoomId, entry: &ChatEntry) -> Result<()> {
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
        self.write(Locks::none(), [add]).await
    }

    /// Oldest first.
    pub(crate) async fn chat_of(&self, room: RoomId) -> Result<Vec<ChatEntry>> {
        let chat = sql("SELECT p.id, p.name, p.kind, p.bot, p.owner, c.rating, c.text, c.aside
             FROM chat c JOIN players p ON p.id = c.player WHERE c.room = $1 ORDER BY c.id")
        .bind(room);
        self.all(chat, |row| {
            let mut from = player_at(row, 0)?;
            from.rating = row.get("rating")?;
            Ok(ChatEntry { from, text: row.get("text")?, aside: row.get("aside")? })
        })
        .await
    }
}
