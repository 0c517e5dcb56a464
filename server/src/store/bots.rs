//! Hosted bots and their versions.

use boardwire_games::{Clock, GameKind};
use boardwire_protocol::Player;
use boardwire_protocol::api::BotVersion;
use boardwire_sandbox::Language;
use serde::{Deserialize, Serialize};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, Row};
use uuid::Uuid;

use super::players::player_at;
use super::tournaments::withdraw_everywhere;
use super::writer::Statement;
use super::{Result, Store, from_name};
use crate::hosting::{BOTS_PER_ACCOUNT, Program, wire_language};
use crate::time::UnixMs;

const VERSIONS_KEPT: i64 = 20;
const BYTES_KEPT: i64 = 16 << 20;

const SELECT_BOTS: &str =
    "SELECT p.id, p.name, p.kind, p.bot, p.owner, b.game, b.title, b.description, b.version, b.queue, b.bot_games_left,
            v.language, r.rating, coalesce(t.seat_balance, 0) AS seat_balance
     FROM players p JOIN bots b ON b.id = p.id JOIN bot_versions v ON (v.bot, v.version) = (b.id, b.version)
     LEFT JOIN ratings r ON (r.player, r.game) = (b.id, b.game) LEFT JOIN totals t ON (t.player, t.game) = (b.id, b.game)";

pub(crate) struct StoredBot {
    /// With its rating and its newest version.
    pub player: Player,
    pub game: GameKind,
    pub title: String,
    pub description: String,
    pub language: Language,
    pub queue: Option<BotQueue>,
    pub bot_games_left: u32,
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

impl Store {
    /// Returns `false` if the name is taken or the owner has no room for another.
    pub(crate) async fn add_bot(
        &self,
        id: Uuid,
        owner: Uuid,
        game: GameKind,
        label: &BotLabel,
        program: Program,
        now: UnixMs,
    ) -> Result<bool> {
        let add = sqlx::query(
            "INSERT INTO players (id, kind, name, name_key, bot, owner, created_at)
             SELECT $1, 'hosted', $2, $3, 1, id, $7 FROM players WHERE id = $6 AND kind = 'account'
                 AND (SELECT count(*) FROM players WHERE owner = $6 AND kind = 'hosted') < $9 ON CONFLICT DO NOTHING;
             INSERT INTO bots (id, game, title, description, version, bot_games_left)
             SELECT id, $8, $4, $5, 0, 0 FROM players WHERE id = $1",
        );
        let add = labelled(add, id, label).bind(owner).bind(now.0).bind(game.id()).bind(BOTS_PER_ACCOUNT);
        self.writer.execute_all([add, new_version(id, program, now)]).await
    }

    /// Returns `false` if the name is taken.
    pub(crate) async fn relabel_bot(&self, id: Uuid, label: &BotLabel) -> Result<bool> {
        let relabel = sqlx::query(
            "UPDATE players SET name = $2, name_key = $3 WHERE id = $1 AND kind = 'hosted'
                 AND NOT EXISTS (SELECT 1 FROM players WHERE name_key = $3 AND id != $1);
             UPDATE bots SET title = $4, description = $5 WHERE id = $1 AND changes() > 0",
        );
        self.writer.execute(labelled(relabel, id, label)).await
    }

    /// Also drops the old versions that are beyond the bounds, unless a game or a tournament is using them.
    pub(crate) async fn add_version(&self, id: Uuid, program: Program, now: UnixMs) -> Result<()> {
        let prune = sqlx::query(
            "DELETE FROM bot_versions WHERE bot = $1
             AND version IN (
                 SELECT version FROM (
                     SELECT version, row_number() OVER newest AS place, sum(length(code)) OVER newest AS bytes
                     FROM bot_versions WHERE bot = $1 WINDOW newest AS (ORDER BY version DESC)
                 ) AS ranked WHERE place > $2 OR bytes > $3)
             AND version NOT IN (SELECT version FROM bot_games WHERE bot = $1 AND turns IS NULL)
             AND version NOT IN (SELECT e.version FROM entrants e JOIN tournaments t ON t.id = e.tournament
                                 WHERE e.player = $1 AND t.stage = 'running')",
        );
        let prune = prune.bind(id).bind(VERSIONS_KEPT).bind(BYTES_KEPT);
        self.writer.execute_all([new_version(id, program, now), prune]).await.map(drop)
    }

    pub(crate) async fn set_bot_queue(&self, id: Uuid, queue: Option<BotQueue>, bot_games: u32) -> Result<()> {
        let set = sqlx::query("UPDATE bots SET queue = $2, bot_games_left = $3 WHERE id = $1");
        self.writer.execute(set.bind(id).bind(queue.map(Json)).bind(bot_games)).await.map(drop)
    }

