//! Bringing a schema up to date.

use anyhow::bail;
use sqlx::migrate::{Migrate, MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Acquire, Database, SqlSafeStr};

use super::StoreError;

/// Names and SQL. Migrations are numbered from 1, in this order.
type Migrations = &'static [(&'static str, &'static str)];

pub(super) const SQLITE: Migrations = &[
    ("initial", include_str!("../../migrations/sqlite/0001_initial.sql")),
    ("bots and tournaments", include_str!("../../migrations/sqlite/0002_bots_and_tournaments.sql")),
    ("moderation", include_str!("../../migrations/sqlite/0003_moderation.sql")),
    ("fair play", include_str!("../../migrations/sqlite/0004_fair_play.sql")),
    ("game files", include_str!("../../migrations/sqlite/0005_game_files.sql")),
];

pub(super) const POSTGRES: Migrations = &[
    ("initial", include_str!("../../migrations/postgres/0001_initial.sql")),
    ("cluster", include_str!("../../migrations/postgres/0002_cluster.sql")),
    ("fair play", include_str!("../../migrations/postgres/0003_fair_play.sql")),
    ("game files", include_str!("../../migrations/postgres/0004_game_files.sql")),
];

/// On PostgreSQL this holds a lock, so nodes that start together take turns.
pub(super) async fn migrate<'c, DB>(
    connection: impl Acquire<'c, Database = DB>,
    known: Migrations,
) -> anyhow::Result<()>
where
    DB: Database<Connection: Migrate>,
{
    let migrations = (1..).zip(known).map(|(version, &(name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    match Migrator::with_migrations(migrations.collect()).run(connection).await {
        Err(MigrateError::VersionMissing(version)) => bail!(
            "it was written by a newer release of Boardwire (format {version}; this one reads up to {}); upgrade the server",
            known.len()
        ),
        Err(MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _)) => {
            bail!("cannot set up its tables: {}", StoreError::from(error))
        }
        other => Ok(other?),
    }
}
