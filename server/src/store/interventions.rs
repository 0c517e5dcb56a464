//! What an operator's command writes, and how running servers learn of it: each write adds a revision, which they poll.

use boardwire_protocol::Player;
use uuid::Uuid;

use super::bots::erase_bots;
use super::locks::Locks;
use super::players::player_at;
use super::sql::{Statement, sql};
use super::tournaments::withdraw_everywhere;
use super::{Result, Store};
use crate::support::time::UnixMs;

/// Far longer than a node can go without the database and still have sockets.
const KEPT_MS: i64 = 7 * 24 * 3_600_000;

impl Store {
    /// Also removes all the account's tokens. Returns `false` if there is no such account.
    pub(crate) async fn reset_password(&self, account: Uuid, hash: String, now: UnixMs) -> Result<bool> {
        let reset = sql("UPDATE players SET password_hash = $2 WHERE id = $1 AND kind = 'account'");
        let log_out = sql("DELETE FROM tokens WHERE player = $1").bind(account);
        let rest = [log_out, self.announcement(Some(account), now)];
        self.attempt(Locks::players([account]), reset.bind(account).bind(hash), rest).await
    }

    /// As if its owner had deleted it. Returns `false` if there is no such hosted bot.
    pub(crate) async fn remove_bot(&self, bot: Uuid, now: UnixMs) -> Result<bool> {
        let retire = sql("UPDATE players SET kind = 'retired', name_key = NULL WHERE id = $1 AND kind = 'hosted'");
        let rest = [withdraw_everywhere(bot), erase_bots(bot), self.announcement(Some(bot), now)];
        self.attempt(Locks::player_and_their_tournaments(bot), retire.bind(bot), rest).await
    }

    /// The last step of an intervention. The lock makes revisions commit in order, and lets them be read meanwhile.
    pub(super) fn announcement(&self, player: Option<Uuid>, now: UnixMs) -> Statement {
        let lock = self.dialect().pick("", "LOCK TABLE interventions IN EXCLUSIVE MODE;");
        let add = sql(format!(
            "{lock} INSERT INTO interventions (revision, player, created_at)
             SELECT coalesce(max(revision), 0) + 1, $1, $2 FROM interventions;
             DELETE FROM interventions WHERE created_at < $3"
        ));
        add.bind(player).bind(now).bind(now.0 - KEPT_MS)
    }

    /// Rises with every intervention.
    pub(crate) async fn revision(&self) -> Result<i64> {
        let latest = self.first(sql("SELECT max(revision) FROM interventions"), |row| row.get::<Option<i64>>(0));
        Ok(latest.await?.flatten().unwrap_or(0))
    }

    /// The players whose tokens or bots may have changed after this revision.
    pub(crate) async fn players_touched_since(&self, revision: i64) -> Result<Vec<Player>> {
        let touched = sql("SELECT id, name, kind, bot, owner FROM players
             WHERE id IN (SELECT player FROM interventions WHERE revision > $1) AND kind != 'deleted'");
        self.all(touched.bind(revision), |row| player_at(row, 0)).await
    }
}
