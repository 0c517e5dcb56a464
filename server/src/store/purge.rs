//! Removing what has expired.

use uuid::Uuid;

use super::locks::Locks;
use super::players::TOKEN_LIFE_MS;
use super::sql::{placeholders, sql};
use super::{PIECE, Result, Store};
use crate::time::UnixMs;

impl Store {
    /// Deletes expired tokens, and then guests who have no token and never played, unless they are `in_use`.
    pub(crate) async fn purge(&self, now: UnixMs, in_use: impl Fn(Uuid) -> bool) -> Result<()> {
        let cutoff = now.0 - TOKEN_LIFE_MS;
        let owners = sql("SELECT DISTINCT player FROM tokens WHERE used_at <= $1").bind(cutoff);
        for piece in self.all(owners, |row| row.get::<Uuid>(0)).await?.chunks(PIECE) {
            let owners = placeholders(2, piece.len());
            let expire = sql(format!("DELETE FROM tokens WHERE player IN ({owners}) AND used_at <= $1"));
            self.write(Locks::players(piece.to_vec()), [expire.bind(cutoff).bind_all(piece)]).await?;
        }

        let guests = sql("SELECT id FROM players WHERE kind = 'guest'
             AND NOT EXISTS (SELECT 1 FROM tokens WHERE player = id) AND NOT EXISTS (SELECT 1 FROM totals WHERE player = id)");
        let mut guests: Vec<Uuid> = self.all(guests, |row| row.get(0)).await?;
        guests.retain(|&guest| !in_use(guest));
        for piece in guests.chunks(PIECE) {
            let guests = placeholders(1, piece.len());
            // Asked again, since a guest's only game may have ended meanwhile.
            let forget = sql(format!(
                "DELETE FROM players WHERE id IN ({guests}) AND NOT EXISTS (SELECT 1 FROM totals WHERE player = players.id);
                 DELETE FROM chat WHERE player IN ({guests}) AND NOT EXISTS (SELECT 1 FROM players WHERE id = chat.player)"
            ));
            self.write(Locks::players(piece.to_vec()), [forget.bind_all(piece)]).await?;
        }
        Ok(())
    }
}
