//! Reading the SQLite file.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};
use futures::stream::{self, LocalBoxStream};
use futures::{StreamExt, TryStreamExt};
use sqlx::SqliteConnection;

use super::table::{Kind, Table, encode};
use crate::store::sql::Row;

const TABLES: &[&str] = &[
    "players",
    "tokens",
    "live_rooms",
    "journal",
    "chat",
    "records",
    "appearances",
    "totals",
    "ratings",
    "bots",
    "bot_versions",
    "bot_games",
    "bot_turns",
    "tournaments",
    "entrants",
    "removals",
    "tournament_rounds",
    "tournament_games",
    "sanctions",
    "interventions",
    "game_versions",
];

type Rows<'a> = LocalBoxStream<'a, sqlx::Result<Vec<u8>>>;

/// With the columns that they are to have in PostgreSQL.
pub(super) async fn tables(db: &mut SqliteConnection) -> Result<Vec<Table>> {
    let present = sqlx::query_scalar::<_, String>(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name != '_sqlx_migrations'",
    );
    if let Some(unknown) = present.fetch_all(&mut *db).await?.iter().find(|name| !TABLES.contains(&name.as_str())) {
        bail!("it has a table that this release does not know, {unknown:?}, which would be left behind");
    }
    let mut tables = Vec::new();
    for &name in TABLES {
        let declared = sqlx::query_as::<_, (String, String)>("SELECT name, type FROM pragma_table_info($1)").bind(name);
        let mut columns = Vec::from_iter((name == "journal").then(|| ("room".into(), Kind::Text)));
        for (column, kind) in declared.fetch_all(&mut *db).await? {
            let kind = match &*kind {
                "INTEGER" => Kind::Integer,
                "REAL" => Kind::Real,
                "TEXT" => Kind::Text,
                "BLOB" => Kind::Blob,
                _ => bail!("its table {name} has a column that this release does not know, {column:?}"),
            };
            columns.push((column, kind));
        }
        tables.push(Table { name, columns });
    }
    Ok(tables)
}

pub(super) async fn rows<'a>(db: &'a mut SqliteConnection, table: &'a Table) -> sqlx::Result<Rows<'a>> {
    if table.name == "journal" {
        return journal_by_room(db).await;
    }
    Ok(sqlx::query(table.select_all()).fetch(db).map(|row| table.encode(&Row::Sqlite(row?))).boxed_local())
}

/// SQLite has a row for each commit, and PostgreSQL one for each room in it. Finished rooms' lines are left out.
async fn journal_by_room(db: &mut SqliteConnection) -> sqlx::Result<Rows<'_>> {
    let live: HashSet<String> = sqlx::query_scalar("SELECT room FROM live_rooms").fetch(&mut *db).try_collect().await?;
    let mut ids = 1_i64..;
    let split = move |commit: String| {
        let mut by_room = BTreeMap::<&str, String>::new();
        for line in commit.lines() {
            if let Some((room, _)) = line.split_once(' ').filter(|(room, _)| live.contains(*room)) {
                by_room.entry(room).or_default().extend([line, "\n"]);
            }
        }
        let rows = by_room.into_iter().zip(&mut ids);
        let rows = rows.map(|((room, lines), id)| [room.into(), id.to_be_bytes().into(), lines.into_bytes()]);
        stream::iter(Vec::from_iter(rows.map(|values| Ok(encode(&values.map(Some))))))
    };
    Ok(sqlx::query_scalar("SELECT lines FROM journal ORDER BY id").fetch(db).map_ok(split).try_flatten().boxed_local())
}

/// The highest id ever given out, in a table that never reuses them, and otherwise 0.
pub(super) async fn last_id(db: &mut SqliteConnection, table: &Table) -> sqlx::Result<i64> {
    let last = sqlx::query_scalar("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1");
    last.bind(table.name).fetch_one(db).await
}
