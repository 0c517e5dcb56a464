//! Group commit: one task does all the writing. Whatever is asked for while it commits goes into the next transaction,
//! so under load one sync serves many rooms, and a lone game never waits.

use std::sync::Arc;
use std::time::Instant;

use boardwire_protocol::RoomId;
use futures::future::BoxFuture;
use sqlx::{Connection, SqliteConnection};
use tokio::sync::{mpsc, oneshot};

use super::sweep::Sweeper;
use crate::domain::room::Fact;
use crate::store::group_commit::{MAX_BATCH, gather};
use crate::store::health::Health;
use crate::store::lines::Lines;
use crate::store::{Result, StoreError};

/// Each room and connection has at most one write in flight, and waits when this many are queued.
const QUEUE_LENGTH: usize = 16_384;

pub(in crate::store) struct Writer {
    queue: mpsc::Sender<Write>,
    pub health: Arc<Health>,
}

enum Write {
    /// The hot path: every room's appends become one statement.
    Append {
        room: RoomId,
        facts: Vec<Fact>,
        done: oneshot::Sender<Result<()>>,
    },
    Job(WriteJob),
    Close(oneshot::Sender<()>),
}

/// Runs inside the transaction, and returns what to do once that has committed. Dropping either reports failure.
type WriteJob = Box<dyn for<'c> FnOnce(&'c mut SqliteConnection) -> BoxFuture<'c, sqlx::Result<Committed>> + Send>;
type Committed = Box<dyn FnOnce() + Send>;

impl Writer {
    pub(super) fn spawn(connection: SqliteConnection, sweeper: Sweeper) -> Writer {
        let ((queue, receiver), health) = (mpsc::channel(QUEUE_LENGTH), Arc::<Health>::default());
        tokio::spawn(write_batches(connection, receiver, sweeper, health.clone()));
        Writer { queue, health }
    }

    pub(in crate::store) async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<()> {
        let (done, result) = oneshot::channel();
        self.submit(Write::Append { room, facts, done }, result).await?
    }

    /// An error from `work` fails the whole batch, so it must be a fault of the database and never a refusal.
    pub(in crate::store) async fn run<T: Send + 'static>(
        &self,
        work: impl for<'c> FnOnce(&'c mut SqliteConnection) -> BoxFuture<'c, sqlx::Result<T>> + Send + 'static,
    ) -> Result<T> {
        let (done, result) = oneshot::channel();
        let job: WriteJob = Box::new(move |connection| {
            Box::pin(async move {
                let output = work(connection).await?;
                Ok(Box::new(move || drop(done.send(output))) as Committed)
            })
        });
        self.submit(Write::Job(job), result).await
    }

    pub(super) async fn close(&self) {
        let (done, closed) = oneshot::channel();
        self.submit(Write::Close(done), closed).await.ok();
    }

    async fn submit<T>(&self, write: Write, result: oneshot::Receiver<T>) -> Result<T> {
        self.queue.send(write).await.map_err(|_| StoreError::closed())?;
        result.await.map_err(|_| StoreError::other("the write failed"))
    }
}

async fn write_batches(
    mut connection: SqliteConnection,
    mut queue: mpsc::Receiver<Write>,
    mut sweeper: Sweeper,
    health: Arc<Health>,
) {
    let (mut batch, mut crowded, mut closed) = (Vec::new(), false, None);
    while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
        if crowded {
            gather(&mut queue, &mut batch, sweeper.live_rooms.count()).await;
        }
        crowded = batch.len() > 1;
        let (mut appends, mut waiting, mut jobs) = (Lines::default(), Vec::with_capacity(batch.len()), Vec::new());
        for write in batch.drain(..) {
            match write {
                Write::Append { room, facts, done } => {
                    appends.push(room, &facts);
                    waiting.push(done);
                }
                Write::Job(job) => jobs.push(job),
                Write::Close(done) => {
                    queue.close();
                    closed = Some(done);
                }
            }
        }
        let began = Instant::now();
        let result = commit(&mut connection, appends, jobs, &mut sweeper).await.map_err(StoreError::from);
        if result.is_ok() {
            crate::support::metrics::time_commit(began.elapsed());
        }
        health.note_write(&result);

        for done in waiting {
            done.send(result.clone()).ok();
        }
    }
    if let Err(error) = connection.close().await {
        tracing::warn!(%error, "cannot close the database");
    }
    drop(closed);
}

async fn commit(
    db: &mut SqliteConnection,
    appends: Lines,
    jobs: Vec<WriteJob>,
    sweeper: &mut Sweeper,
) -> sqlx::Result<()> {
    sweeper.note_batch(appends.bytes(), jobs.len());
    if jobs.is_empty() && !sweeper.is_due() {
        // One statement is a transaction already, and each further one costs a trip to SQLite's thread.
        return insert(db, appends).await;
    }
    // Plain statements, since SQLite rolls back by itself on a full disk and sqlx's transactions lose track of that.
    let transaction = async {
        sqlx::query("BEGIN IMMEDIATE").execute(&mut *db).await?;
        insert(db, appends).await?;
        let mut committed = Vec::with_capacity(jobs.len());
        for job in jobs {
            committed.push(job(db).await?);
        }
        sweeper.sweep_if_due(db).await?;
        sqlx::query("COMMIT").execute(&mut *db).await?;
        committed.into_iter().for_each(|report| report());
        Ok(())
    };
    let result = transaction.await;
    if result.is_err() {
        sqlx::query("ROLLBACK").execute(db).await.ok();
    }
    result
}

async fn insert(db: &mut SqliteConnection, appends: Lines) -> sqlx::Result<()> {
    if appends.bytes() > 0 {
        sqlx::query("INSERT INTO journal (lines) VALUES ($1)").bind(appends.into_text()).execute(db).await?;
    }
    Ok(())
}
