//! Pages of records. Every page is a few index ranges merged, so its cost does not grow with the table.

use std::cmp::Reverse;

use boardwire_games::{GameId, GameKind};
use uuid::Uuid;

use super::records::{SELECT_RECORDS, read_record};
use super::sql::{Dialect, Statement, sql};
use super::{Result, Store};
use crate::domain::room::Record;

/// A game takes up to two ranges, and SQLite merges at most 500.
const GAMES_PER_QUERY: usize = 100;

#[derive(Clone, Copy, Default)]
pub(crate) struct RecordFilter {
    pub player: Option<Uuid>,
    pub game: Option<GameId>,
    /// Who is asking: their own private games are listed too.
    pub viewer: Option<Uuid>,
    /// A position from an earlier page.
    pub before: Option<i64>,
}

impl Store {
    /// The newest `limit` records, each with its position. Each is summarised as it is read, since its moves may take
    /// a megabyte.
    pub(crate) async fn records<T: Send>(
        &self,
        filter: RecordFilter,
        limit: usize,
        summarise: fn(Record) -> T,
    ) -> Result<Vec<(i64, T)>> {
        let games = match filter.game {
            Some(game) => vec![game],
            None => GameKind::ALL.iter().map(|game| game.game_id()).chain(self.game_files().await?).collect(),
        };
        let mut records = Vec::new();
        for games in games.chunks(GAMES_PER_QUERY) {
            let page = page(self.dialect(), filter, games, limit);
            records.extend(self.all(page, |row| Ok((row.get("record")?, summarise(read_record(row)?)))).await?);
            records.sort_by_key(|&(position, _)| Reverse(position));
            records.truncate(limit);
        }
        Ok(records)
    }
}

pub(super) fn page(dialect: Dialect, filter: RecordFilter, games: &[GameId], limit: usize) -> Statement {
    let ranges = (5..5 + games.len()).flat_map(|number| ranges(dialect, filter, &format!("${number}")));
    let ranges = Vec::from_iter(ranges.map(|range| format!("SELECT * FROM ({range} LIMIT $2) AS newest")));
    let ids = ranges.join(" UNION ALL ");
    sql(format!("{SELECT_RECORDS} WHERE r.id IN ({ids} ORDER BY record DESC LIMIT $2) ORDER BY r.id DESC"))
        .bind(filter.before.unwrap_or(i64::MAX))
        .bind(limit)
        .bind(filter.player)
        .bind(filter.viewer)
        .bind_all(games)
}

/// The index ranges that hold one game's records, newest first.
fn ranges(dialect: Dialect, filter: RecordFilter, game: &str) -> Vec<String> {
    let appearances = |which: &str| {
        format!("SELECT record FROM appearances {which} AND game = {game} AND record < $1 ORDER BY record DESC")
    };
    let public = match (filter.player, dialect) {
        (Some(_), _) => appearances("WHERE public = 1 AND player = $3"),
        (None, Dialect::Sqlite) => {
            format!("SELECT id AS record FROM records WHERE public = 1 AND game = {game} AND id < $1 ORDER BY id DESC")
        }
        // An order that only `public_records` has. Otherwise PostgreSQL may walk all records in search of a rare game.
        (None, Dialect::Postgres) => format!(
            "SELECT id AS record FROM records WHERE public = 1 AND game >= {game} AND (game, id) < ({game}, $1)
             ORDER BY game DESC, id DESC"
        ),
    };
    let private = filter.viewer.map(|viewer| {
        if filter.player.is_some_and(|player| player != viewer) {
            let index = dialect.pick("INDEXED BY private_meetings", "");
            appearances(&format!("{index} WHERE opponent = $3 AND public = 0 AND player = $4"))
        } else {
            appearances("WHERE public = 0 AND player = $4")
        }
    });
    [public].into_iter().chain(private).collect()
}
