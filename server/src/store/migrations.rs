//! Bringing a schema up to date.

use anyhow::{Context, Result, anyhow, bail, ensure};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{PgConnection, SqlSafeStr};

use super::StoreError;

/// Names and SQL. Migrations are numbered from 1, in this order.
type Migrations = &'static [(&'static str, &'static str)];

pub(super) const SQLITE: Migrations = &[
    ("initial", include_str!("../../migrations/sqlite/0001_initial.sql")),
    ("bots and tournaments", include_str!("../../migrations/sqlite/0002_bots_and_tournaments.sql")),
    ("moderation", include_str!("../../migrations/sqlite/0003_moderation.sql")),
    ("fair play", include_str!("../../migrations/sqlite/0004_fair_play.sql")),
    ("game files", include_str!("../../migrations/sqlite/0005_game_files.sql")),
    ("sites and clubs", include_str!("../../migrations/sqlite/0006_sites_and_clubs.sql")),
    ("ladders", include_str!("../../migrations/sqlite/0007_ladders.sql")),
];

pub(super) const POSTGRES: Migrations = &[
    ("initial", include_str!("../../migrations/postgres/0001_initial.sql")),
    ("cluster", include_str!("../../migrations/postgres/0002_cluster.sql")),
    ("fair play", include_str!("../../migrations/postgres/0003_fair_play.sql")),
    ("game files", include_str!("../../migrations/postgres/0004_game_files.sql")),
    ("sites and clubs", include_str!("../../migrations/postgres/0005_sites_and_clubs.sql")),
    ("ladders", include_str!("../../migrations/postgres/0006_ladders.sql")),
];

const CANNOT_SET_UP: &str = "cannot set up its tables";

/// The table in which sqlx lists the migrations that it has applied, as released files have it.
const APPLIED_ON_SQLITE: &str = "CREATE TABLE IF NOT EXISTS _sqlx_migrations (
    version BIGINT PRIMARY KEY, description TEXT NOT NULL, installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL, checksum BLOB NOT NULL, execution_time BIGINT NOT NULL)";

fn numbered(known: Migrations) -> impl Iterator<Item = Migration> {
    (1..).zip(known).map(|(version, &(name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    })
}

fn too_new(version: i64, known: Migrations) -> anyhow::Error {
    anyhow!(
        "it was written by a newer release of Boardwire (format {version}; this one reads up to {}); upgrade the server",
        known.len()
    )
}

/// This holds a lock, so nodes that start together take turns.
pub(super) async fn migrate_postgres(db: &mut PgConnection) -> Result<()> {
    match Migrator::with_migrations(numbered(POSTGRES).collect()).run(db).await {
        Err(MigrateError::VersionMissing(version)) => Err(too_new(version, POSTGRES)),
        Err(MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _)) => {
            bail!("{CANNOT_SET_UP}: {}", StoreError::from(error))
        }
        other => Ok(other?),
    }
}

pub(super) fn migrate_sqlite(db: &mut rusqlite::Connection) -> Result<()> {
    let applied = applied_on_sqlite(db).context(CANNOT_SET_UP)?;
    if let Some(&(version, _)) = applied.iter().find(|(version, _)| *version > SQLITE.len() as i64) {
        return Err(too_new(version, SQLITE));
    }
    for migration in numbered(SQLITE) {
        match applied.iter().find(|(version, _)| *version == migration.version) {
            Some((version, checksum)) => {
                ensure!(**checksum == *migration.checksum, "its migration {version} is not this release's")
            }
            None => apply_on_sqlite(db, &migration).context(CANNOT_SET_UP)?,
        }
    }
    Ok(())
}

/// Their versions and checksums.
fn applied_on_sqlite(db: &rusqlite::Connection) -> Result<Vec<(i64, Vec<u8>)>, StoreError> {
    db.execute_batch(APPLIED_ON_SQLITE)?;
    let mut applied = db.prepare("SELECT version, checksum FROM _sqlx_migrations ORDER BY version")?;
    Ok(applied.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
}

fn apply_on_sqlite(db: &mut rusqlite::Connection, migration: &Migration) -> Result<(), StoreError> {
    // A savepoint, since the caller may have a transaction open.
    let savepoint = db.savepoint()?;
    savepoint.execute_batch(migration.sql.as_str())?;
    savepoint.execute(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (?, ?, TRUE, ?, -1)",
        (migration.version, &*migration.description, &*migration.checksum),
    )?;
    Ok(savepoint.commit()?)
}
