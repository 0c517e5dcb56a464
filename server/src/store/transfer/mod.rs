//! Copying an SQLite database into PostgreSQL, in one transaction that commits only if all of it reads back the same.

mod source;
mod table;
mod target;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sqlx::{Connection, Executor, PgConnection};

use super::migrations::migrate_sqlite;
use super::sqlite::connect_alone;
use super::{Store, StoreError};
use table::{Digest, Table};

const SENT_AT_ONCE: usize = 256 * 1024;
/// Of PostgreSQL's binary `COPY`: a signature, no flags and no extension, and at the end a row of -1 columns.
const COPY_HEADER: &[u8] = b"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0";
const COPY_TRAILER: &[u8] = b"\xff\xff";

/// Returns each table's name and how many rows it now has. Errors never show the URL, which may hold a password.
pub(crate) async fn transfer(file: &Path, url: &str) -> Result<Vec<(&'static str, u64)>> {
    let (mut source, _lock) = connect_alone(file)?;
    let copied = async {
        // An older file is brought up to date in a transaction that never commits.
        source.execute_batch("BEGIN")?;
        let tables = migrate_sqlite(&mut source).and_then(|()| source::tables(&source));
        let tables = tables.with_context(|| format!("cannot copy the database {}", file.display()))?;
        let store = Store::connect(url).await?;
        let mut target = store.postgres().open_session().await?;
        // The store allows a statement only seconds.
        target.execute("RESET ALL").await?;
        let copied = copy_all(&source, &mut target, &tables).await;
        target.close().await;
        copied
    };
    let copied = copied.await.map_err(in_plain_words);
    // Before the lock is given up.
    drop(source);
    copied
}

/// sqlx's errors repeat their causes.
fn in_plain_words(error: anyhow::Error) -> anyhow::Error {
    let context = error.chain().take_while(|cause| !cause.is::<sqlx::Error>()).map(ToString::to_string);
    let context: Vec<_> = context.collect();
    match error.downcast::<sqlx::Error>() {
        Ok(cause) => context.into_iter().rfold(StoreError::from(cause).into(), anyhow::Error::context),
        Err(other) => other,
    }
}

async fn copy_all(
    source: &rusqlite::Connection,
    target: &mut PgConnection,
    tables: &[Table],
) -> Result<Vec<(&'static str, u64)>> {
    let (mut target, mut counts) = (target.begin().await?, Vec::new());
    target::claim(&mut target, tables).await?;
    let mut digests = Vec::new();
    for table in tables {
        let digest = copy(source, &mut target, table).await;
        digests.push(digest.with_context(|| format!("nothing was copied, because of the table {}", table.name))?);
    }
    for (table, sent) in tables.iter().zip(digests) {
        let stored = target::digest(&mut target, table).await?;
        ensure!(stored == sent, "nothing was copied, because the table {} did not read back the same", table.name);
        target::finish(&mut target, table, source::last_id(source, table)?).await?;
        counts.push((table.name, stored.rows));
    }
    target.commit().await.context("the copy may or may not have committed; run this again to find out")?;
    Ok(counts)
}

async fn copy(source: &rusqlite::Connection, target: &mut PgConnection, table: &Table) -> Result<Digest> {
    let mut query = source::query(source, table)?;
    let start = format!("COPY {} ({}) FROM STDIN (FORMAT binary)", table.name, table.column_list());
    let mut pipe = target.copy_in_raw(&start).await?;
    let (mut digest, mut unsent) = (Digest::default(), COPY_HEADER.to_vec());
    for row in source::rows(&mut query, table) {
        let row = row?;
        digest.add(&row);
        unsent.extend(row);
        if unsent.len() >= SENT_AT_ONCE {
            pipe.send(std::mem::take(&mut unsent)).await?;
        }
    }
    unsent.extend(COPY_TRAILER);
    pipe.send(unsent).await?;
    pipe.finish().await?;
    Ok(digest)
}
