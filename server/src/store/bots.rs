//! Hosted bots and their versions.

use boardwire_games::{Clock, GameId};
use boardwire_protocol::Player;
use boardwire_protocol::api::BotVersion;
use boardwire_sandbox::Language;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::error::Failure;
use super::ladder_entries::{follow_versions, remove_entries};
use super::locks::Locks;
use super::players::{player_at, rounded_rating};
use super::sql::{Dialect, Json, Row, Statement, sql};
use super::tournaments::withdraw_everywhere;
use super::{Result, Store};
use crate::domain::blocks::BlockList;
use crate::domain::hosted_bot::{BOTS_PER_ACCOUNT, Program, wire_language};
use crate::domain::matchmaking::{Seek, Ticket};
use crate::domain::room::Occupant;
use crate::support::errors::no_such_bot;
use crate::support::time::{Timestamp, UnixMs};
use boardwire_protocol::Error;

const VERSIONS_KEPT: i64 = 20;
const BYTES_KEPT: i64 = 16 << 20;
/// Bounds the versions that one account's bots keep for earlier tournaments, of which there can be any number.
const ENTERED_BYTES_KEPT: i64 = 64 << 20;

pub(super) const SELECT_BOTS: &str =
    "SELECT p.id, p.name, p.kind, p.bot, p.owner, b.game, b.title, b.description, b.version, b.queue, b.bot_games_left,
            b.ladder, v.language, r.rating, coalesce(t.seat_balance, 0) AS seat_balance
     FROM players p JOIN bots b ON b.id = p.id JOIN bot_versions v ON (v.bot, v.version) = (b.id, b.version)
     LEFT JOIN ratings r ON (r.player, r.game) = (b.id, b.game) LEFT JOIN totals t ON (t.player, t.game) = (b.id, b.game)";

pub(crate) struct StoredBot {
    /// With its rating and its newest version.
    pub player: Player,
    pub game: GameId,
    pub title: String,
    pub description: String,
    pub language: Language,
    pub queue: Option<BotQueue>,
    pub bot_games_left: u32,
    pub is_on_ladder: bool,
    pub seat_balance: i64,
}

/// The `queue` column.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct BotQueue {
    pub clock: Clock,
    pub rated: bool,
}

pub(crate) struct BotLabel {
    pub name: String,
    pub name_key: String,
    pub title: String,
    pub description: String,
}

impl StoredBot {
    /// `None` unless the bot is in the queue.
    pub(crate) fn ticket(&self) -> Option<Ticket> {
        let BotQueue { clock, rated } = self.queue?;
        Some(Ticket {
            seek: Seek { game: self.game, clock, rated, opening_rule: None },
            blocked: BlockList::default(),
            player: Occupant::sitting_down(&self.player, self.player.rating, rated),
            people_only: self.bot_games_left == 0,
            seat_balance: self.seat_balance,
            since: Timestamp::now(),
        })
    }
}

impl Store {
    /// Another account's bot is as good as missing.
    pub(crate) async fn own_bot(&self, owner: Uuid, id: Uuid) -> std::result::Result<StoredBot, Error> {
        self.bot(id).await?.filter(|bot| bot.player.owner == Some(owner)).ok_or_else(no_such_bot)
    }

