//! A connection to either database, for the length of a transaction.

use sqlx::{PgConnection, SqliteConnection};

use super::{Dialect, Row, Statement};

pub(in crate::store) enum DbSession<'c> {
    Sqlite(&'c mut SqliteConnection),
    Postgres(&'c mut PgConnection),
}

impl DbSession<'_> {
    pub(in crate::store) fn dialect(&self) -> Dialect {
        match self {
            DbSession::Sqlite(_) => Dialect::Sqlite,
            DbSession::Postgres(_) => Dialect::Postgres,
        }
    }

    /// Returns whether any row changed.
    pub(in crate::store) async fn execute(&mut self, statement: Statement) -> sqlx::Result<bool> {
        let mut changed = 0;
        match self {
            DbSession::Sqlite(db) => changed += statement.for_sqlite().execute(&mut **db).await?.rows_affected(),
            DbSession::Postgres(db) => {
                for query in statement.for_postgres() {
                    changed += query.execute(&mut **db).await?.rows_affected();
                }
            }
        }
        Ok(changed > 0)
    }

    pub(in crate::store) async fn execute_all(&mut self, statements: Vec<Statement>) -> sqlx::Result<()> {
        for statement in statements {
            self.execute(statement).await?;
        }
        Ok(())
    }

    pub(in crate::store) async fn rows(&mut self, query: Statement) -> sqlx::Result<Vec<Row>> {
        match self {
            DbSession::Sqlite(db) => query.for_sqlite().map(Row::Sqlite).fetch_all(&mut **db).await,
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
        read: impl Fn(&Row) -> sqlx::Result<T>,
    ) -> sqlx::Result<Vec<T>> {
        self.rows(query).await?.iter().map(read).collect()
    }
}
