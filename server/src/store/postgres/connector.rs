//! Opening connections, to the one host that takes writes.
//!
//! Hanging up does not always end a session: a commit that waits for a synchronous standby goes on waiting, and so does
//! a session whose packets are lost. So each holds an advisory lock under a random key, by which the next connection
//! finds and terminates those that were dropped. A process id would not do, since a pooler lends a process to others.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, Row};
use tokio::time::Instant;

use super::hosts::address;
use super::pool::with_deadline;
use super::{TIMEOUT, with_timeout};
use crate::store::error::Failure;
use crate::store::{Result, StoreError};

/// Applies when there are several hosts, so that a silent one leaves time for the next.
const TIMEOUT_PER_HOST: Duration = Duration::from_secs(2);

/// - A frozen node loses its locks before those who wait for them give up.
/// - A slow statement is cancelled before the client gives up, which leaves no doubt about it. A commit is not.
/// - Plans are cached, and one made while the journal was empty would go on scanning it once it is full. Forbidding
///   scans inflates estimated costs, which would trigger the JIT compiler.
/// - A commit waits for the disk even where the server's default is not to.
const SESSION: &str = "
    SET idle_in_transaction_session_timeout = '3s';
    SET statement_timeout = '3500ms';
    SET enable_seqscan = off;
    SET jit = off;
    SET default_transaction_isolation = 'read committed';
    SET client_min_messages = warning;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

pub(super) struct Connector {
    hosts: Vec<PgConnectOptions>,
    /// The index of the host to try first.
    preferred: AtomicUsize,
    /// The keys of the sessions that may have outlived their connections.
    dropped: Arc<Mutex<Vec<i64>>>,
    /// Held while those sessions are terminated, so that only one new connection is open beside them.
    terminating: tokio::sync::Mutex<()>,
}

pub(in crate::store) struct Connected {
    db: PgConnection,
    session: SessionKey,
}

struct SessionKey {
    /// `None` once the session has been ended in good order.
    key: Option<i64>,
    dropped: Arc<Mutex<Vec<i64>>>,
}

impl Connector {
    pub(super) fn new(hosts: Vec<PgConnectOptions>) -> Connector {
        Connector { hosts, preferred: AtomicUsize::new(0), dropped: Arc::default(), terminating: Default::default() }
    }

    /// The database and its hosts, for a message.
    pub(super) fn describe(&self) -> String {
        let addresses = Vec::from_iter(self.hosts.iter().map(address)).join(" or ");
        format!("{:?} at {addresses}", self.hosts[0].get_database().unwrap_or_default())
    }

    pub(super) async fn open(&self) -> Result<Connected> {
        let turn = self.terminating.lock().await;
        let dropped = self.dropped.lock().clone();
        if dropped.is_empty() {
            drop(turn);
            return self.open_any().await;
        }
        let mut db = self.open_any().await?;
        match with_timeout(terminate(&mut db, &dropped)).await {
            Err(error) if error.spoiled_the_connection() => return Err(error),
            Err(error) => tracing::warn!(%error, "cannot end this server's earlier sessions in PostgreSQL"),
            Ok(()) => {}
        }
        self.dropped.lock().retain(|key| !dropped.contains(key));
        Ok(db)
    }

    async fn open_any(&self) -> Result<Connected> {
        if let [only] = &self.hosts[..] {
            return self.open_at(only, TIMEOUT).await;
        }
        let (first, mut failures) = (self.preferred.load(Ordering::Relaxed), Vec::new());
        for index in (first..self.hosts.len()).chain(0..first) {
            match self.open_at(&self.hosts[index], TIMEOUT_PER_HOST).await {
                Ok(db) => return Ok(db),
                Err(error) => failures.push(format!("{}: {error}", address(&self.hosts[index]))),
            }
            // Stored now, since the caller may time out before the last host is tried.
            self.preferred.store((index + 1) % self.hosts.len(), Ordering::Relaxed);
        }
        Err(StoreError::new(Failure::Disconnected, failures.join("; ")))
    }

    async fn open_at(&self, host: &PgConnectOptions, timeout: Duration) -> Result<Connected> {
        let (deadline, key) = (Instant::now() + timeout, rand::random_range(1..i64::MAX));
        // Setting the mode makes sqlx read the certificates again, which may have been renewed.
        let mut db = with_deadline(deadline, host.clone().ssl_mode(host.get_ssl_mode()).connect()).await?;
        let set_up = format!("{SESSION}; SELECT current_setting('transaction_read_only'), pg_advisory_lock({key})");
        let rows = with_deadline(deadline, db.fetch_all(AssertSqlSafe(set_up))).await?;
        if rows.last().is_some_and(|row| matches!(row.try_get(0), Ok("on"))) {
            with_deadline(deadline, db.close()).await.ok();
            return Err(StoreError::new(Failure::ReadOnly, "it is read-only, as a standby is"));
        }
        Ok(Connected { db, session: SessionKey { key: Some(key), dropped: self.dropped.clone() } })
    }
}

/// Signals them all, and then waits for each. PostgreSQL warns of any that is gone by then.
async fn terminate(db: &mut PgConnection, keys: &[i64]) -> sqlx::Result<()> {
    let keys = Vec::from_iter(keys.iter().map(i64::to_string)).join(", ");
    let sessions = format!(
        "pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) IN ({keys})"
    );
    let script = format!(
        "SET LOCAL client_min_messages = error;
         SELECT pg_terminate_backend(pid) FROM {sessions};
         SELECT pg_terminate_backend(pid, 1000) FROM {sessions}"
    );
    db.execute(AssertSqlSafe(script)).await.map(drop)
}

impl Connected {
    pub(in crate::store) async fn close(mut self) {
        if with_timeout(self.db.close()).await.is_ok() {
            self.session.key = None;
        }
    }
}

impl Deref for Connected {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.db
    }
}

impl DerefMut for Connected {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.db
    }
}

impl Drop for SessionKey {
    fn drop(&mut self) {
        self.dropped.lock().extend(self.key);
    }
}
