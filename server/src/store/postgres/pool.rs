//! A bounded set of connections. Unlike sqlx's pool it spends no round trip on a connection that has just worked, and
//! takes back only one whose call ran to its end: any other is closed, so a hung one is never waited for again.

use std::sync::Arc;
use std::time::Duration;

use futures::future::{OptionFuture, join_all};
use parking_lot::Mutex;
use sqlx::Connection;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout, timeout_at};

use super::TIMEOUT;
use super::connector::{Connected, Connector};
use crate::store::error::Failure;
use crate::store::{Result, StoreError};

/// A connection idle for longer is tested before use, since PostgreSQL may have restarted meanwhile.
const TRUSTED_FOR: Duration = Duration::from_millis(250);

/// A call that has waited this long for a connection is refused.
const LONGEST_QUEUE: Duration = Duration::from_millis(2_500);

pub(super) struct Pool {
    connector: Arc<Connector>,
    size: u32,
    permits: Semaphore,
    /// With the time of their last use, the latest last.
    idle: Mutex<Vec<(Connected, Instant)>>,
}

pub(super) struct PooledConnection<'p> {
    pub db: Connected,
    /// For the call that has the connection. Waiting for the pool does not count, since that is not PostgreSQL's doing.
    pub deadline: Instant,
    pool: &'p Pool,
    _permits: (SemaphorePermit<'p>, Option<SemaphorePermit<'p>>),
}

impl Pool {
    pub(super) fn new(connector: &Arc<Connector>, size: u32) -> Arc<Pool> {
        let (connector, permits) = (connector.clone(), Semaphore::new(size as usize));
        Arc::new(Pool { connector, size, permits, idle: Mutex::default() })
    }

    /// The callers that give the same `quota` hold no more connections than it has permits.
    pub(super) async fn acquire<'p>(&'p self, quota: Option<&'p Semaphore>) -> Result<PooledConnection<'p>> {
        let queueing = async {
            let share = OptionFuture::from(quota.map(Semaphore::acquire)).await.transpose()?;
            self.permits.acquire().await.map(|permit| (permit, share))
        };
        let _permits = timeout(LONGEST_QUEUE, queueing).await.map_err(|_| busy())?.map_err(|_| StoreError::closed())?;
        let deadline = Instant::now() + TIMEOUT;
        let db = match self.reuse(deadline).await {
            Some(db) => db,
            None => with_deadline(deadline, Box::pin(self.connector.open())).await?,
        };
        Ok(PooledConnection { db, deadline, pool: self, _permits })
    }

    async fn reuse(&self, deadline: Instant) -> Option<Connected> {
        let (mut db, used_at) = self.idle.lock().pop()?;
        if used_at.elapsed() < TRUSTED_FOR || with_deadline(deadline, db.ping()).await.is_ok() {
            return Some(db);
        }
        self.distrust_idle();
        None
    }

    /// What broke one connection has most likely broken the others.
    fn distrust_idle(&self) {
        self.idle.lock().clear();
    }

    /// Waits for the calls under way.
    pub(super) async fn close(&self) {
        let deadline = Instant::now() + TIMEOUT;
        let _all = timeout_at(deadline, self.permits.acquire_many(self.size)).await;
        self.permits.close();
        let idle = std::mem::take(&mut *self.idle.lock());
        join_all(idle.into_iter().map(|(db, _)| db.close())).await;
    }
}

impl PooledConnection<'_> {
    /// Passes on the result of the connection's last call, which says whether it can be used again.
    pub(super) fn release<T>(self, result: Result<T>) -> Result<T> {
        match &result {
            Err(error) if error.spoiled_the_connection() => self.pool.distrust_idle(),
            _ => self.pool.idle.lock().push((self.db, Instant::now())),
        }
        result
    }
}

fn busy() -> StoreError {
    crate::support::metrics::count_limited("database_connections");
    StoreError::new(Failure::Busy, "all of this node's connections to PostgreSQL are in use")
}

pub(super) async fn with_deadline<T, E: Into<StoreError>>(
    deadline: Instant,
    call: impl Future<Output = std::result::Result<T, E>>,
) -> Result<T> {
    let silent = |_| StoreError::new(Failure::Disconnected, "PostgreSQL did not answer in time");
    timeout_at(deadline, call).await.map_err(silent)?.map_err(Into::into)
}
