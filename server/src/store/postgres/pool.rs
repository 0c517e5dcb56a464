//! A bounded set of connections. Unlike sqlx's pool it spends no round trip on a connection that has just worked, and
//! takes back only one whose call ran to its end: any other is closed, so a hung one is never waited for again.

use std::time::Duration;

use parking_lot::Mutex;
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};

use super::PATIENCE;
use super::connect::open_session;
use crate::store::error::Failure;
use crate::store::{Result, StoreError};

/// A connection idle for longer is tested before use, since PostgreSQL may have restarted meanwhile.
const TRUSTED_FOR: Duration = Duration::from_millis(250);

/// A call that waited longer would run out of time halfway, and take its connection with it.
const LONGEST_QUEUE: Duration = Duration::from_millis(2_500);

pub(super) struct Pool {
    pub options: PgConnectOptions,
    size: u32,
    permits: Semaphore,
    /// With the time of their last use, the latest last.
    idle: Mutex<Vec<(PgConnection, Instant)>>,
}

pub(super) struct Lent<'p> {
    pub db: PgConnection,
    pool: &'p Pool,
    _permit: SemaphorePermit<'p>,
}

impl Pool {
    pub(super) fn new(options: PgConnectOptions, size: u32) -> Pool {
        Pool { options, size, permits: Semaphore::new(size as usize), idle: Mutex::default() }
    }

    pub(super) async fn lend(&self, deadline: Instant) -> Result<Lent<'_>> {
        let permit =
            by(deadline.min(Instant::now() + LONGEST_QUEUE), async { Ok(self.permits.acquire().await) }).await?;
        let _permit = permit.map_err(|_| StoreError::closed())?;
        let db = match self.reuse(deadline).await {
            Some(db) => db,
            None => by(deadline, Box::pin(open_session(&self.options))).await?,
        };
        Ok(Lent { db, pool: self, _permit })
    }

    async fn reuse(&self, deadline: Instant) -> Option<PgConnection> {
        let (mut db, used_at) = self.idle.lock().pop()?;
        if used_at.elapsed() < TRUSTED_FOR || by(deadline, db.ping()).await.is_ok() {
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
        let deadline = Instant::now() + PATIENCE;
        let _all = timeout_at(deadline, self.permits.acquire_many(self.size)).await;
        self.permits.close();
        let idle = std::mem::take(&mut *self.idle.lock());
        for (db, _) in idle {
            by(deadline, db.close()).await.ok();
        }
    }
}

impl Lent<'_> {
    /// Passes on the result of the connection's last call, which says whether it can be used again.
    pub(super) fn give_back<T>(self, result: Result<T>) -> Result<T> {
        match &result {
            Err(error) if error.broke_the_connection() => self.pool.distrust_idle(),
            _ => self.pool.idle.lock().push((self.db, Instant::now())),
        }
        result
    }
}

pub(super) async fn by<T>(deadline: Instant, call: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let silent = |_| StoreError::new(Failure::Disconnected, "PostgreSQL did not answer in time");
    Ok(timeout_at(deadline, call).await.map_err(silent)??)
}
