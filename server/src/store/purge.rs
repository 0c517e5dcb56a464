//! Removing what has expired.

use uuid::Uuid;

use super::players::TOKEN_LIFE_MS;
use super::{PIECE, Result, Store};
use crate::time::UnixMs;

impl Store {
    /// Deletes expired tokens, and then guests who have no token and never played, unless they are `in_use`.
    pub(crate) async fn purge(&self, now: UnixMs, in_use: impl Fn(Uuid) -> bool) -> Result<()> {
        let cutoff = now.0 - TOKEN_LIFE_MS;
        let owners = sqlx::query_scalar("SELECT DISTINCT player FROM tokens WHERE used_at <= $1").bind(cutoff);
        let expire = "DELETE FROM tokens WHERE player = $1 AND used_at <= $2";
        self.delete_for_each(owners.fetch_all(&self.readers).await?, expire, cutoff).await?;

        let mut guests: Vec<Uuid> = sqlx::query_scalar(
            "SELECT id FROM players WHERE kind = 'guest'
             AND NOT EXISTS (SELECT 1 FROM tokens WHERE player = id) AND NOT EXISTS (SELECT 1 FROM totals WHERE player = id)",
        )
        .fetch_all(&self.readers)
        .await?;
        guests.retain(|&guest| !in_use(guest));
        // Asked again, since the guest's only game may have ended meanwhile.
        let forget = "DELETE FROM players WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM totals WHERE player = $1);
                      DELETE FROM chat WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = $1)";
        self.delete_for_each(guests, forget, cutoff).await
    }

    async fn delete_for_each(&self, players: Vec<Uuid>, statement: &'static str, cutoff: i64) -> Result<()> {
        for piece in players.chunks(PIECE) {
            let deletes: Vec<_> =
                piece.iter().map(|&player| sqlx::query(statement).bind(player).bind(cutoff)).collect();
            self.writer.execute_all(deletes).await?;
        }
        Ok(())
    }
}
