//! Tournaments and their entrants. Every write names the stage that it expects, so a stale one changes nothing.

use boardwire_protocol::RoomId;
use boardwire_protocol::api::TournamentSummary;
use uuid::Uuid;

use super::locks::Locks;
use super::players::player_at;
use super::sql::{DbSession, Json, Row, Statement, sql};
use super::{Result, Store, tournament_games};
use crate::domain::tournament::{Delay, Entrant, Header, Rules, TournamentState};
use crate::support::time::UnixMs;

const SELECT_HEADERS: &str =
    "SELECT p.id, p.name, p.kind, p.bot, p.owner, t.id AS tournament, t.position, t.stage, t.rules, t.edits, t.created_at,
            t.started_at, t.ended_at, (SELECT count(*) FROM entrants WHERE tournament = t.id) AS entrants
     FROM tournaments t JOIN players p ON p.id = t.organiser";

pub(super) const UNDER_WAY: &str = "SELECT id FROM tournaments WHERE stage = 'running'
     UNION SELECT tournament FROM tournament_games WHERE room IS NOT NULL AND verdict IS NULL";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edit {
    Enter(Uuid),
    Withdraw(Uuid),
    /// Before the start, this also keeps the entry's account from entering again.
    Remove(Uuid),
    Readmit(Uuid),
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
        let add = sql(
            "INSERT INTO tournaments (id, organiser, public, stage, rules, edits, created_at)
             SELECT $1, $2, $3, 'open', $4, 0, $5
             WHERE (SELECT count(*) FROM tournaments WHERE organiser = $2 AND ended_at IS NULL) < $6 ON CONFLICT DO NOTHING",
        );
        let add = add.bind(id).bind(organiser).bind(rules.public).bind(Json(rules));
        self.attempt(Locks::players([organiser]), add.bind(now).bind(limit), []).await
    }

    /// With `after_edits`, returns `false` and changes nothing unless that is still the tournament's count of edits.
    pub(crate) async fn edit_tournament(
        &self,
        id: RoomId,
        after_edits: Option<u32>,
        edit: Edit,
        now: UnixMs,
    ) -> Result<bool> {
        const WITHDRAW: &str =
            "DELETE FROM entrants WHERE player = $2 AND tournament = (SELECT id FROM tournaments WHERE id = $1 AND stage = 'open');
             UPDATE entrants SET withdrawn = 1 WHERE player = $2 AND tournament = $1";
        let about = |text: &'static str| sql(text).bind(id);
        let change = match edit {
            Edit::Enter(player) => about(
                "INSERT INTO entrants (tournament, player, withdrawn) SELECT t.id, p.id, 0 FROM tournaments t, players p
                 WHERE t.id = $1 AND t.stage = 'open' AND p.id = $2 AND p.kind IN ('account', 'hosted') ON CONFLICT DO NOTHING",
            )
            .bind(player),
            Edit::Withdraw(player) => about(WITHDRAW).bind(player),
            Edit::Remove(player) => sql(format!(
                "INSERT INTO removals (tournament, player) SELECT t.id, coalesce(p.owner, p.id) FROM tournaments t, players p
                 WHERE t.id = $1 AND t.stage = 'open' AND p.id = $2 ON CONFLICT DO NOTHING;
                 {WITHDRAW}"
            ))
            .bind(id)
            .bind(player),
            Edit::Readmit(account) => about("DELETE FROM removals WHERE tournament = $1 AND player = $2").bind(account),
            Edit::Start => about(
                "UPDATE entrants SET version = (SELECT version FROM bots WHERE id = player)
                 WHERE tournament = (SELECT id FROM tournaments WHERE id = $1 AND stage = 'open');
                 UPDATE tournaments SET stage = 'running', started_at = $2 WHERE id = $1 AND stage = 'open'",
            )
            .bind(now),
            Edit::Finish => {
                about("UPDATE tournaments SET stage = 'finished', ended_at = $2 WHERE id = $1 AND stage = 'running'").bind(now)
            }
            Edit::Cancel => {
                about("UPDATE tournaments SET stage = 'cancelled', ended_at = $2 WHERE id = $1 AND ended_at IS NULL").bind(now)
            }
        };
        let count = about("UPDATE tournaments SET edits = edits + 1 WHERE id = $1 AND edits = coalesce($2, edits)");
        // So that a player who is being deleted is either withdrawn with the rest, or not entered.
        let entering = if let Edit::Enter(player) = edit { Some(player) } else { None };
        self.attempt(Locks::players(entering).and_tournament(id), count.bind(after_edits), [change]).await
    }

    pub(crate) async fn set_delays(&self, id: RoomId, delays: &[Delay]) -> Result<()> {
        let set = sql("UPDATE tournaments SET delays = $2, edits = edits + 1 WHERE id = $1");
        self.write(Locks::none().and_tournament(id), [set.bind(id).bind(Json(delays))]).await
    }

    /// As [`TournamentState::revision`] would give it.
    pub(crate) async fn tournament_revision(&self, id: RoomId) -> Result<Option<u32>> {
        let revision = sql("SELECT edits + (SELECT count(*) + count(room) + count(verdict) FROM tournament_games WHERE tournament = $1)
             FROM tournaments WHERE id = $1");
        self.first(revision.bind(id), |row| row.get(0)).await
    }

    pub(crate) async fn tournament_state(&self, id: RoomId) -> Result<Option<TournamentState>> {
        // One snapshot, since rooms and deletions write while this reads.
        self.snapshot(move |db| Box::pin(read_state(db, id))).await
    }

    pub(crate) async fn organiser(&self, id: RoomId) -> Result<Uuid> {
        let organiser = self.first(sql("SELECT organiser FROM tournaments WHERE id = $1").bind(id), |row| row.get(0));
        organiser.await?.ok_or_else(|| super::StoreError::other("the tournament is not stored"))
    }

    /// The newest `limit` that the viewer has a part in, or that are public and whose organiser is not banned, each with
    /// its position.
    pub(crate) async fn tournaments(
        &self,
        viewer: Option<Uuid>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<Vec<(i64, TournamentSummary)>> {
        let page = sql(format!(
            "{SELECT_HEADERS} WHERE t.position < $2 AND t.position IN (
                 SELECT position FROM (
                     SELECT position FROM tournaments WHERE public = 1 AND position < $2 AND organiser NOT IN (
                         SELECT player FROM sanctions WHERE kind = 'ban' AND player IS NOT NULL AND (ends_at IS NULL OR ends_at > $4)
                     ) ORDER BY position DESC LIMIT $3
                 ) AS listed
                 UNION SELECT position FROM tournaments WHERE organiser = $1
                 UNION SELECT entered.position FROM entrants e JOIN tournaments entered ON entered.id = e.tournament
                       WHERE e.player IN (SELECT id FROM players WHERE id = $1 OR owner = $1)
                 UNION SELECT position FROM tournaments WHERE id IN (SELECT tournament FROM removals WHERE player = $1)
             ) ORDER BY t.position DESC LIMIT $3"
        ))
        .bind(viewer)
        .bind(before.unwrap_or(i64::MAX))
        .bind(limit)
        .bind(UnixMs::now());
        self.all(page, |row| Ok((row.get("position")?, read_header(row)?.summary(row.get("entrants")?)))).await
    }

    /// Those that are running, and cancelled ones whose rooms have yet to close.
    pub(crate) async fn tournaments_under_way(&self) -> Result<Vec<RoomId>> {
        self.all(sql(UNDER_WAY), |row| row.get(0)).await
    }
}

