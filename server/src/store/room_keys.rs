//! The room that each `key` or `reference` led to. A reference is kept for good, and a player's key for a day.

use boardwire_protocol::RoomId;

use super::locks::Locks;
use super::sql::{Statement, sql};
use super::{CHUNK, Result, Store};
use crate::domain::room::RoomKey;
use crate::support::time::UnixMs;

const KEY_LIFE_MS: i64 = 24 * 3_600_000;

impl Store {
    pub(crate) async fn room_with_key(&self, key: &RoomKey) -> Result<Option<RoomId>> {
        let found = sql("SELECT room FROM room_keys WHERE player = $1 AND key = $2").bind(key.player).bind(&key.text);
        self.first(found, |row| row.get(0)).await
    }

    pub(super) async fn purge_room_keys(&self, now: UnixMs) -> Result<()> {
        // Spelt as the index on age spells it, or that index would not be used.
        let nil = self
            .dialect()
            .pick("x'00000000000000000000000000000000'", "decode('00000000000000000000000000000000', 'hex')");
        let old = format!("SELECT player, key FROM room_keys WHERE player != {nil} AND created_at <= $1 LIMIT $2");
        let purge = || sql(format!("DELETE FROM room_keys WHERE (player, key) IN ({old})")).bind(now.0 - KEY_LIFE_MS);
        while self.attempt(Locks::none(), purge().bind(CHUNK), []).await? {}
        Ok(())
    }
}

pub(super) fn add(room: RoomId, key: &RoomKey) -> Statement {
    let add = sql("INSERT INTO room_keys (player, key, room, created_at) VALUES ($1, $2, $3, $4)");
    add.bind(key.player).bind(&key.text).bind(room).bind(UnixMs::now())
}
