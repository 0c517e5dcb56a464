//! PostgreSQL, which many nodes write to at once. Moves are batched by the appender; any other write is a short
//! transaction of its own. Every call has a deadline.

mod appender;
mod connect;
mod pool;

use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, Executor, PgConnection};
use tokio::time::Instant;

use super::health::Health;
use super::locks::Locks;
use super::sql::{Row, Session, Statement};
use super::{NodeId, Result};
use appender::Appender;
use pool::{Lent, Pool, by};

/// For a whole call, the wait for a connection included.
const PATIENCE: Duration = Duration::from_secs(4);

/// A commit that is cut short is in doubt, which costs a node its rooms.
const LEAST_FOR_A_COMMIT: Duration = Duration::from_secs(3);

/// A node also has one for its moves, one for its lease and one for `/readyz`.
const CONNECTIONS: u32 = 15;

pub(super) struct Postgres {
    pool: Arc<Pool>,
    /// Whose lease the writes are under.
    pub node: Option<i64>,
    pub appender: Appender,
    pub health: Arc<Health>,
}

impl Postgres {
    fn new(options: PgConnectOptions) -> Postgres {
        Postgres::sharing(Arc::new(Pool::new(options, CONNECTIONS)), None, Arc::default())
    }

    pub(super) fn under_lease(&self, node: NodeId) -> Postgres {
        Postgres::sharing(self.pool.clone(), Some(node.0), self.health.clone())
    }

    fn sharing(pool: Arc<Pool>, node: Option<i64>, health: Arc<Health>) -> Postgres {
        let appender = Appender::spawn(Pool::new(pool.options.clone(), 1), node, health.clone());
        Postgres { pool, node, appender, health }
    }

    /// A connection outside the pool.
    pub(super) async fn open_session(&self) -> Result<PgConnection> {
        in_time(connect::open_session(&self.pool.options)).await
    }

    pub(super) async fn close(&self) {
        tokio::join!(self.appender.close(), self.pool.close());
    }

    pub(super) async fn rows(&self, query: Statement) -> Result<Vec<Row>> {
        let deadline = Instant::now() + PATIENCE;
        let mut lent = self.pool.lend(deadline).await?;
        let rows = by(deadline, Session::Postgres(&mut lent.db).rows(query)).await;
        lent.give_back(rows)
    }

    pub(super) async fn snapshot<T>(
        &self,
        read: impl for<'c> FnOnce(Session<'c>) -> BoxFuture<'c, sqlx::Result<T>>,
    ) -> Result<T> {
        let deadline = Instant::now() + PATIENCE;
        let mut lent = self.pool.lend(deadline).await?;
        let output = by(deadline, async {
            lent.db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
            read(Session::Postgres(&mut lent.db)).await
        })
        .await;
        roll_back(lent, deadline, output).await
    }

    pub(super) async fn transact<T>(
        &self,
        locks: Locks,
        work: impl for<'c> FnOnce(Session<'c>) -> BoxFuture<'c, sqlx::Result<T>>,
    ) -> Result<T> {
        let deadline = Instant::now() + PATIENCE;
        let transaction = async {
            let mut lent = self.pool.lend(deadline).await?;
            let output = by(deadline, async {
                begin_write(&mut lent.db, self.node, &locks).await?;
                work(Session::Postgres(&mut lent.db)).await
            })
            .await;
            if output.is_err() {
                return roll_back(lent, deadline, output).await;
            }
            let committed =
                commit_by(deadline.max(Instant::now() + LEAST_FOR_A_COMMIT), lent.db.execute("COMMIT")).await;
            lent.give_back(committed).and(output)
        };
        let result = transaction.await;
        self.health.note_write(&result);
        result
    }
}

/// Every write but an append begins here, in one round trip.
async fn begin_write(db: &mut PgConnection, node: Option<i64>, locks: &Locks) -> sqlx::Result<()> {
    let lease = node.map_or_else(String::new, |node| format!("SELECT hold_lease({node});"));
    db.execute(AssertSqlSafe(format!("BEGIN; {lease}{}", locks.to_sql()))).await.map(drop)
}

pub(super) async fn in_time<T>(call: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    by(Instant::now() + PATIENCE, call).await
}

/// Awaits a statement that commits.
async fn commit_by<T>(deadline: Instant, commit: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let began = Instant::now();
    let output = by(deadline, commit).await.map_err(|error| error.while_committing())?;
    crate::metrics::time_commit(began.elapsed());
    Ok(output)
}

/// Passes `result` on. A connection that cannot roll back is dropped, which has the same effect.
async fn roll_back<T>(mut lent: Lent<'_>, deadline: Instant, result: Result<T>) -> Result<T> {
    let broken = result.as_ref().is_err_and(|error| error.broke_the_connection());
    if broken || by(deadline, lent.db.execute("ROLLBACK")).await.is_ok() { lent.give_back(result) } else { result }
}