    /// Leaves its name, for the records.
    pub(crate) async fn delete_bot(&self, id: Uuid) -> Result<()> {
        let retire =
            sqlx::query("UPDATE players SET kind = 'retired', name_key = NULL WHERE id = $1 AND kind = 'hosted'");
        self.writer.execute_all([retire.bind(id), withdraw_everywhere(id), erase_bots(id)]).await.map(drop)
    }

    pub(crate) async fn bot(&self, id: Uuid) -> Result<Option<StoredBot>> {
        let bot = sqlx::query(AssertSqlSafe(format!("{SELECT_BOTS} WHERE p.id = $1"))).bind(id);
        Ok(bot.try_map(read_bot).fetch_optional(&self.readers).await?)
    }

    pub(crate) async fn bots_of(&self, owner: Uuid) -> Result<Vec<StoredBot>> {
        let bots =
            sqlx::query(AssertSqlSafe(format!("{SELECT_BOTS} WHERE p.owner = $1 ORDER BY p.created_at, p.name")));
        Ok(bots.bind(owner).try_map(read_bot).fetch_all(&self.readers).await?)
    }

    pub(crate) async fn queued_bots(&self) -> Result<Vec<Uuid>> {
        Ok(sqlx::query_scalar("SELECT id FROM bots WHERE queue IS NOT NULL").fetch_all(&self.readers).await?)
    }

    /// Newest first.
    pub(crate) async fn versions(&self, bot: Uuid) -> Result<Vec<BotVersion>> {
        let versions = sqlx::query(
            "SELECT version, language, length(code), created_at FROM bot_versions WHERE bot = $1 ORDER BY version DESC",
        )
        .bind(bot)
        .try_map(|row: SqliteRow| {
            let (language, created_at) = (wire_language(from_name(&row, "language")?), UnixMs(row.try_get(3)?));
            Ok(BotVersion::new(row.try_get(0)?, language, row.try_get(2)?, created_at.rfc3339()))
        });
        Ok(versions.fetch_all(&self.readers).await?)
    }

    pub(crate) async fn program(&self, bot: Uuid, version: u32) -> Result<Option<Program>> {
        let program = sqlx::query("SELECT language, code FROM bot_versions WHERE bot = $1 AND version = $2")
            .bind(bot)
            .bind(version)
            .try_map(|row| Ok(Program { language: from_name(&row, "language")?, code: row.try_get("code")? }));
        Ok(program.fetch_optional(&self.readers).await?)
    }
}

fn labelled(statement: Statement, id: Uuid, label: &BotLabel) -> Statement {
    let named = statement.bind(id).bind(label.name.clone()).bind(label.name_key.clone());
    named.bind(label.title.clone()).bind(label.description.clone())
}

fn new_version(id: Uuid, program: Program, now: UnixMs) -> Statement {
    let add = sqlx::query(
        "UPDATE bots SET version = version + 1 WHERE id = $1;
         INSERT INTO bot_versions (bot, version, language, created_at, code)
         SELECT id, version, $2, $3, $4 FROM bots WHERE id = $1",
    );
    add.bind(id).bind(program.language.id()).bind(now.0).bind(program.code)
}

/// Removes the code, logs and standing of this bot, or of this account and all its bots.
pub(super) fn erase_bots(bot_or_owner: Uuid) -> Statement {
    let tables =
        [("bots", "id"), ("bot_versions", "bot"), ("bot_games", "bot"), ("ratings", "player"), ("totals", "player")];
    let erase = |(table, bot)| {
        format!("DELETE FROM {table} WHERE {bot} IN (SELECT id FROM players WHERE id = $1 OR owner = $1)")
    };
    sqlx::query(AssertSqlSafe(tables.map(erase).join(";"))).bind(bot_or_owner)
}

fn read_bot(row: SqliteRow) -> sqlx::Result<StoredBot> {
    let mut player = player_at(&row, 0)?;
    player.version = row.try_get("version")?;
    player.rating = row.try_get::<Option<f64>, _>("rating")?.map(|rating| rating.round() as i32);
    Ok(StoredBot {
        player,
        game: from_name(&row, "game")?,
        title: row.try_get("title")?,
        description: row.try_get("description")?,
        language: from_name(&row, "language")?,
        queue: row.try_get::<Option<Json<_>>, _>("queue")?.map(|queue| queue.0),
        bot_games_left: row.try_get("bot_games_left")?,
        seat_balance: row.try_get("seat_balance")?,
    })
}