/// For the transaction that deletes a bot, or an account and so its bots.
pub(super) fn withdraw_everywhere(player: Uuid) -> Statement {
    let theirs = "player IN (SELECT id FROM players WHERE id = $1 OR owner = $1)";
    let at_stage = |stage| format!("(SELECT stage FROM tournaments WHERE id = tournament) = '{stage}'");
    let (open, running) = (at_stage("open"), at_stage("running"));
    sql(format!(
        "UPDATE tournaments SET edits = edits + 1 WHERE id IN (SELECT tournament FROM entrants WHERE {theirs});
         DELETE FROM removals WHERE player = $1;
         DELETE FROM entrants WHERE {theirs} AND {open};
         UPDATE entrants SET withdrawn = 1 WHERE {theirs} AND {running}"
    ))
    .bind(player)
}

/// For the transaction that deletes an account: no one is left to start these. Running ones play on.
pub(super) fn cancel_unstarted(organiser: Uuid, now: UnixMs) -> Statement {
    let cancel = "UPDATE tournaments SET stage = 'cancelled', ended_at = $2, edits = edits + 1
                  WHERE organiser = $1 AND stage = 'open'";
    sql(cancel).bind(organiser).bind(now)
}

async fn read_state(mut db: DbSession<'_>, id: RoomId) -> Result<Option<TournamentState>> {
    let header = sql(format!("{SELECT_HEADERS} WHERE t.id = $1")).bind(id);
    let Some(header) = db.all(header, read_header).await?.pop() else { return Ok(None) };
    // Before the start a bot shows its newest version. In a tournament cancelled before then it has none.
    let entrants = sql("SELECT p.id, p.name, p.kind, p.bot, p.owner, e.withdrawn,
                CASE t.stage WHEN 'open' THEN b.version ELSE e.version END AS version
         FROM entrants e JOIN tournaments t ON t.id = e.tournament JOIN players p ON p.id = e.player
         LEFT JOIN bots b ON b.id = e.player WHERE e.tournament = $1 ORDER BY e.position")
    .bind(id);
    let entrants = db.all(entrants, read_entrant).await?;
    let (rounds, games) = tournament_games::read(&mut db, id).await?;
    let removed = sql("SELECT p.id, p.name, p.kind, p.bot, p.owner FROM removals r JOIN players p ON p.id = r.player
         WHERE r.tournament = $1 ORDER BY p.name");
    let removed = db.all(removed.bind(id), |row| player_at(row, 0)).await?;
    let delays = sql("SELECT delays FROM tournaments WHERE id = $1 AND delays IS NOT NULL").bind(id);
    let delays = db.all(delays, |row| Ok(row.get::<Json<_>>(0)?.0)).await?.pop().unwrap_or_default();
    Ok(Some(TournamentState { header, entrants, rounds, games, removed, delays }))
}

fn read_entrant(row: &Row) -> Result<Entrant> {
    let mut player = player_at(row, 0)?;
    player.version = player.owner.and(row.get("version")?);
    Ok(Entrant { player, withdrawn: row.get("withdrawn")? })
}

fn read_header(row: &Row) -> Result<Header> {
    Ok(Header {
        id: row.get("tournament")?,
        organiser: player_at(row, 0)?,
        rules: row.get::<Json<_>>("rules")?.0,
        stage: row.variant("stage")?,
        edits: row.get("edits")?,
        created_at: row.get("created_at")?,
        started_at: row.get("started_at")?,
        ended_at: row.get("ended_at")?,
    })
}