    /// Returns `false` if the name is taken or the owner has no room for another.
    pub(crate) async fn add_bot(
        &self,
        id: Uuid,
        owner: Uuid,
        game: GameId,
        label: &BotLabel,
        program: Program,
        now: UnixMs,
    ) -> Result<bool> {
        let add = sql("INSERT INTO players (id, kind, name, name_key, bot, owner, created_at)
             SELECT $1, 'hosted', $2, $3, 1, id, $5 FROM players WHERE id = $4 AND kind = 'account'
                 AND (SELECT count(*) FROM players WHERE owner = $4 AND kind = 'hosted') < $6 ON CONFLICT DO NOTHING");
        let add = add.bind(id).bind(&label.name).bind(&label.name_key).bind(owner).bind(now).bind(BOTS_PER_ACCOUNT);
        let describe = sql(
            "INSERT INTO bots (id, game, title, description, version, bot_games_left) VALUES ($1, $2, $3, $4, 0, 0)",
        );
        let describe = describe.bind(id).bind(game).bind(&label.title).bind(&label.description);
        self.attempt(Locks::players([owner]), add, [describe, new_version(id, program, now)]).await
    }

    /// Returns `false` if the name is taken.
    pub(crate) async fn relabel_bot(&self, id: Uuid, label: &BotLabel) -> Result<bool> {
        let rename = sql("UPDATE players SET name = $2, name_key = $3 WHERE id = $1 AND kind = 'hosted'
                 AND NOT EXISTS (SELECT 1 FROM players WHERE name_key = $3 AND id != $1)");
        let rename = rename.bind(id).bind(&label.name).bind(&label.name_key);
        let describe = sql("UPDATE bots SET title = $2, description = $3 WHERE id = $1");
        let describe = describe.bind(id).bind(&label.title).bind(&label.description);
        match self.attempt(Locks::players([id]), rename, [describe]).await {
            // Another transaction took the name at the same moment.
            Err(error) if error.kind == Failure::Conflict => Ok(false),
            other => other,
        }
    }

    /// Also drops the old versions that are beyond the bounds, unless a game is using them or they played in a tournament.
    pub(crate) async fn add_version(&self, id: Uuid, program: Program, now: UnixMs) -> Result<()> {
        let entered = entered_versions(self.dialect());
        let prune = sql(format!(
            "DELETE FROM bot_versions WHERE bot = $1
             AND version IN (
                 SELECT version FROM (
                     SELECT version, row_number() OVER newest AS place, sum(length(code)) OVER newest AS bytes
                     FROM bot_versions WHERE bot = $1 WINDOW newest AS (ORDER BY version DESC)
                 ) AS ranked WHERE place > $2 OR bytes > $3)
             AND version NOT IN (SELECT version FROM bot_games WHERE bot = $1 AND turns IS NULL)
             AND version NOT IN (SELECT e.version FROM entrants e JOIN tournaments t ON t.id = e.tournament
                                 WHERE e.player = $1 AND t.stage = 'running')
             AND (bot, version) NOT IN ({entered})"
        ));
        let prune = prune.bind(id).bind(VERSIONS_KEPT).bind(BYTES_KEPT);
        let statements = [new_version(id, program, now), prune, follow_versions(id)];
        self.write(Locks::player_and_their_tournaments(id).and_ladders(), statements).await
    }

    pub(crate) async fn set_bot_queue(&self, id: Uuid, queue: Option<BotQueue>, bot_games: u32) -> Result<()> {
        let set = sql("UPDATE bots SET queue = $2, bot_games_left = $3 WHERE id = $1");
        self.write(Locks::none(), [set.bind(id).bind(queue.map(Json)).bind(bot_games)]).await
    }

    /// Leaves its name, for the records, and the versions whose source it shared with a tournament's organiser.
    pub(crate) async fn delete_bot(&self, id: Uuid) -> Result<()> {
        let retire = sql("UPDATE players SET kind = 'retired', name_key = NULL WHERE id = $1 AND kind = 'hosted'");
        let prune = sql(format!(
            "DELETE FROM bot_versions WHERE (bot, version) NOT IN ({}) AND bot IN (
                 SELECT id FROM players WHERE kind = 'retired' AND owner = (SELECT owner FROM players WHERE id = $1))",
            entered_versions(self.dialect())
        ));
        let statements = [retire.bind(id), withdraw_everywhere(id), prune.bind(id), erase(&ALL_BUT_CODE, id)];
        self.write(Locks::player_and_their_tournaments(id).and_ladders(), statements).await
    }

    pub(crate) async fn bot(&self, id: Uuid) -> Result<Option<StoredBot>> {
        let bot = sql(format!("{SELECT_BOTS} WHERE p.id = $1")).bind(id);
        self.first(bot, read_bot).await
    }

    pub(crate) async fn bots_of(&self, owner: Uuid) -> Result<Vec<StoredBot>> {
        let bots = sql(format!("{SELECT_BOTS} WHERE p.owner = $1 ORDER BY p.created_at, p.name"));
        self.all(bots.bind(owner), read_bot).await
    }

    pub(crate) async fn queued_bots(&self) -> Result<Vec<Uuid>> {
        self.all(sql("SELECT id FROM bots WHERE queue IS NOT NULL"), |row| row.get(0)).await
    }

    /// Newest first.
    pub(crate) async fn versions(&self, bot: Uuid) -> Result<Vec<BotVersion>> {
        let versions = sql("SELECT version, language, CAST(length(code) AS BIGINT), created_at FROM bot_versions
             WHERE bot = $1 ORDER BY version DESC")
        .bind(bot);
        self.all(versions, |row| {
            let (language, created_at) = (wire_language(row.variant("language")?), row.get::<UnixMs>(3)?);
            Ok(BotVersion::new(row.get(0)?, language, row.get(2)?, created_at.rfc3339()))
        })
        .await
    }

    pub(crate) async fn program(&self, bot: Uuid, version: u32) -> Result<Option<Program>> {
        let program =
            sql("SELECT language, code FROM bot_versions WHERE bot = $1 AND version = $2").bind(bot).bind(version);
        self.first(program, |row| Ok(Program { language: row.variant("language")?, code: row.get("code")? })).await
    }
}

fn new_version(id: Uuid, program: Program, now: UnixMs) -> Statement {
    let add = sql("UPDATE bots SET version = version + 1 WHERE id = $1;
         INSERT INTO bot_versions (bot, version, language, created_at, code)
         SELECT id, version, $2, $3, $4 FROM bots WHERE id = $1");
    add.bind(id).bind(program.language.id()).bind(now).bind(program.code)
}

/// Selects the versions that past tournaments keep, of all the bots of the owner of bot `$1`, newest first up to the
/// bound. A deleted bot's are kept only for an organiser who may read them.
fn entered_versions(dialect: Dialect) -> String {
    let shares_source =
        dialect.pick("t.rules ->> 'share_source'", "CAST(CAST(t.rules AS json) ->> 'share_source' AS boolean)");
    format!(
        "SELECT bot, version FROM (
             SELECT v.bot, v.version, sum(length(v.code)) OVER (ORDER BY v.created_at DESC, v.bot, v.version DESC) AS bytes
             FROM players p JOIN bot_versions v ON v.bot = p.id
             WHERE p.owner = (SELECT owner FROM players WHERE id = $1) AND EXISTS (
                 SELECT 1 FROM entrants e JOIN tournaments t ON t.id = e.tournament
                 WHERE e.player = v.bot AND e.version = v.version AND (p.kind = 'hosted' OR {shares_source}))
         ) AS entered WHERE bytes <= {ENTERED_BYTES_KEPT}"
    )
}

/// Tables, and their column that names a bot or an account.
const ALL_BUT_CODE: [(&str, &str); 5] =
    [("bots", "id"), ("bot_games", "bot"), ("bot_turns", "bot"), ("ratings", "player"), ("totals", "player")];

/// Removes the ratings and totals of this account, and the code, logs, ratings, totals and ladder entries of all its bots.
pub(super) fn erase_bots(owner: Uuid) -> Statement {
    erase(&[&ALL_BUT_CODE[..], &[("bot_versions", "bot")]].concat(), owner)
}

fn erase(tables: &[(&str, &str)], bot_or_owner: Uuid) -> Statement {
    let players = "SELECT id FROM players WHERE id = $1 OR owner = $1";
    let erase = |(table, bot): &(&str, &str)| format!("DELETE FROM {table} WHERE {bot} IN ({players})");
    let entries = remove_entries(&format!("SELECT id FROM ladder_entries WHERE bot IN ({players})"));
    sql(Vec::from_iter(tables.iter().map(erase).chain([entries])).join(";")).bind(bot_or_owner)
}

pub(super) fn read_bot(row: &Row) -> Result<StoredBot> {
    let mut player = player_at(row, 0)?;
    player.version = row.get("version")?;
    player.rating = rounded_rating(row)?;
    Ok(StoredBot {
        player,
        game: row.get("game")?,
        title: row.get("title")?,
        description: row.get("description")?,
        language: row.variant("language")?,
        queue: row.get::<Option<Json<_>>>("queue")?.map(|queue| queue.0),
        bot_games_left: row.get("bot_games_left")?,
        is_on_ladder: row.get("ladder")?,
        seat_balance: row.get("seat_balance")?,
    })
}
