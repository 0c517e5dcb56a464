//! Players with a password.

use boardwire_protocol::Player;
use sqlx::Row;
use uuid::Uuid;

use super::bots::erase_bots;
use super::players::player_at;
use super::tournaments::{cancel_unstarted, withdraw_everywhere};
use super::{Result, Store};
use crate::time::UnixMs;
use crate::token::TokenHash;

pub(crate) struct Account {
    pub player: Player,
    pub password_hash: String,
}

impl Store {
    /// Returns `false` if the name is taken.
    pub(crate) async fn add_account(
        &self,
        account: &Account,
        name_key: String,
        token: TokenHash,
        now: UnixMs,
    ) -> Result<bool> {
        let add = sqlx::query(
            "INSERT INTO players (id, kind, name, name_key, bot, password_hash, created_at)
             VALUES ($1, 'account', $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING;
             INSERT INTO tokens (hash, player, used_at) SELECT $7, id, $6 FROM players WHERE id = $1",
        )
        .bind(account.player.id)
        .bind(account.player.name.clone())
        .bind(name_key)
        .bind(account.player.bot)
        .bind(account.password_hash.clone())
        .bind(now.0)
        .bind(token.0.to_vec());
        self.writer.execute(add).await
    }

    pub(crate) async fn account(&self, name_key: &str) -> Result<Option<Account>> {
        let found = sqlx::query(
            "SELECT id, name, kind, bot, owner, password_hash FROM players WHERE name_key = $1 AND kind = 'account'",
        )
        .bind(name_key)
        .try_map(|row| Ok(Account { player: player_at(&row, 0)?, password_hash: row.try_get("password_hash")? }));
        Ok(found.fetch_optional(&self.readers).await?)
    }

    /// Returns `false` if the password has changed since the account was read.
    pub(crate) async fn add_token(&self, account: &Account, token: TokenHash, now: UnixMs) -> Result<bool> {
        let add = sqlx::query(
            "INSERT INTO tokens (hash, player, used_at) SELECT $1, id, $2 FROM players WHERE id = $3 AND password_hash = $4",
        );
        let add = add.bind(token.0.to_vec()).bind(now.0).bind(account.player.id).bind(account.password_hash.clone());
        self.writer.execute(add).await
    }

    pub(crate) async fn remove_token(&self, token: TokenHash) -> Result<()> {
        self.writer.execute(sqlx::query("DELETE FROM tokens WHERE hash = $1").bind(token.0.to_vec())).await.map(drop)
    }

    pub(crate) async fn remove_tokens_of(&self, player: Uuid) -> Result<()> {
        self.writer.execute(sqlx::query("DELETE FROM tokens WHERE player = $1").bind(player)).await.map(drop)
    }

    /// Also removes every token but `kept`. Returns `false` if the password has changed since the account was read.
    pub(crate) async fn set_password(&self, account: &Account, new_hash: String, kept: TokenHash) -> Result<bool> {
        let change = sqlx::query(
            "UPDATE players SET password_hash = $1 WHERE id = $2 AND password_hash = $3;
             DELETE FROM tokens WHERE player = $2 AND hash != $4 AND changes() > 0",
        );
        let change = change.bind(new_hash).bind(account.player.id).bind(account.password_hash.clone());
        self.writer.execute(change.bind(kept.0.to_vec())).await
    }

    /// Leaves only a nameless row, and one for each of its bots, for the records that the other players keep.
    pub(crate) async fn delete_account(&self, player: Uuid, now: UnixMs) -> Result<()> {
        let delete = sqlx::query(
            "UPDATE players SET kind = 'deleted', name = 'Anonymous', name_key = NULL, password_hash = NULL, owner = NULL
             WHERE id = $1 OR owner = $1;
             DELETE FROM tokens WHERE player = $1;
             DELETE FROM chat WHERE player = $1",
        )
        .bind(player);
        self.writer
            .execute_all([withdraw_everywhere(player), cancel_unstarted(player, now), erase_bots(player), delete])
            .await?;
        // The logs of its last games still hold the name. If this fails, the ordinary sweep gets to them.
        self.sweep_journal().await.ok();
        Ok(())
    }
}
