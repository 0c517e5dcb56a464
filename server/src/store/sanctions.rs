//! Bans and mutes.

use ipnet::IpNet;
use uuid::Uuid;

use super::error::corrupt;
use super::locks::Locks;
use super::sql::{Row, Statement, sql};
use super::{Result, Store};
use crate::support::time::UnixMs;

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
        self.write(Locks::players(player), [replace, self.announcement(player, since)]).await
    }

    /// Returns `false` if it was not in force.
    pub(crate) async fn lift(&self, restriction: Restriction, now: UnixMs) -> Result<bool> {
        let lift = restriction.in_statement(
            "DELETE FROM sanctions WHERE kind = $1 AND (player = $2 OR network = $3) AND (ends_at IS NULL OR ends_at > $4)",
        );
        self.attempt(Locks::none(), lift.bind(now), [self.announcement(None, now)]).await
    }

    /// Those in force, oldest first.
    pub(crate) async fn sanctions(&self, now: UnixMs) -> Result<Vec<Sanction>> {
        let in_force = sql("SELECT * FROM sanctions WHERE ends_at IS NULL OR ends_at > $1 ORDER BY created_at");
        self.all(in_force.bind(now), read_sanction).await
    }
}

fn read_sanction(row: &Row) -> sqlx::Result<Sanction> {
    let restriction = match row.get::<Option<String>>("network")? {
        Some(network) => Restriction::AddressBan(network.parse().map_err(corrupt)?),
        None if row.get::<String>("kind")? == "mute" => Restriction::Mute(row.get("player")?),
        None => Restriction::Ban(row.get("player")?),
    };
    Ok(Sanction { restriction, reason: row.get("reason")?, since: row.get("created_at")?, until: row.get("ends_at")? })
}
