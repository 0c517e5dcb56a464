//! Opening the file: locking it, creating or migrating it, and refusing one that this release must not touch.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{ConnectOptions, Connection, SqlSafeStr, SqliteConnection};

use super::sweep::LiveRooms;
use super::writer::Writer;
use super::{Store, StoreError};

/// In order; a migration's number is its place here, from 1.
const MIGRATIONS: &[(&str, &str)] = &[
    ("initial", include_str!("../../migrations/0001_initial.sql")),
    ("bots and tournaments", include_str!("../../migrations/0002_bots_and_tournaments.sql")),
];

/// Set by the first migration.
const APPLICATION_ID: i64 = 0x4264_5772;

const READERS: u32 = 4;
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

impl Store {
    pub(crate) async fn open(path: &Path) -> anyhow::Result<Store> {
        Store::open_file(path).await.with_context(|| format!("cannot open the database {}", path.display()))
    }

    async fn open_file(path: &Path) -> anyhow::Result<Store> {
        let (path, lock) = create_and_lock(path)?;
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(BUSY_TIMEOUT).disable_statement_logging();

        let mut connection = options.connect().await.map_err(StoreError::from)?;
        if belongs_to_another_program(&mut connection).await.map_err(StoreError::from)? {
            bail!("it is an SQLite file of some other program");
        }
        // FULL syncs the log on every commit. The default for WAL would lose the last ones in a power cut.
        sqlx::raw_sql("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            .execute(&mut connection)
            .await
            .map_err(StoreError::from)?;
        migrate(&mut connection).await?;

        // Readers stay open, because opening one can fail just when the disk is full or descriptors have run out.
        let pool = SqlitePoolOptions::new().min_connections(1).max_connections(READERS).test_before_acquire(false);
        let pool = pool.idle_timeout(None).max_lifetime(None).acquire_timeout(Duration::from_secs(10));
        let readers = pool.connect_with(options.pragma("query_only", "ON")).await.map_err(StoreError::from)?;
        let live_rooms = LiveRooms::load(&mut connection).await.map_err(StoreError::from)?;
        Ok(Store { writer: Writer::spawn(connection, live_rooms.clone()), readers, live_rooms, _lock: lock })
    }

    /// Finishes the writes that were asked for, and folds SQLite's log into the file.
    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// The lock is on a file of its own, because on some systems locking the database would lock SQLite out too.
fn create_and_lock(path: &Path) -> anyhow::Result<(std::path::PathBuf, File)> {
    let mut private = OpenOptions::new();
    private.write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);

    private.open(path)?;
    let path = path.canonicalize()?;
    let lock = private.open(path.with_added_extension("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok((path, lock)),
        Err(TryLockError::WouldBlock) => {
            bail!("another server is already using it; stop that one, or pass another --database")
        }
        Err(TryLockError::Error(error)) => Err(error).context("cannot lock it"),
    }
}

async fn belongs_to_another_program(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar(
        "SELECT application_id != $1 AND EXISTS (SELECT 1 FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations')
         FROM pragma_application_id",
    )
    .bind(APPLICATION_ID)
    .fetch_one(connection)
    .await
}

async fn migrate(connection: &mut SqliteConnection) -> anyhow::Result<()> {
    let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    match Migrator::with_migrations(migrations.collect()).run(&mut *connection).await {
        Err(MigrateError::VersionMissing(version)) => bail!(
            "it was written by a newer release of Boardwire (format {version}; this one reads up to {}); upgrade the server",
            MIGRATIONS.len()
        ),
        other => other?,
    }
    Ok(connection.clear_cached_statements().await?)
}
