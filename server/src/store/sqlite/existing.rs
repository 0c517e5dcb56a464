//! Opening a file for an operator's command, which never creates one.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rusqlite::Connection;

use super::backup::check_for_a_stale_log;
use super::sweep::Sweeper;
use super::{APPLICATION_ID, Sqlite, create_and_lock};
use crate::store::backend::Backend;
use crate::store::migrations::SQLITE;
use crate::store::{Result, Store};

/// A busy server leaves only short gaps between its commits.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

impl Store {
    /// Opens a file that a server may be using. Such a store must be asked nothing about live rooms.
    pub(crate) async fn open_existing(path: &Path) -> anyhow::Result<Store> {
        let (db, format) = connect(path)?;
        if format == SQLITE.len() {
            let sqlite = Sqlite::start(db, path.into(), Sweeper::idle(), None).with_context(|| cannot_open(path))?;
            return Ok(Store { backend: Arc::new(Backend::Sqlite(sqlite)) });
        }
        drop(db);
        // This upgrades the file only if no server has it.
        let other_release = || format!("the database has format {format}, and this release uses {}", SQLITE.len());
        Store::open(path).await.with_context(other_release)
    }
}

/// A connection, and the lock that keeps servers out meanwhile.
pub(in crate::store) fn connect_alone(path: &Path) -> anyhow::Result<(Connection, File)> {
    // Closed first, since locking opens the file, and closing that would drop SQLite's own locks.
    drop(connect(path)?);
    let (path, lock) = create_and_lock(path).with_context(|| cannot_open(path))?;
    Ok((connect(&path)?.0, lock))
}

/// A connection, and the number of the file's last migration.
pub(super) fn connect(path: &Path) -> anyhow::Result<(Connection, usize)> {
    let connecting = || {
        match path.metadata() {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                bail!("there is no such file; name the server's own with --database or --config")
            }
            other => ensure!(other?.is_file(), "it is not a file"),
        }
        check_for_a_stale_log(path)?;
        let db = super::connect(path)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        ensure!(number(&db, "PRAGMA application_id")? == APPLICATION_ID, "it is not a Boardwire database");
        let format = number(&db, "SELECT max(version) FROM _sqlx_migrations")?;
        Ok((db, format as usize))
    };
    connecting().with_context(|| cannot_open(path))
}

pub(super) fn number(db: &Connection, query: &str) -> Result<i64> {
    Ok(db.query_one(query, [], |row| row.get(0))?)
}

pub(super) fn cannot_open(path: &Path) -> String {
    format!("cannot open the database {}", path.display())
}
