//! The skeletons of the names of accounts and built-in bots, by which a look-alike is found.

use uuid::Uuid;

use super::locks::Locks;
use super::sql::sql;
use super::{PIECE, Result, Store};
use crate::domain::confusables::Skeletons;

/// A condition on `players`, with the skeletons as `$1` and `$2`. SQLite uses the indexes only if each side names the kinds.
pub(super) const LOOKS_ALIKE: &str =
    "skeleton = $1 AND kind IN ('account', 'built_in') OR folded_skeleton = $2 AND kind IN ('account', 'built_in')";

impl Store {
    /// The name of an account or a built-in bot that could be taken for this one.
    pub(crate) async fn look_alike(&self, name: &str) -> Result<Option<String>> {
        self.fill_in_skeletons().await?;
        let Skeletons { exact, folded } = Skeletons::of(name);
        let found = sql(format!("SELECT name FROM players WHERE {LOOKS_ALIKE} LIMIT 1"));
        self.first(found.bind(exact).bind(folded), |row| row.get(0)).await
    }

    /// Release 0.1.0 stores none, and one of its nodes may still be taking registrations.
    async fn fill_in_skeletons(&self) -> Result<()> {
        loop {
            let lacking =
                "SELECT id, name FROM players WHERE skeleton IS NULL AND kind IN ('account', 'built_in') LIMIT $1";
            let lacking = self.all(sql(lacking).bind(PIECE), |row| Ok((row.get(0)?, row.get(1)?)));
            let lacking: Vec<(Uuid, String)> = lacking.await?;
            if lacking.is_empty() {
                return Ok(());
            }
            let fill_in = lacking.iter().map(|(id, name)| {
                let Skeletons { exact, folded } = Skeletons::of(name);
                let set = "UPDATE players SET skeleton = $1, folded_skeleton = $2 WHERE id = $3 AND name = $4";
                sql(set).bind(exact).bind(folded).bind(*id).bind(name)
            });
            let fill_in = Vec::from_iter(fill_in);
            self.write(Locks::players(lacking.iter().map(|(id, _)| *id)), fill_in).await?;
        }
    }
}
