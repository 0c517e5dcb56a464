//! The connections that only read. With a write-ahead log, they and the writer never wait for each other.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::Semaphore;

use super::{blocking, connect};
use crate::store::{Result, StoreError};
use crate::support::time::timeout;

const READERS: u32 = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub(in crate::store) struct Readers {
    permits: Arc<Semaphore>,
    pool: Arc<Pool>,
}

struct Pool {
    path: PathBuf,
    /// They stay open, because opening one can fail just when the disk is full or descriptors have run out.
    idle: Mutex<Vec<Connection>>,
}

impl Readers {
    pub(super) fn open(path: PathBuf) -> Result<Readers> {
        let idle = Mutex::new(vec![connect_to_read(&path)?]);
        Ok(Readers { permits: Arc::new(Semaphore::new(READERS as usize)), pool: Arc::new(Pool { path, idle }) })
    }

    pub(in crate::store) async fn run<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let permit = timeout(LONGEST_WAIT, self.permits.clone().acquire_owned()).await;
        let permit =
            permit.map_err(|_| StoreError::other("all the readers are busy"))?.map_err(|_| StoreError::closed())?;
        let pool = self.pool.clone();
        blocking(move || {
            let (_permit, idle) = (permit, pool.idle.lock().pop());
            let mut db = idle.map_or_else(|| connect_to_read(&pool.path), Ok)?;
            let output = read(&mut db);
            // One that is still in a transaction would go on reading old rows.
            if db.is_autocommit() {
                pool.idle.lock().push(db);
            }
            output
        })
        .await
    }

    /// All of the reads see the database as it was at the first.
    pub(in crate::store) async fn snapshot<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(|db| {
            db.execute_batch("BEGIN")?;
            let output = read(db);
            db.execute_batch("ROLLBACK").ok();
            output
        })
        .await
    }

    /// Waits for the reads that have begun.
    pub(super) async fn close(&self) {
        let _all = self.permits.acquire_many(READERS).await;
        self.permits.close();
        self.pool.idle.lock().clear();
    }
}

fn connect_to_read(path: &Path) -> Result<Connection> {
    let db = connect(path)?;
    db.pragma_update(None, "query_only", "ON")?;
    Ok(db)
}
