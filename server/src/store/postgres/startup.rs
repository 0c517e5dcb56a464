//! Starting up: creating or migrating the tables, and refusing a database that this release must not touch.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use sqlx::{AssertSqlSafe, Executor, PgConnection, Row};
use tokio::time::timeout;

use super::connector::Connector;
use super::hosts::hosts;
use super::parameters::Parameters;
use super::{Postgres, with_timeout};
use crate::store::Store;
use crate::store::backend::Backend;
use crate::store::migrations::migrate_postgres;

/// Includes the wait for another node's migration.
const MIGRATION_TIMEOUT: Duration = Duration::from_secs(120);

impl Store {
    /// Errors never show the URL, which may hold a password.
    pub(crate) async fn connect(url: &str) -> anyhow::Result<Store> {
        let connector = read(url).context("cannot use the database's URL")?;
        let prepared = prepare(&connector).await;
        prepared.with_context(|| format!("cannot open the PostgreSQL database {}", connector.describe()))?;
        Ok(Store { backend: Arc::new(Backend::Postgres(Postgres::new(connector).into())) })
    }
}

fn read(url: &str) -> anyhow::Result<Connector> {
    let parameters = Parameters::read(url, |name| std::env::var(name).ok())?;
    let hosts = hosts(&parameters, std::env::home_dir().as_deref())?;
    parameters.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(Connector::new(hosts))
}

async fn prepare(connector: &Connector) -> anyhow::Result<()> {
    let (mut db, mut other) = (connector.open().await?, connector.open().await?);
    ensure!(
        ask(&mut db, "SELECT pg_backend_pid()::text").await?
            != ask(&mut other, "SELECT pg_backend_pid()::text").await?,
        "two connections were given one session; a pooler such as PgBouncer must be in session mode"
    );
    other.close().await;
    let encoding = ask(&mut db, "SHOW server_encoding").await?;
    ensure!(encoding == "UTF8", "its encoding is {encoding}; create it with ENCODING 'UTF8'");

    // PostgreSQL gives up too, or each attempt to start could leave a session waiting for the lock.
    let settings = format!("SET statement_timeout = {}; RESET enable_seqscan", MIGRATION_TIMEOUT.as_millis());
    with_timeout(db.execute(AssertSqlSafe(settings))).await?;
    let migrated = timeout(MIGRATION_TIMEOUT, migrate_postgres(&mut db)).await;
    migrated.map_err(|_| anyhow!("its tables were not set up in time"))??;
    db.close().await;
    Ok(())
}

/// Prepares no statement, which only a session of its own could keep.
async fn ask(db: &mut PgConnection, question: &'static str) -> crate::store::Result<String> {
    with_timeout(async { db.fetch_one(question).await?.try_get(0) }).await
}
