//! Reading the SQLite file.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};
use rusqlite::{Connection, Statement};

use super::table::{Kind, Table, encode};
use crate::store::sql::read_rows;

const TABLES: &[&str] = &[
    "players",
    "tokens",
    "live_rooms",
    "room_keys",
    "invitations",
    "journal",
    "chat",
    "chat_log",
    "reports",
    "blocks",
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
    "ladder_entries",
    "ladder_matchups",
    "ladder_games",
];

type Rows<'a> = Box<dyn Iterator<Item = Result<Vec<u8>>> + 'a>;

/// With the columns that they are to have in PostgreSQL.
pub(super) fn tables(db: &Connection) -> Result<Vec<Table>> {
    let present = texts(
        db,
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name != '_sqlx_migrations'",
    )?;
    if let Some(unknown) = present.iter().find(|name| !TABLES.contains(&name.as_str())) {
        bail!("it has a table that this release does not know, {unknown:?}, which would be left behind");
    }
    let mut tables = Vec::new();
    for &name in TABLES {
        let mut declared = db.prepare("SELECT name, type FROM pragma_table_info($1)")?;
        let mut columns = Vec::from_iter((name == "journal").then(|| ("room".into(), Kind::Text)));
        for column in declared.query_map([name], |row| row.try_into())? {
            let (column, kind): (String, String) = column?;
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

fn texts(db: &Connection, query: &str) -> rusqlite::Result<HashSet<String>> {
    db.prepare(query)?.query_map([], |row| row.get(0))?.collect()
}

/// A query for a table's rows, and for the journal the rooms whose lines are wanted.
pub(super) struct Query<'a>(Statement<'a>, Option<HashSet<String>>);

pub(super) fn query<'a>(db: &'a Connection, table: &Table) -> rusqlite::Result<Query<'a>> {
    Ok(match table.name {
        "journal" => {
            Query(db.prepare("SELECT lines FROM journal ORDER BY id")?, Some(texts(db, "SELECT room FROM live_rooms")?))
        }
        _ => Query(db.prepare(&table.select_all().0)?, None),
    })
}

pub(super) fn rows<'a>(Query(statement, live): &'a mut Query, table: &'a Table) -> Rows<'a> {
    match live {
        Some(live) => journal_by_room(statement, live),
        None => Box::new(read_rows(statement).map(|row| Ok(table.encode(&row?)?))),
    }
}

/// SQLite has a row for each commit, and PostgreSQL one for each room in it. Finished rooms' lines are left out.
fn journal_by_room<'a>(commits: &'a mut Statement, live: &'a HashSet<String>) -> Rows<'a> {
    let mut ids = 1_i64..;
    let mut split = move |commit: String| {
        let mut by_room = BTreeMap::<&str, String>::new();
        for line in commit.lines() {
            if let Some((room, _)) = line.split_once(' ').filter(|(room, _)| live.contains(*room)) {
                by_room.entry(room).or_default().extend([line, "\n"]);
            }
        }
        let rows = by_room.into_iter().zip(&mut ids);
        let rows = rows.map(|((room, lines), id)| [room.into(), id.to_be_bytes().into(), lines.into_bytes()]);
        Vec::from_iter(rows.map(|values| Ok(encode(&values.map(Some)))))
    };
    let commits = commits.raw_query().mapped(|row| row.get(0));
    Box::new(commits.flat_map(move |commit| commit.map_or_else(|error| vec![Err(error.into())], &mut split)))
}

/// The highest id ever given out, in a table that never reuses them, and otherwise 0.
pub(super) fn last_id(db: &Connection, table: &Table) -> rusqlite::Result<i64> {
    db.query_one("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1", [table.name], |row| row.get(0))
}
