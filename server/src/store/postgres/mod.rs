//! PostgreSQL, which many nodes write to at once. Moves are batched by the appender; any other write is a short
//! transaction of its own. Every call has a deadline.

mod appender;
mod commit;
mod connect;
mod connector;
mod hosts;
mod parameters;
mod pool;

use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use sqlx::{AssertSqlSafe, Executor, PgConnection};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::health::Health;
use super::locks::Locks;
use super::sql::{DbSession, Row, Statement};
use super::{NodeId, Result};
use appender::Appender;
use commit::commit_by;
pub(super) use connector::Connected;
use connector::Connector;
use pool::{Pool, PooledConnection, by};

/// For a whole call, opening its connection included.
const PATIENCE: Duration = Duration::from_secs(4);

/// A commit that is cut short is in doubt, which costs a node its rooms.
const LEAST_FOR_A_COMMIT: Duration = Duration::from_secs(3);

/// A node also has one for its moves, one for its lease, one for `/readyz`, and for a moment one that replaces another.
const CONNECTIONS: u32 = 14;

/// The most of those that can go to anything but games in play: hellos, departures, queueing, new rooms and pages.
const ORDINARY_CONNECTIONS: usize = 9;

#[derive(Clone)]
pub(super) struct Postgres {
    connector: Arc<Connector>,
    pool: Arc<Pool>,
    /// `None` for games in play, which may use the whole pool.
    quota: Option<Arc<Semaphore>>,
    /// The connection for moves, which passes from each lease's appender to the next.
    moves: Arc<Pool>,
    /// Whose lease the writes are under.
    pub node: Option<i64>,
    pub appender: Appender,
    pub health: Arc<Health>,
}

impl Postgres {
    fn new(connector: Connector) -> Postgres {
        let (connector, health) = (Arc::new(connector), Arc::<Health>::default());
        Postgres {
            pool: Pool::new(&connector, CONNECTIONS),
            quota: Some(Arc::new(Semaphore::new(ORDINARY_CONNECTIONS))),
            moves: Pool::new(&connector, 1),
            node: None,
            appender: Appender::spawn(Pool::new(&connector, 1), None, health.clone()),
            connector,
            health,
        }
    }

    pub(super) fn under_lease(&self, NodeId(node): NodeId) -> Postgres {
        let appender = Appender::spawn(self.moves.clone(), Some(node), self.health.clone());
        Postgres { node: Some(node), appender, ..self.clone() }
    }

    pub(super) fn with_priority(&self) -> Postgres {
        Postgres { quota: None, ..self.clone() }
    }

    /// A connection outside the pool.
    pub(super) async fn open_session(&self) -> Result<Connected> {
        by(Instant::now() + PATIENCE, self.connector.open()).await
    }

    pub(super) async fn close(&self) {
        tokio::join!(self.appender.close(), self.moves.close(), self.pool.close());
    }

    async fn lend(&self) -> Result<PooledConnection<'_>> {
        self.pool.lend(self.quota.as_deref()).await
    }

    pub(super) async fn rows(&self, query: Statement) -> Result<Vec<Row>> {
        let mut lent = self.lend().await?;
        let rows = by(lent.deadline, DbSession::Postgres(&mut lent.db).rows(query)).await;
        lent.give_back(rows)
    }

    pub(super) async fn snapshot<T>(
        &self,
        read: impl for<'c> FnOnce(DbSession<'c>) -> BoxFuture<'c, sqlx::Result<T>>,
    ) -> Result<T> {
        let mut lent = self.lend().await?;
        let output = by(lent.deadline, async {
            lent.db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
            read(DbSession::Postgres(&mut lent.db)).await
        })
        .await;
        roll_back(lent, output).await
    }

    pub(super) async fn transact<T>(
        &self,
        locks: Locks,
        work: impl for<'c> FnOnce(DbSession<'c>) -> BoxFuture<'c, sqlx::Result<T>>,
    ) -> Result<T> {
        let transaction = async {
            let mut lent = self.lend().await?;
            let output = by(lent.deadline, async {
                begin_write(&mut lent.db, self.node, &locks).await?;
                work(DbSession::Postgres(&mut lent.db)).await
            })
            .await;
            if output.is_err() {
                return roll_back(lent, output).await;
            }
            let committed =
                commit_by(lent.deadline.max(Instant::now() + LEAST_FOR_A_COMMIT), lent.db.execute("COMMIT")).await;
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

/// Passes `result` on. A connection that cannot roll back is dropped, which has the same effect.
async fn roll_back<T>(mut lent: PooledConnection<'_>, result: Result<T>) -> Result<T> {
    let is_spoiled = result.as_ref().is_err_and(|error| error.spoiled_the_connection());
    if is_spoiled || by(lent.deadline, lent.db.execute("ROLLBACK")).await.is_ok() {
        lent.give_back(result)
    } else {
        result
    }
}
