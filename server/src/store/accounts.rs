//! Accounts, their passwords, and finding names that look like theirs.

use boardwire_protocol::Player;
use uuid::Uuid;

use super::bots::erase_bots;
use super::error::Failure;
use super::locks::Locks;
use super::players::{player_at, possible_name};
use super::sql::{Statement, sql};
use super::tournaments::{cancel_unstarted, withdraw_everywhere};
use super::{CHUNK, Result, Store};
use crate::domain::confusables::Skeletons;
use crate::support::time::UnixMs;
use crate::support::token::TokenHash;

/// A condition on `players`, with the skeletons as `$1` and `$2`. SQLite uses the indexes only if each side names the kinds.
pub(super) const LOOKS_ALIKE: &str =
    "skeleton = $1 AND kind IN ('account', 'built_in') OR folded_skeleton = $2 AND kind IN ('account', 'built_in')";

pub(crate) struct Account {
    pub player: Player,
    pub password_hash: String,
}

impl Store {
    /// A guest with the same id becomes the account. Returns `false` if the name or a look-alike is taken.
    pub(crate) async fn add_account(
        &self,
        account: &Account,
        name_key: String,
        token: TokenHash,
        now: UnixMs,
    ) -> Result<bool> {
        let (Account { player, password_hash }, Skeletons { exact, folded }) =
            (account, Skeletons::of(&account.player.name));
        let add = sql(format!(
            "INSERT INTO players (skeleton, folded_skeleton, id, kind, name, name_key, bot, password_hash, created_at)
             SELECT $1, $2, $3, 'account', $4, $5, $6, $7, $8
             WHERE NOT EXISTS (SELECT 1 FROM players WHERE name_key = $5)
                 AND NOT EXISTS (SELECT 1 FROM players WHERE {LOOKS_ALIKE})
             ON CONFLICT (id) DO UPDATE SET skeleton = $1, folded_skeleton = $2, kind = 'account', name = $4,
                 name_key = $5, bot = $6, password_hash = $7 WHERE players.kind = 'guest'"
        ));
        let add = add.bind(exact).bind(folded).bind(player.id).bind(&player.name).bind(name_key).bind(player.bot);
        let add = add.bind(password_hash).bind(now);
        match self.attempt(Locks::registration(player.id), add, [new_token(account, token, now)]).await {
            // A bot took the name at the same moment.
            Err(error) if error.kind == Failure::Conflict => Ok(false),
            other => other,
        }
    }

    /// Leaves out an account that has no password.
    pub(crate) async fn account(&self, name_key: &str) -> Result<Option<Account>> {
        let found = sql("SELECT id, name, kind, bot, owner, password_hash FROM players
             WHERE name_key = $1 AND kind = 'account' AND password_hash IS NOT NULL")
        .bind(possible_name(name_key));
        self.first(found, |row| Ok(Account { player: player_at(row, 0)?, password_hash: row.get("password_hash")? }))
            .await
    }

    /// Returns `false` if the password has changed since the account was read.
    pub(crate) async fn add_token(&self, account: &Account, token: TokenHash, now: UnixMs) -> Result<bool> {
        self.attempt(Locks::players([account.player.id]), new_token(account, token, now), []).await
    }

    pub(crate) async fn remove_token(&self, token: TokenHash) -> Result<()> {
        self.write(Locks::none(), [sql("DELETE FROM tokens WHERE hash = $1").bind(token)]).await
    }

    pub(crate) async fn remove_tokens_of(&self, player: Uuid) -> Result<()> {
        self.write(Locks::players([player]), [sql("DELETE FROM tokens WHERE player = $1").bind(player)]).await
    }

    /// Also removes every token but `kept`. Returns `false` if the password has changed since the account was read.
    pub(crate) async fn set_password(&self, account: &Account, new_hash: String, kept: TokenHash) -> Result<bool> {
        let id = account.player.id;
        let change = sql("UPDATE players SET password_hash = $1 WHERE id = $2 AND password_hash = $3");
        let change = change.bind(new_hash).bind(id).bind(&account.password_hash);
        let log_out = sql("DELETE FROM tokens WHERE player = $1 AND hash != $2").bind(id).bind(kept);
        self.attempt(Locks::players([id]), change, [log_out]).await
    }

    /// Leaves an anonymous row for the account and for each of its bots, which the opponents' records refer to.
    /// Its lines in `chat_log` are left to the purge, so that deleting an account does not escape a report.
    pub(crate) async fn delete_account(&self, player: Uuid, now: UnixMs) -> Result<()> {
        let delete = sql(
            "UPDATE players SET kind = 'deleted', name = 'Anonymous', name_key = NULL, password_hash = NULL, owner = NULL,
                 skeleton = NULL, folded_skeleton = NULL, external_id = NULL
             WHERE id = $1 OR owner = $1;
             DELETE FROM tokens WHERE player = $1;
             DELETE FROM room_keys WHERE player = $1;
             DELETE FROM sanctions WHERE player = $1;
             DELETE FROM chat WHERE player = $1",
        )
        .bind(player);
        let forget = sql("DELETE FROM blocks WHERE blocker = $1;
             DELETE FROM blocks WHERE blocked IN (SELECT id FROM players WHERE id = $1 OR owner = $1)")
        .bind(player);
        let statements =
            [withdraw_everywhere(player), cancel_unstarted(player, now), erase_bots(player), forget, delete];
        self.write(Locks::player_and_their_tournaments(player).and_ladders(), statements).await?;
        if let Some(sqlite) = self.sqlite() {
            // The logs of its last games still hold the name. If this fails, the ordinary sweep gets to them.
            sqlite.sweep_journal().await.ok();
        }
        Ok(())
    }

    /// The name of an account or a built-in bot that could be taken for this one.
    pub(crate) async fn look_alike(&self, name: &str) -> Result<Option<String>> {
        self.look_alike_other_than(name, Uuid::nil()).await
    }

    pub(crate) async fn look_alike_other_than(&self, name: &str, player: Uuid) -> Result<Option<String>> {
        self.fill_in_skeletons().await?;
        let Skeletons { exact, folded } = Skeletons::of(name);
        let found = sql(format!("SELECT name FROM players WHERE ({LOOKS_ALIKE}) AND id != $3 LIMIT 1"));
        self.first(found.bind(exact).bind(folded).bind(player), |row| row.get(0)).await
    }

    /// Release 0.1.0 stores no skeletons, and one of its nodes may still be taking registrations.
    async fn fill_in_skeletons(&self) -> Result<()> {
        loop {
            let lacking =
                "SELECT id, name FROM players WHERE skeleton IS NULL AND kind IN ('account', 'built_in') LIMIT $1";
            let lacking = self.all(sql(lacking).bind(CHUNK), |row| Ok((row.get(0)?, row.get(1)?)));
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

/// Adds nothing if the password has changed since the account was read.
fn new_token(account: &Account, token: TokenHash, now: UnixMs) -> Statement {
    let add =
        "INSERT INTO tokens (hash, player, used_at) SELECT $1, id, $2 FROM players WHERE id = $3 AND password_hash = $4
         ON CONFLICT DO NOTHING";
    sql(add).bind(token).bind(now).bind(account.player.id).bind(&account.password_hash)
}
