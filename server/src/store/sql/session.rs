//! A connection to either database, for the length of a transaction.

use futures::FutureExt;
use futures::future::BoxFuture;
use sqlx::PgConnection;

use super::{Dialect, Row, Statement};
use crate::store::Result;

pub(in crate::store) enum DbSession<'c> {
    Sqlite(&'c mut rusqlite::Connection),
    Postgres(&'c mut PgConnection),
}

impl DbSession<'_> {
    /// Runs work that is written for either database. On SQLite each statement blocks the thread, so none waits.
    pub(in crate::store) fn run_on_sqlite<T>(
        db: &mut rusqlite::Connection,
        work: impl for<'c> FnOnce(DbSession<'c>) -> BoxFuture<'c, Result<T>>,
    ) -> Result<T> {
        work(DbSession::Sqlite(db)).now_or_never().expect("a transaction awaits only its own statements")
    }

    pub(in crate::store) fn dialect(&self) -> Dialect {
        match self {
            DbSession::Sqlite(_) => Dialect::Sqlite,
            DbSession::Postgres(_) => Dialect::Postgres,
        }
    }

    /// Returns whether any row changed.
    pub(in crate::store) async fn execute(&mut self, statement: Statement) -> Result<bool> {
        match self {
            DbSession::Sqlite(db) => Ok(statement.execute_on_sqlite(db)?),
            DbSession::Postgres(db) => {
                let mut changed = 0;
                for query in statement.for_postgres() {
                    changed += query.execute(&mut **db).await?.rows_affected();
                }
                Ok(changed > 0)
            }
        }
    }

    pub(in crate::store) async fn execute_all(&mut self, statements: Vec<Statement>) -> Result<()> {
        for statement in statements {
            self.execute(statement).await?;
        }
        Ok(())
    }

    pub(in crate::store) async fn rows(&mut self, query: Statement) -> Result<Vec<Row>> {
        match self {
            DbSession::Sqlite(db) => Ok(query.rows_on_sqlite(db)?),
            DbSession::Postgres(db) => {
                let mut rows = Vec::new();
                for query in query.for_postgres() {
                    rows.extend(query.fetch_all(&mut **db).await?.into_iter().map(Row::Postgres));
                }
                Ok(rows)
            }
        }
    }

    pub(in crate::store) async fn all<T>(
        &mut self,
        query: Statement,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.rows(query).await?.iter().map(read).collect()
    }
}
