//! PostgreSQL, which many nodes write to at once. Moves are batched by the appender; any other write is a short
//! transaction of its own. Every call has a deadline.

mod appender;
mod commit;
mod connector;
mod hosts;
mod parameters;
mod pool;
mod startup;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use futures::future::BoxFuture;
use sqlx::{AssertSqlSafe, Executor, PgConnection};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::health::Health;
use super::locks::Locks;
use super::sql::{DbSession, Row, Statement};
use super::{NodeId, Result, StoreError};
use appender::Appender;
use commit::commit_by;
pub(super) use connector::Connected;
use connector::Connector;
use pool::{Pool, PooledConnection, with_deadline};

/// For a whole call, opening its connection included.
const TIMEOUT: Duration = Duration::from_secs(4);

/// A commit that times out is in doubt, which makes the node drop its rooms. So it always gets this long.
const LEAST_FOR_A_COMMIT: Duration = Duration::from_secs(3);

/// The pool's size. A node also has one each for moves, its lease and `/readyz`, and briefly one to replace another.
const CONNECTIONS: u32 = 14;

/// How many of the pool's connections may serve anything but games in play, such as hellos, queueing and pages.
const ORDINARY_CONNECTIONS: usize = 9;

#[derive(Clone)]
pub(super) struct Postgres {
    connector: Arc<Connector>,
    pool: Arc<Pool>,
    /// `None` for games in play, which may use the whole pool.
    quota: Option<Arc<Semaphore>>,
    /// The connection for moves, which passes from each lease's appender to the next.
    moves: Arc<Pool>,
    /// The node whose lease fences the writes.
    pub node: Option<i64>,
    pub appender: Appender,
    pub health: Arc<Health>,
    /// Whether the database is known to refuse nodes of earlier releases.
    pub keeps_out_old_nodes: Arc<AtomicBool>,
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
            keeps_out_old_nodes: Arc::default(),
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
        with_timeout(self.connector.open()).await
    }

    pub(super) async fn close(&self) {
        tokio::join!(self.appender.close(), self.moves.close(), self.pool.close());
    }

    async fn acquire(&self) -> Result<PooledConnection<'_>> {
        self.pool.acquire(self.quota.as_deref()).await
    }

    pub(super) async fn rows(&self, query: Statement) -> Result<Vec<Row>> {
        let mut conn = self.acquire().await?;
        let rows = with_deadline(conn.deadline, DbSession::Postgres(&mut conn.db).rows(query)).await;
        conn.release(rows)
    }

    pub(super) async fn snapshot<T>(
        &self,
        read: impl for<'c> FnOnce(DbSession<'c>) -> BoxFuture<'c, Result<T>>,
    ) -> Result<T> {
        let mut conn = self.acquire().await?;
        let output = with_deadline(conn.deadline, async {
            conn.db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
            read(DbSession::Postgres(&mut conn.db)).await
        })
        .await;
        roll_back(conn, output).await
    }

    pub(super) async fn transact<T>(
        &self,
        locks: Locks,
        work: impl for<'c> FnOnce(DbSession<'c>) -> BoxFuture<'c, Result<T>>,
    ) -> Result<T> {
        let transaction = async {
            let mut conn = self.acquire().await?;
            let output = with_deadline(conn.deadline, async {
                begin_write(&mut conn.db, self.node, &locks).await?;
                work(DbSession::Postgres(&mut conn.db)).await
            })
            .await;
            if output.is_err() {
                return roll_back(conn, output).await;
            }
            let committed =
                commit_by(conn.deadline.max(Instant::now() + LEAST_FOR_A_COMMIT), conn.db.execute("COMMIT")).await;
            conn.release(committed).and(output)
        };
        let result = transaction.await;
        self.health.note_write(&result);
        result
    }
}

/// Every write but an append begins here, in one round trip.
async fn begin_write(db: &mut PgConnection, node: Option<i64>, locks: &Locks) -> Result<()> {
    let lease = node.map_or_else(String::new, |node| format!("SELECT hold_lease({node});"));
    db.execute(AssertSqlSafe(format!("BEGIN; {lease}{}", locks.to_sql()))).await?;
    Ok(())
}

pub(super) async fn with_timeout<T, E: Into<StoreError>>(
    call: impl Future<Output = std::result::Result<T, E>>,
) -> Result<T> {
    with_deadline(Instant::now() + TIMEOUT, call).await
}

/// Passes `result` on. A connection that cannot roll back is dropped, which has the same effect.
async fn roll_back<T>(mut conn: PooledConnection<'_>, result: Result<T>) -> Result<T> {
    let is_spoiled = result.as_ref().is_err_and(|error| error.spoiled_the_connection());
    if is_spoiled || with_deadline(conn.deadline, conn.db.execute("ROLLBACK")).await.is_ok() {
        conn.release(result)
    } else {
        result
    }
}
