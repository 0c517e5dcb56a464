//! A copy of the file as it was at one moment, made without holding up the server.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::Connection;

use super::existing::{connect, number};
use super::{blocking, private_file};
use crate::store::StoreError;

/// What SQLite and the server keep beside a database.
const COMPANIONS: [&str; 4] = ["-wal", "-shm", "-journal", ".lock"];
/// A byte of SQLite's header, and its value in a backup that no server has opened yet.
const WRITE_VERSION_AT: usize = 18;
const WITHOUT_A_LOG: u8 = 1;

pub(crate) struct BackupSummary {
    pub bytes: u64,
    pub accounts: i64,
    pub records: i64,
    pub live_rooms: i64,
}

/// The target appears whole or not at all.
pub(crate) async fn back_up(database: &Path, target: &Path, overwrite: bool) -> Result<BackupSummary> {
    let (source, _) = connect(database)?;
    let backup = write(source, &database.canonicalize()?, target, overwrite).await;
    backup.with_context(|| format!("cannot back up to {}", target.display()))
}

async fn write(source: Connection, database: &Path, target: &Path, overwrite: bool) -> Result<BackupSummary> {
    let target = check_target(database, target, overwrite)?;
    let folder = target.parent().context("it has no folder")?;
    // A folder, since SQLite makes a journal beside the copy.
    let staging = tempfile::Builder::new().prefix(".boardwire-backup-").tempdir_in(folder)?;
    let draft = tempfile::TempPath::try_from_path(staging.path().join("copy"))?;
    let file = private_file().open(&draft)?;
    let name = draft.to_str().context("SQLite needs a path in UTF-8")?.to_owned();
    let copy = move || {
        source.execute("VACUUM INTO $1", [&name]).map_err(StoreError::from)?;
        verify(name.as_ref())
    };
    let (accounts, records, live_rooms) = blocking(copy).await?;
    file.sync_all()?;
    if overwrite { draft.persist(&target) } else { draft.persist_noclobber(&target) }.map_err(|it| it.error)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(BackupSummary { bytes: file.metadata()?.len(), accounts, records, live_rooms })
}

/// Returns the target with its links followed.
fn check_target(database: &Path, typed: &Path, overwrite: bool) -> Result<PathBuf> {
    let ends_like_a_folder = typed.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!typed.is_dir() && !ends_like_a_folder, "it is a folder; name a file in it");
    let typed = std::path::absolute(typed)?;
    let (Some(folder), Some(name)) = (typed.parent(), typed.file_name()) else { bail!("it is not a file's name") };
    let folder = folder.canonicalize().with_context(|| format!("cannot open the folder {}", folder.display()))?;
    let target = typed.canonicalize().unwrap_or(folder.join(name));
    ensure!(
        target != database && COMPANIONS.iter().all(|suffix| target != with_suffix(database, suffix)),
        "it is the database itself, or one of its files"
    );
    if let Ok(existing) = fs::symlink_metadata(&target) {
        ensure!(existing.is_file(), "it is not an ordinary file");
        ensure!(overwrite, "it exists; pass --force to replace it");
    }
    // SQLite would apply that log to the copy.
    let log = with_suffix(&target, "-wal");
    ensure!(!log.exists(), "{} shows that a database of that name is in use, or was not closed", log.display());
    Ok(target)
}

/// Refuses a backup that was copied over a crashed database, whose log SQLite would apply to it.
///
/// Call it before SQLite opens the file, since closing another descriptor would drop SQLite's locks.
pub(super) fn check_for_a_stale_log(database: &Path) -> Result<()> {
    let log = with_suffix(&database.canonicalize()?, "-wal");
    let mut header = [0; WRITE_VERSION_AT + 1];
    if log.metadata().is_ok_and(|log| log.len() > 0) && File::open(database)?.read_exact(&mut header).is_ok() {
        ensure!(
            header[WRITE_VERSION_AT] != WITHOUT_A_LOG,
            "{} belongs to the database that this backup replaced; move it and the -shm file away",
            log.display()
        );
    }
    Ok(())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Counts the accounts, records and live rooms of a sound copy.
fn verify(copy: &Path) -> Result<(i64, i64, i64)> {
    let (db, _) = connect(copy)?;
    let verdict: String = db.query_one("PRAGMA integrity_check(1)", [], |row| row.get(0)).map_err(StoreError::from)?;
    ensure!(verdict == "ok", "the copy is damaged, and so the database may be: {verdict}");
    let count = |rows: &str| number(&db, &format!("SELECT count(*) FROM {rows}"));
    Ok((count("players WHERE kind = 'account'")?, count("records")?, count("live_rooms")?))
}
