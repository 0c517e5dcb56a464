//! Connecting: reading the URL, creating or migrating the tables, and refusing a database that this release must not touch.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, Executor, PgConnection};
use tokio::time::{Instant, timeout};

use super::pool::by;
use super::{PATIENCE, Postgres};
use crate::store::Store;
use crate::store::backend::Backend;
use crate::store::migrations::{POSTGRES, migrate};

/// Includes the wait for another node's migration.
const MIGRATION_PATIENCE: Duration = Duration::from_secs(120);

/// - A frozen node loses its locks before those who wait for them give up.
/// - A slow statement is cancelled before the client gives up, which leaves no doubt about it.
/// - Plans are kept, and one made while the journal was empty would go on scanning it once it is full. The penalty on
///   scans would set off the compiler.
/// - A commit waits for the disk even where the server's default is not to.
const SESSION: &str = "
    SET idle_in_transaction_session_timeout = '3s';
    SET statement_timeout = '3500ms';
    SET enable_seqscan = off;
    SET jit = off;
    SET default_transaction_isolation = 'read committed';
    SET client_min_messages = warning;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

impl Store {
    /// Errors never show the URL, which may hold a password.
    pub(crate) async fn connect(url: &str) -> anyhow::Result<Store> {
        let options = parse(url).context("cannot read the database's URL")?;
        prepare(&options).await.with_context(|| format!("cannot open the PostgreSQL database {}", place(&options)))?;
        Ok(Store { backend: Arc::new(Backend::Postgres(Postgres::new(options).into())) })
    }
}

pub(super) async fn open_session(options: &PgConnectOptions) -> sqlx::Result<PgConnection> {
    let mut db = options.connect().await?;
    db.execute(SESSION).await?;
    Ok(db)
}

fn parse(url: &str) -> anyhow::Result<PgConnectOptions> {
    let (scheme, rest) = url.trim().split_once("://").unwrap_or_default();
    ensure!(
        ["postgres", "postgresql"].contains(&&*scheme.to_ascii_lowercase()),
        "expected postgres://USER:PASSWORD@HOST:PORT/DATABASE"
    );
    // Otherwise part of the password would be taken for the host or the database, and be shown as such.
    let after_host = rest.find(['/', '?', '#']).map_or("", |end| &rest[end..]);
    ensure!(!after_host.contains('@'), "write / ? # and @ in a password or a name as %2F %3F %23 and %40");
    let options: PgConnectOptions = url.trim().parse().map_err(|error| match error {
        sqlx::Error::Configuration(cause) => anyhow!("{cause}"),
        other => anyhow!("{other}"),
    })?;
    let name = options.get_application_name().unwrap_or("boardwire").to_owned();
    Ok(options.application_name(&name).disable_statement_logging())
}

fn place(options: &PgConnectOptions) -> String {
    let host = options.get_socket().map_or(options.get_host().into(), |folder| folder.to_string_lossy());
    format!("{:?} at {host}:{}", options.get_database().unwrap_or(options.get_username()), options.get_port())
}

async fn prepare(options: &PgConnectOptions) -> anyhow::Result<()> {
    let deadline = Instant::now() + PATIENCE;
    let mut db = by(deadline, open_session(options)).await?;
    let encoding: String = by(deadline, sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut db)).await?;
    ensure!(encoding == "UTF8", "its encoding is {encoding}; create it with ENCODING 'UTF8'");

    by(deadline, db.execute("SET statement_timeout = 0; RESET enable_seqscan")).await?;
    let migrated = timeout(MIGRATION_PATIENCE, migrate(&mut db, POSTGRES)).await;
    migrated.map_err(|_| anyhow!("its tables were not set up in time"))??;
    by(Instant::now() + PATIENCE, db.close()).await.ok();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_read_as_typed() {
        for url in ["postgres://ada:p%2Fw@db:6543/games", " PostgreSQL://ada:p@w@db:6543/games?sslmode=require\n"] {
            assert_eq!(place(&parse(url).unwrap()), r#""games" at db:6543"#);
        }
    }

    #[test]
    fn a_bad_url_is_refused_without_showing_its_password() {
        for (url, complaint) in [
            ("mysql://ada:secret@db/games", "expected postgres://"),
            ("ada:secret@db", "expected postgres://"),
            ("postgres://ada:12/secret@db/games", "%2F"),
            ("postgres://ada:#secret@db/games", "%23"),
            ("postgres://ada:secret@db:port/games", "invalid port"),
        ] {
            let error = format!("{:#}", parse(url).unwrap_err());
            assert!(error.contains(complaint) && !error.contains("secret"), "{error}");
        }
    }
}
