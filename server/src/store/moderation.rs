//! Bans, mutes and an operator's other interventions. Each adds a revision, which running servers poll for.

use boardwire_protocol::Player;
use ipnet::IpNet;
use uuid::Uuid;

use super::bots::erase_bots;
use super::error::corrupt;
use super::locks::Locks;
use super::players::player_at;
use super::sql::{Row, Statement, sql};
use super::tournaments::withdraw_everywhere;
use super::{Result, Store};
use crate::support::time::UnixMs;

/// Far longer than a node can be cut off from the database and keep its sockets, so that none misses a revision.
const KEPT_MS: i64 = 7 * 24 * 3_600_000;

/// What is forbidden to whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Restriction {
    Ban(Uuid),
    Mute(Uuid),
    AddressBan(IpNet),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sanction {
    pub restriction: Restriction,
    /// May be empty.
    pub reason: String,
    pub since: UnixMs,
    pub until: Option<UnixMs>,
}

impl Restriction {
    pub(crate) fn network(self) -> Option<IpNet> {
        if let Restriction::AddressBan(network) = self { Some(network) } else { None }
    }

    fn player(self) -> Option<Uuid> {
        match self {
            Restriction::Ban(player) | Restriction::Mute(player) => Some(player),
            Restriction::AddressBan(_) => None,
        }
    }

    /// Binds the kind, the player and the network as `$1`, `$2` and `$3`.
    fn in_statement(self, text: &'static str) -> Statement {
        let kind = if matches!(self, Restriction::Mute(_)) { "mute" } else { "ban" };
        sql(text).bind(kind).bind(self.player()).bind(self.network().map(|network| network.to_string()))
    }
}

impl Store {
    /// Replaces any earlier sanction of the same restriction. A ban also takes the player's bots out of the queue.
    pub(crate) async fn impose(&self, sanction: &Sanction) -> Result<()> {
        let Sanction { restriction, ref reason, since, until } = *sanction;
        let replace = restriction.in_statement(
            "DELETE FROM sanctions WHERE kind = $1 AND (player = $2 OR network = $3) OR ends_at <= $5;
             INSERT INTO sanctions (kind, player, network, reason, created_at, ends_at) VALUES ($1, $2, $3, $4, $5, $6);
             UPDATE bots SET queue = NULL WHERE $1 = 'ban' AND id IN (SELECT id FROM players WHERE owner = $2)",
        );
        let (replace, player) = (replace.bind(reason).bind(since).bind(until), restriction.player());
        self.write(Locks::players(player), [replace, self.add_revision(player, since)]).await
    }

    /// Returns `false` if it was not in force.
    pub(crate) async fn lift(&self, restriction: Restriction, now: UnixMs) -> Result<bool> {
        let lift = restriction.in_statement(
            "DELETE FROM sanctions WHERE kind = $1 AND (player = $2 OR network = $3) AND (ends_at IS NULL OR ends_at > $4)",
        );
        self.attempt(Locks::none(), lift.bind(now), [self.add_revision(None, now)]).await
    }

    /// Those in force, oldest first.
    pub(crate) async fn sanctions(&self, now: UnixMs) -> Result<Vec<Sanction>> {
        let in_force = sql("SELECT * FROM sanctions WHERE ends_at IS NULL OR ends_at > $1 ORDER BY created_at");
        self.all(in_force.bind(now), read_sanction).await
    }

    /// Also removes all the account's tokens. Returns `false` if there is no such account.
    pub(crate) async fn reset_password(&self, account: Uuid, hash: String, now: UnixMs) -> Result<bool> {
        let reset = sql("UPDATE players SET password_hash = $2 WHERE id = $1 AND kind = 'account'");
        let log_out = sql("DELETE FROM tokens WHERE player = $1").bind(account);
        let rest = [log_out, self.add_revision(Some(account), now)];
        self.attempt(Locks::players([account]), reset.bind(account).bind(hash), rest).await
    }

    /// As if its owner had deleted it. Returns `false` if there is no such hosted bot.
    pub(crate) async fn remove_bot(&self, bot: Uuid, now: UnixMs) -> Result<bool> {
        let retire = sql("UPDATE players SET kind = 'retired', name_key = NULL WHERE id = $1 AND kind = 'hosted'");
        let rest = [withdraw_everywhere(bot), erase_bots(bot), self.add_revision(Some(bot), now)];
        self.attempt(Locks::player_and_their_tournaments(bot).and_ladders(), retire.bind(bot), rest).await
    }

    /// Adds a revision, as the last step of an intervention. The lock makes revisions commit in order, but allows
    /// reads.
    fn add_revision(&self, player: Option<Uuid>, now: UnixMs) -> Statement {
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

fn read_sanction(row: &Row) -> Result<Sanction> {
    let restriction = match row.get::<Option<String>>("network")? {
        Some(network) => Restriction::AddressBan(network.parse().map_err(corrupt)?),
        None if row.get::<String>("kind")? == "mute" => Restriction::Mute(row.get("player")?),
        None => Restriction::Ban(row.get("player")?),
    };
    Ok(Sanction { restriction, reason: row.get("reason")?, since: row.get("created_at")?, until: row.get("ends_at")? })
}
