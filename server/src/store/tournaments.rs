//! Tournaments and their entrants. Every write names the stage that it expects, so a stale one changes nothing.

use boardwire_protocol::RoomId;
use boardwire_protocol::api::TournamentSummary;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, Row};
use uuid::Uuid;

use super::players::player_at;
use super::writer::Statement;
use super::{Result, Store, from_name, tournament_games};
use crate::contest::{Contest, Entrant, Heading, Rules};
use crate::time::UnixMs;

const SELECT_HEADINGS: &str =
    "SELECT p.id, p.name, p.kind, p.bot, p.owner, t.id AS tournament, t.position, t.stage, t.rules, t.edits, t.created_at,
            t.started_at, t.ended_at, (SELECT count(*) FROM entrants WHERE tournament = t.id) AS entrants
     FROM tournaments t JOIN players p ON p.id = t.organiser";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edit {
    Enter(Uuid),
    Withdraw(Uuid),
    Start,
    Finish,
    Cancel,
}

impl Store {
    /// Returns `false` if the organiser already has `limit` unfinished ones.
    pub(crate) async fn add_tournament(
        &self,
        id: RoomId,
        organiser: Uuid,
        rules: &Rules,
        limit: u32,
        now: UnixMs,
    ) -> Result<bool> {
        let add = sqlx::query(
            "INSERT INTO tournaments (id, organiser, public, stage, rules, edits, created_at)
             SELECT $1, $2, $3, 'open', $4, 0, $5
             WHERE (SELECT count(*) FROM tournaments WHERE organiser = $2 AND ended_at IS NULL) < $6 ON CONFLICT DO NOTHING",
        );
        let add = add.bind(id.to_string()).bind(organiser).bind(rules.public).bind(Json(rules.clone()));
        self.writer.execute(add.bind(now.0).bind(limit)).await
    }

    pub(crate) async fn edit_tournament(&self, id: RoomId, edit: Edit, now: UnixMs) -> Result<()> {
        let about = |sql: &'static str| sqlx::query(sql).bind(id.to_string());
        let change = match edit {
            Edit::Enter(player) => about(
                "INSERT INTO entrants (tournament, player, withdrawn) SELECT t.id, p.id, 0 FROM tournaments t, players p
                 WHERE t.id = $1 AND t.stage = 'open' AND p.id = $2 AND p.kind IN ('account', 'hosted') ON CONFLICT DO NOTHING",
            )
            .bind(player),
            Edit::Withdraw(player) => about(
                "DELETE FROM entrants WHERE player = $2 AND tournament = (SELECT id FROM tournaments WHERE id = $1 AND stage = 'open');
                 UPDATE entrants SET withdrawn = 1 WHERE player = $2 AND tournament = $1",
            )
            .bind(player),
            Edit::Start => about(
                "UPDATE entrants SET version = (SELECT version FROM bots WHERE id = player)
                 WHERE tournament = (SELECT id FROM tournaments WHERE id = $1 AND stage = 'open');
                 UPDATE tournaments SET stage = 'running', started_at = $2 WHERE id = $1 AND stage = 'open'",
            )
            .bind(now.0),
            Edit::Finish => {
                about("UPDATE tournaments SET stage = 'finished', ended_at = $2 WHERE id = $1 AND stage = 'running'").bind(now.0)
            }
            Edit::Cancel => {
                about("UPDATE tournaments SET stage = 'cancelled', ended_at = $2 WHERE id = $1 AND ended_at IS NULL").bind(now.0)
            }
        };
        let count = about("UPDATE tournaments SET edits = edits + 1 WHERE id = $1");
        self.writer.execute_all([change, count]).await.map(drop)
    }

    pub(crate) async fn contest(&self, id: RoomId) -> Result<Option<Contest>> {
        // One snapshot, since rooms and deletions write while this reads.
        let mut snapshot = self.readers.begin().await?;
        let heading = sqlx::query(AssertSqlSafe(format!("{SELECT_HEADINGS} WHERE t.id = $1"))).bind(id.as_str());
        let Some(heading) = heading.try_map(|row| read_heading(&row)).fetch_optional(&mut *snapshot).await? else {
            return Ok(None);
        };
        // Until the start a bot stands to play its newest version. One cancelled before then never had a version.
        let entrants = sqlx::query(
            "SELECT p.id, p.name, p.kind, p.bot, p.owner, e.withdrawn,
                    CASE t.stage WHEN 'open' THEN b.version ELSE e.version END AS version
             FROM entrants e JOIN tournaments t ON t.id = e.tournament JOIN players p ON p.id = e.player
             LEFT JOIN bots b ON b.id = e.player WHERE e.tournament = $1 ORDER BY e.position",
        )
        .bind(id.as_str())
        .try_map(|row| {
            let mut player = player_at(&row, 0)?;
            player.version = player.owner.and(row.try_get("version")?);
            Ok(Entrant { player, withdrawn: row.try_get("withdrawn")? })
        });
        let entrants = entrants.fetch_all(&mut *snapshot).await?;
        let (rounds, games) = tournament_games::read(&mut snapshot, id).await?;
        Ok(Some(Contest { heading, entrants, rounds, games }))
    }

