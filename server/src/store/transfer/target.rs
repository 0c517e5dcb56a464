//! Checking and readying the PostgreSQL database, inside the transaction that fills it.

use anyhow::{Result, ensure};
use futures::TryStreamExt;
use sqlx::{AssertSqlSafe, Executor, PgConnection};

use super::table::{Digest, Table};
use crate::store::sql::Row;

/// Locks the tables for this transaction, and fails unless they are empty.
pub(super) async fn claim(db: &mut PgConnection, tables: &[Table]) -> Result<()> {
    let names = Vec::from_iter(tables.iter().map(|table| table.name)).join(", ");
    db.execute("SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = '10s'; SET LOCAL synchronous_commit = on")
        .await?;
    // Looked at before locking too, so that a wrong URL does not stall a service that is in use.
    ensure_empty(db, tables).await?;
    db.execute(AssertSqlSafe(format!("LOCK TABLE {names}"))).await?;
    ensure_empty(db, tables).await?;
    db.execute("DELETE FROM players").await?;
    Ok(())
}

async fn ensure_empty(db: &mut PgConnection, tables: &[Table]) -> Result<()> {
    for &Table { name, .. } in tables {
        let filter = if name == "players" { "WHERE kind != 'built_in'" } else { "" };
        let any = sqlx::query_scalar::<_, bool>(AssertSqlSafe(format!("SELECT EXISTS (SELECT FROM {name} {filter})")));
        ensure!(
            !any.fetch_one(&mut *db).await?,
            "the PostgreSQL database already has data, in its table {name}; copy into a new one"
        );
    }
    let is_served = sqlx::query_scalar::<_, bool>("SELECT EXISTS (SELECT FROM nodes WHERE expires_at > now())");
    ensure!(!is_served.fetch_one(db).await?, "a server is using the PostgreSQL database; stop it first");
    Ok(())
}

pub(super) async fn digest(db: &mut PgConnection, table: &Table) -> Result<Digest> {
    let (mut digest, mut rows) = (Digest::default(), sqlx::query(table.select_all()).fetch(db));
    while let Some(row) = rows.try_next().await? {
        digest.add(&table.encode(&Row::Postgres(row))?);
    }
    Ok(digest)
}

/// Makes new ids follow `last_id` and those in the table, and tells the planner what is there.
pub(super) async fn finish(db: &mut PgConnection, table: &Table, last_id: i64) -> sqlx::Result<()> {
    let name = table.name;
    let identity = "SELECT attname::text FROM pg_attribute WHERE attrelid = $1::regclass AND attidentity != ''";
    if let Some(column) = sqlx::query_scalar::<_, String>(identity).bind(name).fetch_optional(&mut *db).await? {
        let next = sqlx::query_scalar(AssertSqlSafe(format!("SELECT greatest(max({column}), $1) + 1 FROM {name}")));
        let next: i64 = next.bind(last_id).fetch_one(&mut *db).await?;
        // Unlike `setval`, this is undone if the transaction fails.
        db.execute(AssertSqlSafe(format!("ALTER TABLE {name} ALTER {column} RESTART WITH {next}"))).await?;
    }
    db.execute(AssertSqlSafe(format!("ANALYZE {name}"))).await.map(drop)
}
