//! One SQLite file: locking it, creating or migrating it, and refusing one that this release must not touch.

mod backup;
mod existing;
mod readers;
mod sweep;
mod writer;

use std::fs::{File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use boardwire_protocol::RoomId;
use rusqlite::{Connection, OpenFlags};

pub(crate) use backup::back_up;
pub(super) use existing::connect_alone;

use super::backend::Backend;
use super::lines::{Logs, read_into};
use super::migrations::migrate_sqlite;
use super::{Result, Store, StoreError};
use crate::domain::room::Fact;
use readers::Readers;
use sweep::{LiveRooms, Sweeper, sweep};
use writer::Writer;

/// Set by the first migration.
const APPLICATION_ID: i64 = 0x4264_5772;

const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
const CACHED_STATEMENTS: usize = 128;

pub(super) struct Sqlite {
    pub writer: Writer,
    pub readers: Readers,
    pub live_rooms: LiveRooms,
    /// Held for as long as a server has the store open, to keep a second one out.
    _lock: Option<File>,
}

impl Store {
    pub(crate) async fn open(path: &Path) -> anyhow::Result<Store> {
        let file = path.to_owned();
        let sqlite = blocking(move || Sqlite::open(&file)).await.with_context(|| existing::cannot_open(path))?;
        Ok(Store { backend: Arc::new(Backend::Sqlite(sqlite)) })
    }
}

impl Sqlite {
    fn open(path: &Path) -> anyhow::Result<Sqlite> {
        let (path, lock) = create_and_lock(path)?;
        backup::check_for_a_stale_log(&path)?;
        let mut db = connect(&path)?;
        if belongs_to_another_program(&db)? {
            bail!("it is an SQLite file of some other program");
        }
        db.pragma_update(None, "journal_mode", "WAL").map_err(StoreError::from)?;
        migrate_sqlite(&mut db)?;
        let live_rooms = LiveRooms::load(&db)?;
        Sqlite::start(db, path, Sweeper::new(live_rooms), Some(lock))
    }

    fn start(db: Connection, path: PathBuf, sweeper: Sweeper, lock: Option<File>) -> anyhow::Result<Sqlite> {
        let (readers, live_rooms) = (Readers::open(path)?, sweeper.live_rooms.clone());
        Ok(Sqlite { writer: Writer::spawn(db, sweeper)?, readers, live_rooms, _lock: lock })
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
            next = self.writer.run(move |db| sweep(db, after, 0, &live_rooms)).await?;
        }
        Ok(())
    }

    /// Of all live rooms, or of `only` that one.
    pub(super) async fn logs(&self, only: Option<RoomId>) -> Result<Logs> {
        let live_rooms = self.live_rooms.clone();
        let read = move |db: &mut Connection| {
            let (mut logs, mut journal) = (Logs::new(), db.prepare("SELECT lines FROM journal ORDER BY id")?);
            for lines in journal.query_map([], |row| row.get::<_, String>(0))? {
                read_into(&mut logs, &lines?, |room| only.is_none_or(|only| only == room) && live_rooms.contains(room));
            }
            Ok(logs)
        };
        self.readers.run(read).await
    }
}

/// Never creates the file.
fn connect(path: &Path) -> Result<Connection> {
    // In full, or SQLite would take a name that begins with `file:` for a URI.
    let path = std::path::absolute(path).unwrap_or(path.into());
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    // FULL syncs the log on every commit. NORMAL would lose the last ones in a power cut.
    // FAST wipes deleted rows from the pages that are being written anyway.
    for (name, value) in
        [("foreign_keys", "ON"), ("synchronous", "FULL"), ("fullfsync", "ON"), ("secure_delete", "FAST")]
    {
        db.pragma_update(None, name, value)?;
    }
    Ok(db)
}

/// Every call to SQLite blocks its thread, so a running server makes none on the runtime's own.
async fn blocking<T: Send + 'static, E: From<StoreError> + Send + 'static>(
    work: impl FnOnce() -> std::result::Result<T, E> + Send + 'static,
) -> std::result::Result<T, E> {
    tokio::task::spawn_blocking(work).await.map_err(|error| StoreError::other(&error.to_string()))?
}

fn private_file() -> OpenOptions {
    let mut private = OpenOptions::new();
    private.write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
    private
}

/// The lock is on a file of its own, because on some systems locking the database would lock SQLite out too.
fn create_and_lock(path: &Path) -> anyhow::Result<(PathBuf, File)> {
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

fn belongs_to_another_program(db: &Connection) -> Result<bool> {
    let query =
        "SELECT application_id != $1 AND EXISTS (SELECT 1 FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations')
                 FROM pragma_application_id";
    Ok(db.query_one(query, [APPLICATION_ID], |row| row.get(0))?)
}