    pub(crate) async fn organiser(&self, id: RoomId) -> Result<Uuid> {
        let organiser = sqlx::query_scalar("SELECT organiser FROM tournaments WHERE id = $1").bind(id.as_str());
        Ok(organiser.fetch_one(&self.readers).await?)
    }

    /// The newest `limit` that are public or that the viewer has a part in, each with its position.
    pub(crate) async fn tournaments(
        &self,
        viewer: Option<Uuid>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<Vec<(i64, TournamentSummary)>> {
        let page = sqlx::query(AssertSqlSafe(format!(
            "{SELECT_HEADINGS} WHERE t.position < $2 AND t.position IN (
                 SELECT position FROM (
                     SELECT position FROM tournaments WHERE public = 1 AND position < $2 ORDER BY position DESC LIMIT $3
                 ) AS listed
                 UNION SELECT position FROM tournaments WHERE organiser = $1
                 UNION SELECT entered.position FROM entrants e JOIN tournaments entered ON entered.id = e.tournament
                       WHERE e.player IN (SELECT id FROM players WHERE id = $1 OR owner = $1)
             ) ORDER BY t.position DESC LIMIT $3"
        )))
        .bind(viewer)
        .bind(before.unwrap_or(i64::MAX))
        .bind(limit as i64)
        .try_map(|row: SqliteRow| {
            Ok((row.try_get("position")?, read_heading(&row)?.summary(row.try_get::<u32, _>("entrants")? as usize)))
        });
        Ok(page.fetch_all(&self.readers).await?)
    }

    /// Those that are running, and cancelled ones whose rooms have yet to close.
    pub(crate) async fn tournaments_under_way(&self) -> Result<Vec<RoomId>> {
        let ids = sqlx::query(
            "SELECT id FROM tournaments WHERE stage = 'running'
             UNION SELECT tournament FROM tournament_games WHERE room IS NOT NULL AND verdict IS NULL",
        );
        Ok(ids.try_map(|row| from_name(&row, "id")).fetch_all(&self.readers).await?)
    }
}

/// For the transaction that deletes a bot, or an account and so its bots.
pub(super) fn withdraw_everywhere(player: Uuid) -> Statement {
    let theirs = "player IN (SELECT id FROM players WHERE id = $1 OR owner = $1)";
    let at_stage = |stage| format!("(SELECT stage FROM tournaments WHERE id = tournament) = '{stage}'");
    let (open, running) = (at_stage("open"), at_stage("running"));
    sqlx::query(AssertSqlSafe(format!(
        "UPDATE tournaments SET edits = edits + 1 WHERE id IN (SELECT tournament FROM entrants WHERE {theirs});
         DELETE FROM entrants WHERE {theirs} AND {open};
         UPDATE entrants SET withdrawn = 1 WHERE {theirs} AND {running}"
    )))
    .bind(player)
}

/// For the transaction that deletes an account: no one is left to start these. Running ones play on.
pub(super) fn cancel_unstarted(organiser: Uuid, now: UnixMs) -> Statement {
    let cancel = "UPDATE tournaments SET stage = 'cancelled', ended_at = $2, edits = edits + 1
                  WHERE organiser = $1 AND stage = 'open'";
    sqlx::query(cancel).bind(organiser).bind(now.0)
}

fn read_heading(row: &SqliteRow) -> sqlx::Result<Heading> {
    Ok(Heading {
        id: from_name(row, "tournament")?,
        organiser: player_at(row, 0)?,
        rules: row.try_get::<Json<_>, _>("rules")?.0,
        stage: from_name(row, "stage")?,
        edits: row.try_get("edits")?,
        created_at: UnixMs(row.try_get("created_at")?),
        started_at: row.try_get::<Option<_>, _>("started_at")?.map(UnixMs),
        ended_at: row.try_get::<Option<_>, _>("ended_at")?.map(UnixMs),
    })
}
