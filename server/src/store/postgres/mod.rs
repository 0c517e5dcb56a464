//! PostgreSQL, which many nodes write to at once. Moves are batched by the appender; any other write is a short
//! transaction of its own. No call outlasts `PATIENCE`.

mod appender;
mod connect;
mod pool;

use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, Executor, PgConnection};
use tokio::time::Instant;

use super::Result;
use super::health::Health;
use super::locks::Locks;
use super::sql::{Row, Session, Statement};
use appender::Appender;
use pool::{Lent, Pool, by};

/// For a whole call, the wait for a connection included.
const PATIENCE: Duration = Duration::from_secs(4);

/// The appender has one more.
const CONNECTIONS: u32 = 15;

pub(super) struct Postgres {
    pool: Pool,
    pub appender: Appender,
    pub health: Arc<Health>,
}

impl Postgres {
    fn new(options: PgConnectOptions) -> Postgres {
        let health = Arc::<Health>::default();
        let appender = Appender::spawn(Pool::new(options.clone(), 1), health.clone());
        Postgres { pool: Pool::new(options, CONNECTIONS), appender, health }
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
                begin_write(&mut lent.db, &locks).await?;
                work(Session::Postgres(&mut lent.db)).await
            })
            .await;
            if output.is_err() {
                return roll_back(lent, deadline, output).await;
            }
            let committed = commit_by(deadline, lent.db.execute("COMMIT")).await;
            lent.give_back(committed).and(output)
        };
        let result = transaction.await;
        self.health.note_write(&result);
        result
    }
}

/// Every write but an append begins here, in one round trip.
async fn begin_write(db: &mut PgConnection, locks: &Locks) -> sqlx::Result<()> {
    db.execute(AssertSqlSafe(format!("BEGIN; {}", locks.to_sql()))).await.map(drop)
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
