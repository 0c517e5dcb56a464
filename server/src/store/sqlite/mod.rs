//! One SQLite file: locking it, creating or migrating it, and refusing one that this release must not touch.

mod backup;
mod existing;
mod sweep;
mod writer;

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use boardwire_protocol::RoomId;
use futures::TryStreamExt;
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{ConnectOptions, Connection, SqliteConnection, SqlitePool};

pub(crate) use backup::back_up;
pub(super) use existing::connect_alone;

use super::backend::Backend;
use super::lines::{Logs, read_into};
use super::migrations::{SQLITE, migrate};
use super::{Result, Store, StoreError};
use crate::domain::room::Fact;
use sweep::{LiveRooms, Sweeper, sweep};
use writer::Writer;

/// Set by the first migration.
const APPLICATION_ID: i64 = 0x4264_5772;

const READERS: u32 = 4;
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Sqlite {
    pub writer: Writer,
    pub readers: SqlitePool,
    pub live_rooms: LiveRooms,
    /// Held for as long as a server has the store open, to keep a second one out.
    _lock: Option<File>,
}

impl Store {
    pub(crate) async fn open(path: &Path) -> anyhow::Result<Store> {
        let sqlite = Sqlite::open(path).await.with_context(|| existing::cannot_open(path))?;
        Ok(Store { backend: Arc::new(Backend::Sqlite(sqlite)) })
    }
}

impl Sqlite {
    async fn open(path: &Path) -> anyhow::Result<Sqlite> {
        let (path, lock) = create_and_lock(path)?;
        backup::check_for_a_stale_log(&path)?;
        let options = options(&path);

        let mut connection = options.connect().await.map_err(StoreError::from)?;
        if belongs_to_another_program(&mut connection).await.map_err(StoreError::from)? {
            bail!("it is an SQLite file of some other program");
        }
        sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut connection).await.map_err(StoreError::from)?;
        migrate(&mut connection, SQLITE).await?;
        connection.clear_cached_statements().await?;
        let live_rooms = LiveRooms::load(&mut connection).await.map_err(StoreError::from)?;
        Ok(Sqlite::start(connection, options, Sweeper::new(live_rooms), Some(lock)).await?)
    }

    async fn start(
        connection: SqliteConnection,
        options: SqliteConnectOptions,
        sweeper: Sweeper,
        lock: Option<File>,
    ) -> Result<Sqlite> {
        // Readers stay open, because opening one can fail just when the disk is full or descriptors have run out.
        let pool = SqlitePoolOptions::new().min_connections(1).max_connections(READERS).test_before_acquire(false);
        let pool = pool.idle_timeout(None).max_lifetime(None).acquire_timeout(Duration::from_secs(10));
        let readers = pool.connect_with(options.pragma("query_only", "ON")).await?;
        let live_rooms = sweeper.live_rooms.clone();
        Ok(Sqlite { writer: Writer::spawn(connection, sweeper), readers, live_rooms, _lock: lock })
    }

    /// Finishes the writes that were asked for, and folds SQLite's log into the file.
    pub(super) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// After a failure this tries a write, since on a quiet server nothing else would.
    pub(super) async fn is_writable(&self) -> bool {
        // The room is not live, so the sweep removes the fact.
        !self.writer.health.is_failing()
            || self.writer.append(RoomId::from_bits(0), vec![Fact::Recovered]).await.is_ok()
    }

    /// Sweeps the whole journal now, without holding up moves.
    pub(super) async fn sweep_journal(&self) -> Result<()> {
        let mut next = Some(0);
        while let Some(after) = next {
            let live_rooms = self.live_rooms.clone();
            next = self.writer.run(move |db| Box::pin(async move { sweep(db, after, 0, &live_rooms).await })).await?;
        }
        Ok(())
    }

    /// Of all live rooms, or of `only` that one.
    pub(super) async fn logs(&self, only: Option<RoomId>) -> Result<Logs> {
        let mut logs = Logs::new();
        let mut rows = sqlx::query_scalar::<_, String>("SELECT lines FROM journal ORDER BY id").fetch(&self.readers);
        while let Some(lines) = rows.try_next().await? {
            read_into(&mut logs, &lines, |room| only.is_none_or(|only| only == room) && self.live_rooms.contains(room));
        }
        Ok(logs)
    }
}

fn options(path: &Path) -> SqliteConnectOptions {
    let options = SqliteConnectOptions::new().filename(path).busy_timeout(BUSY_TIMEOUT).disable_statement_logging();
    // FULL syncs the log on every commit. The default for WAL would lose the last ones in a power cut.
    // FAST wipes deleted rows from the pages that are being written anyway.
    options.pragma("synchronous", "FULL").pragma("fullfsync", "ON").pragma("secure_delete", "FAST")
}

fn private_file() -> OpenOptions {
    let mut private = OpenOptions::new();
    private.write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
    private
}

/// The lock is on a file of its own, because on some systems locking the database would lock SQLite out too.
fn create_and_lock(path: &Path) -> anyhow::Result<(std::path::PathBuf, File)> {
    private_file().open(path)?;
    let path = path.canonicalize()?;
    let lock = private_file().open(path.with_added_extension("lock"))?;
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
