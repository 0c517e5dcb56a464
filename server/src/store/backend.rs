//! Sends reads and writes to the database in use. PostgreSQL's futures are boxed, or every task that can reach the
//! store would grow by their size.

use std::sync::Arc;

use futures::future::BoxFuture;

use super::locks::Locks;
use super::postgres::Postgres;
use super::sql::{DbSession, Dialect, Row, Statement};
use super::sqlite::Sqlite;
use super::{NodeId, Result, Store};

pub(super) enum Backend {
    Sqlite(Sqlite),
    Postgres(Box<Postgres>),
}

impl Store {
    /// Finishes the writes that were asked for, and refuses any more.
    pub(crate) async fn close(&self) {
        match &*self.backend {
            Backend::Sqlite(sqlite) => sqlite.close().await,
            Backend::Postgres(postgres) => Box::pin(postgres.close()).await,
        }
    }

    /// Whether other servers may be using the same database.
    pub(crate) fn is_shared(&self) -> bool {
        self.sqlite().is_none()
    }

    pub(super) fn postgres(&self) -> &Postgres {
        match &*self.backend {
            Backend::Postgres(postgres) => postgres,
            Backend::Sqlite(_) => unreachable!("only a cluster asks, and a cluster is on PostgreSQL"),
        }
    }

    /// The same database with fencing: each write fails unless this node's lease is still valid.
    pub(crate) fn under_lease(&self, node: NodeId) -> Store {
        Store { backend: Arc::new(Backend::Postgres(self.postgres().under_lease(node).into())) }
    }

    /// The same database, with reserved connections. It is for the calls that a game in play waits on.
    pub(crate) fn with_priority(&self) -> Store {
        match &*self.backend {
            Backend::Sqlite(_) => self.clone(),
            Backend::Postgres(postgres) => {
                Store { backend: Arc::new(Backend::Postgres(postgres.with_priority().into())) }
            }
        }
    }

    /// The node whose lease fences this store's writes.
    pub(super) fn node(&self) -> Option<i64> {
        self.postgres().node
    }

    pub(super) fn dialect(&self) -> Dialect {
        match &*self.backend {
            Backend::Sqlite(_) => Dialect::Sqlite,
            Backend::Postgres(_) => Dialect::Postgres,
        }
    }

    /// For the upkeep that only SQLite's journal needs.
    pub(super) fn sqlite(&self) -> Option<&Sqlite> {
        if let Backend::Sqlite(sqlite) = &*self.backend { Some(sqlite) } else { None }
    }

    pub(super) async fn all<T>(&self, query: Statement, read: impl Fn(&Row) -> Result<T>) -> Result<Vec<T>> {
        let rows = match &*self.backend {
            Backend::Sqlite(sqlite) => sqlite.readers.run(move |db| Ok(query.rows_on_sqlite(db)?)).await?,
            Backend::Postgres(postgres) => Box::pin(postgres.rows(query)).await?,
        };
        rows.iter().map(read).collect()
    }

    pub(super) async fn first<T>(&self, query: Statement, read: impl Fn(&Row) -> Result<T>) -> Result<Option<T>> {
        Ok(self.all(query, read).await?.into_iter().next())
    }

    /// For several reads that must agree with each other.
    pub(super) async fn snapshot<T: Send + 'static>(
        &self,
        read: impl for<'c> FnOnce(DbSession<'c>) -> BoxFuture<'c, Result<T>> + Send + 'static,
    ) -> Result<T> {
        match &*self.backend {
            Backend::Sqlite(sqlite) => sqlite.readers.snapshot(|db| DbSession::run_on_sqlite(db, read)).await,
            Backend::Postgres(postgres) => Box::pin(postgres.snapshot(read)).await,
        }
    }

    /// On SQLite an error from `work` fails every write in the same group commit, so return a refusal inside `Ok`.
    pub(super) async fn transact<T: Send + 'static>(
        &self,
        locks: Locks,
        work: impl for<'c> FnOnce(DbSession<'c>) -> BoxFuture<'c, Result<T>> + Send + 'static,
    ) -> Result<T> {
        match &*self.backend {
            Backend::Sqlite(sqlite) => sqlite.writer.run(|db| DbSession::run_on_sqlite(db, work)).await,
            Backend::Postgres(postgres) => Box::pin(postgres.transact(locks, work)).await,
        }
    }

    pub(super) async fn write(&self, locks: Locks, statements: impl Into<Vec<Statement>>) -> Result<()> {
        let statements = statements.into();
        self.transact(locks, |mut db| Box::pin(async move { db.execute_all(statements).await })).await
    }

    /// Returns whether `attempt` changed any row. Only then does the rest follow, in the same transaction.
    pub(super) async fn attempt(
        &self,
        locks: Locks,
        attempt: Statement,
        rest: impl Into<Vec<Statement>>,
    ) -> Result<bool> {
        let rest = rest.into();
        self.transact(locks, |mut db| {
            Box::pin(async move {
                let changed = db.execute(attempt).await?;
                if changed {
                    db.execute_all(rest).await?;
                }
                Ok(changed)
            })
        })
        .await
    }
}
