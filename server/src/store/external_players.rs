//! The accounts of a site's own users, which have the site's id for the user and no password.

use boardwire_protocol::Player;
use uuid::Uuid;

use super::accounts::LOOKS_ALIKE;
use super::error::Failure;
use super::locks::Locks;
use super::players::player_at;
use super::sql::sql;
use super::{Result, Store};
use crate::domain::confusables::Skeletons;
use crate::support::time::UnixMs;
use crate::support::token::TokenHash;

impl Store {
    pub(crate) async fn external_player(&self, external_id: &str) -> Result<Option<Player>> {
        let found = sql("SELECT id, name, kind, bot, owner FROM players WHERE external_id = $1").bind(external_id);
        self.first(found, |row| player_at(row, 0)).await
    }

    pub(crate) async fn is_external(&self, player: Uuid) -> Result<bool> {
        let found = sql("SELECT 1 FROM players WHERE id = $1 AND external_id IS NOT NULL").bind(player);
        Ok(self.first(found, |_| Ok(())).await?.is_some())
    }

    /// Adds the account or renames it. Returns `false` if it has been deleted, or another has the external id, the name
    /// or a look-alike.
    pub(crate) async fn put_external_player(
        &self,
        player: &Player,
        name_key: String,
        external_id: &str,
        now: UnixMs,
    ) -> Result<bool> {
        let Skeletons { exact, folded } = Skeletons::of(&player.name);
        let put = sql(format!(
            "INSERT INTO players (skeleton, folded_skeleton, id, kind, name, name_key, bot, external_id, created_at)
             SELECT $1, $2, $3, 'account', $4, $5, 0, $6, $7
             WHERE NOT EXISTS (SELECT 1 FROM players WHERE name_key = $5 AND id != $3)
                 AND NOT EXISTS (SELECT 1 FROM players WHERE external_id = $6 AND id != $3)
                 AND NOT EXISTS (SELECT 1 FROM players WHERE ({LOOKS_ALIKE}) AND id != $3)
             ON CONFLICT (id) DO UPDATE SET skeleton = $1, folded_skeleton = $2, name = $4, name_key = $5
                 WHERE players.kind = 'account'"
        ));
        let put = put.bind(exact).bind(folded).bind(player.id).bind(&player.name).bind(name_key);
        match self.attempt(Locks::registration(player.id), put.bind(external_id).bind(now), []).await {
            // A bot took the name at the same moment.
            Err(error) if error.kind == Failure::Conflict => Ok(false),
            other => other,
        }
    }

    /// Returns `false` if the account has been deleted.
    pub(crate) async fn add_external_token(&self, player: Uuid, token: TokenHash, now: UnixMs) -> Result<bool> {
        let add = sql("INSERT INTO tokens (hash, player, used_at)
                       SELECT $1, id, $2 FROM players WHERE id = $3 AND external_id IS NOT NULL");
        self.attempt(Locks::players([player]), add.bind(token).bind(now).bind(player), []).await
    }
}
