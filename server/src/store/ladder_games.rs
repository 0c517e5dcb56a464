//! The ladders' results: totals, and the latest games. The JSON of `Start` and `Ending` is stored, so they may only gain.

use boardwire_games::{GameKind, Layout, Outcome, Seed, Turn};
use boardwire_protocol::api::BotLog;
use serde::{Deserialize, Serialize};

use super::error::corrupt;
use super::locks::Locks;
use super::sql::{Dialect, Json, Row, Statement, placeholders, sql};
use super::{Result, Store, move_text};
use crate::domain::ladder::{EntryId, Matchup, Matchups, PairResult};
use crate::domain::room::Cause;
use crate::support::time::UnixMs;

/// For each entry. Its wins are kept as its opponents' losses.
const LOSSES_KEPT: i64 = 12;
const DRAWS_KEPT: i64 = 4;

/// What the two games of a pair share.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Start {
    pub layout: Layout,
    pub seed: Seed,
    pub opening_turns: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ending {
    pub outcome: Outcome,
    pub turns: u32,
    pub forfeit: Option<Cause>,
}

pub(crate) struct GameSummary {
    /// By seat.
    pub entries: [EntryId; 2],
    pub ending: Ending,
    pub ended_at: UnixMs,
}

pub(crate) struct KeptGame {
    pub summary: GameSummary,
    pub start: Start,
    pub history: Vec<Turn>,
    pub logs: Vec<BotLog>,
}

/// Binds the game as `$1` and the version of its rules as `$2`.
fn about(game: GameKind, statement: Statement) -> Statement {
    statement.bind(game.game_id()).bind(game.version().unwrap_or_default())
}

impl Store {
    /// Stores both games and counts them, or does neither, as when one of the entries has been removed meanwhile.
    /// `sides` has the lower id first.
    pub(crate) async fn record_ladder_pair(
        &self,
        game: GameKind,
        sides: [EntryId; 2],
        result: PairResult,
        games: Vec<KeptGame>,
    ) -> Result<()> {
        let of_pair = move |text: &'static str| about(game, sql(text)).bind_all(&sides);
        let mut writes = Vec::from_iter(games.into_iter().map(|kept| keep_game(self.dialect(), game, kept)));
        writes.push(of_pair("UPDATE ladder_entries SET problem = NULL WHERE id IN ($3, $4) AND problem IS NOT NULL"));
        self.transact(Locks::none().and_ladders(), move |mut db| {
            Box::pin(async move {
                let present = db.rows(of_pair("SELECT id FROM ladder_entries WHERE id IN ($3, $4)")).await?;
                if present.len() < sides.iter().filter(|&&id| id > 0).count() {
                    return Ok(());
                }
                let stored = of_pair(
                    "SELECT totals FROM ladder_matchups WHERE game = $1 AND rules = $2 AND entry0 = $3 AND entry1 = $4",
                );
                // Totals that do not parse begin again, since an error here would fail other writes of the commit.
                let stored = db.rows(stored).await?.pop().and_then(|row| row.get::<Json<Matchup>>(0).ok());
                let mut totals = stored.map(|totals| totals.0).unwrap_or_default();
                totals.add(result);
                let count = of_pair(
                    "INSERT INTO ladder_matchups (game, rules, entry0, entry1, totals) VALUES ($1, $2, $3, $4, $5)
                     ON CONFLICT (game, rules, entry0, entry1) DO UPDATE SET totals = excluded.totals",
                );
                writes.push(count.bind(Json(totals)));
                db.execute_all(writes).await
            })
        })
        .await
    }

    /// Removes what was played under other versions of this game's file.
    pub(crate) async fn drop_outdated_ladder_results(&self, game: GameKind) -> Result<()> {
        let outdated = sql("DELETE FROM ladder_games WHERE game = $1 AND rules != $2;
             DELETE FROM ladder_matchups WHERE game = $1 AND rules != $2");
        self.write(Locks::none().and_ladders(), [about(game, outdated)]).await
    }

    /// It changes with each pair that is recorded.
    pub(crate) async fn last_ladder_game(&self, game: GameKind) -> Result<Option<i64>> {
        let last = sql("SELECT id FROM ladder_games WHERE game = $1 ORDER BY id DESC LIMIT 1");
        self.first(last.bind(game.game_id()), |row| row.get(0)).await
    }

    /// Returns a function that parses them, which takes too long for the runtime's threads on a large ladder.
    pub(crate) async fn ladder_matchups(&self, game: GameKind) -> Result<impl FnOnce() -> Matchups + use<>> {
        let all = sql("SELECT entry0, entry1, totals FROM ladder_matchups WHERE game = $1 AND rules = $2");
        let rows = self.snapshot(move |mut db| Box::pin(async move { db.rows(about(game, all)).await })).await?;
        let read = |row: &Row| Some(([row.get(0).ok()?, row.get(1).ok()?], row.get::<Json<Matchup>>(2).ok()?.0));
        Ok(move || rows.iter().filter_map(read).collect())
    }

    /// The kept games of any of these entries, of which there is at least one. Newest first.
    pub(crate) async fn ladder_games(&self, game: GameKind, entries: &[EntryId]) -> Result<Vec<(i64, GameSummary)>> {
        let ids = placeholders(3, entries.len());
        let games = sql(format!(
            "SELECT id, entry0, entry1, ending, ended_at FROM ladder_games
             WHERE (entry0 IN ({ids}) OR entry1 IN ({ids})) AND game = $1 AND rules = $2 ORDER BY id DESC"
        ));
        self.all(about(game, games).bind_all(entries), |row| Ok((row.get("id")?, read_summary(row)?))).await
    }

    pub(crate) async fn ladder_game(&self, game: GameKind, id: i64) -> Result<Option<KeptGame>> {
        let found = sql("SELECT * FROM ladder_games WHERE game = $1 AND rules = $2 AND id = $3");
        self.first(about(game, found).bind(id), |row| {
            Ok(KeptGame {
                summary: read_summary(row)?,
                start: row.get::<Json<_>>("start")?.0,
                history: move_text::decode(&row.get::<String>("moves")?).map_err(corrupt)?,
                logs: row.get::<Json<_>>("logs")?.0,
            })
        })
        .await
    }
}

fn keep_game(dialect: Dialect, game: GameKind, KeptGame { summary, start, history, logs }: KeptGame) -> Statement {
    let (GameSummary { entries, ending, ended_at }, all) = (summary, dialect.unlimited());
    let winner = ending.outcome.winner;
    let kept_for = winner.map_or(entries[0].max(entries[1]), |winner| entries[winner.other()]);
    let keep = sql(format!(
        "INSERT INTO ladder_games (game, rules, entry0, entry1, kept_for, drawn, ended_at, ending, start, moves, logs)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11);
         DELETE FROM ladder_games WHERE id IN (
             SELECT id FROM ladder_games WHERE kept_for = $5 AND game = $1 AND drawn = $6
             ORDER BY id DESC LIMIT {all} OFFSET $12)"
    ));
    let keep = about(game, keep).bind_all(&entries).bind(kept_for).bind(winner.is_none()).bind(ended_at);
    let keep = keep.bind(Json(ending)).bind(Json(start)).bind(move_text::encode(&history)).bind(Json(logs));
    keep.bind(if winner.is_some() { LOSSES_KEPT } else { DRAWS_KEPT })
}

fn read_summary(row: &Row) -> Result<GameSummary> {
    let entries = [row.get("entry0")?, row.get("entry1")?];
    Ok(GameSummary { entries, ending: row.get::<Json<_>>("ending")?.0, ended_at: row.get("ended_at")? })
}
