//! Opening a file for an operator's command, which never creates one.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::backup::check_for_a_stale_log;
use super::sweep::Sweeper;
use super::{APPLICATION_ID, Sqlite, create_and_lock};
use crate::store::backend::Backend;
use crate::store::migrations::SQLITE;
use crate::store::{Store, StoreError};

/// A busy server leaves only short gaps between its commits.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

impl Store {
    /// Opens a file that a server may be using. Such a store must be asked nothing about live rooms.
    pub(crate) async fn open_existing(path: &Path) -> anyhow::Result<Store> {
        let (connection, format) = connect(path).await?;
        if format == SQLITE.len() {
            let sqlite = Sqlite::start(connection, options(path), Sweeper::idle(), None).await;
            return Ok(Store { backend: Arc::new(Backend::Sqlite(sqlite.with_context(|| cannot_open(path))?)) });
        }
        connection.close().await?;
        // This upgrades the file only if no server has it.
        let other_release = || format!("the database has format {format}, and this release uses {}", SQLITE.len());
        Store::open(path).await.with_context(other_release)
    }
}

/// A connection, and the lock that keeps servers out meanwhile.
pub(in crate::store) async fn connect_alone(path: &Path) -> anyhow::Result<(SqliteConnection, File)> {
    // Closed first, since locking opens the file, and closing that would drop SQLite's own locks.
    connect(path).await?.0.close().await?;
    let (path, lock) = create_and_lock(path).with_context(|| cannot_open(path))?;
    Ok((connect(&path).await?.0, lock))
}

/// A connection, and the number of the file's last migration.
pub(super) async fn connect(path: &Path) -> anyhow::Result<(SqliteConnection, usize)> {
    let connecting = async {
        match path.metadata() {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                bail!("there is no such file; name the server's own with --database or --config")
            }
            other => ensure!(other?.is_file(), "it is not a file"),
        }
        check_for_a_stale_log(path)?;
        // Without the usual settings, on which a damaged file would fail before there is a connection to close. One that
        // is only dropped may not have tidied its files away by the time that the process exits.
        let bare = SqliteConnectOptions::new().filename(options(path).get_filename()).busy_timeout(BUSY_TIMEOUT);
        let mut probe = bare.connect().await.map_err(StoreError::from)?;
        let format = read_format(&mut probe).await;
        probe.close().await.ok();
        let format = format?;
        Ok((options(path).connect().await.map_err(StoreError::from)?, format))
    };
    connecting.await.with_context(|| cannot_open(path))
}

async fn read_format(db: &mut SqliteConnection) -> anyhow::Result<usize> {
    let id = sqlx::query_scalar::<_, i64>("PRAGMA application_id").fetch_one(&mut *db).await;
    ensure!(id.map_err(StoreError::from)? == APPLICATION_ID, "it is not a Boardwire database");
    let format = sqlx::query_scalar::<_, u32>("SELECT max(version) FROM _sqlx_migrations").fetch_one(&mut *db).await;
    Ok(format.map_err(StoreError::from)? as usize)
}

fn options(path: &Path) -> SqliteConnectOptions {
    // In full, or SQLite would take a name that begins with `file:` for a URI.
    super::options(&std::path::absolute(path).unwrap_or(path.into())).busy_timeout(BUSY_TIMEOUT)
}

pub(super) fn cannot_open(path: &Path) -> String {
    format!("cannot open the database {}", path.display())
}
