//! Group commit: a task gathers writes into batches, and one thread commits each batch as a transaction. Whatever is
//! asked for meanwhile goes into the next, so under load one sync serves many rooms, and a lone game never waits.

use std::sync::{Arc, mpsc as thread_channel};
use std::time::{Duration, Instant};

use boardwire_protocol::RoomId;
use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};

use super::sweep::Sweeper;
use crate::domain::room::Fact;
use crate::store::group_commit::{LONGEST_GATHERING, MAX_BATCH, take_queued, worthwhile_batch};
use crate::store::health::Health;
use crate::store::lines::Lines;
use crate::store::{Result, StoreError};
use crate::support::{metrics, wakeups};

/// Each room and connection has at most one write in flight, and waits when this many are queued.
const QUEUE_LENGTH: usize = 16_384;
/// A move waits for half a window on average, and a commit costs about as much CPU as five moves. These keep the wait
/// under a millisecond at 5,000 moves a second.
const SHORTEST_WINDOW: Duration = Duration::from_micros(1_450);
const WINDOW_PER_WRITE: Duration = Duration::from_micros(30);
const FEW_WRITES: u32 = 5;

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
type WriteJob = Box<dyn FnOnce(&mut Connection) -> Result<Committed> + Send>;
type Committed = Box<dyn FnOnce() + Send>;

struct Transaction {
    appends: Lines,
    jobs: Vec<WriteJob>,
    done: oneshot::Sender<Result<Vec<Committed>>>,
}

impl Writer {
    pub(super) fn spawn(db: Connection, sweeper: Sweeper) -> std::io::Result<Writer> {
        let ((queue, writes), health) = (mpsc::channel(QUEUE_LENGTH), Arc::<Health>::default());
        let ((to_thread, transactions), live_rooms) = (thread_channel::channel(), sweeper.live_rooms.clone());
        let (is_open, closed) = oneshot::channel::<()>();
        std::thread::Builder::new().name("sqlite-writer".into()).spawn(move || {
            commit_each(db, sweeper, transactions);
            drop(is_open);
        })?;
        let gathering = gather_batches(writes, to_thread, move || live_rooms.count(), health.clone());
        tokio::spawn(async {
            let _waiting_for_the_close = gathering.await;
            closed.await.ok();
        });
        Ok(Writer { queue, health })
    }

    pub(in crate::store) async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<()> {
        let (done, result) = oneshot::channel();
        self.submit(Write::Append { room, facts, done }, result).await?
    }

    /// An error from `work` fails the whole batch, so it must be a fault of the database and never a refusal.
    pub(in crate::store) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, result) = oneshot::channel();
        let job: WriteJob = Box::new(move |db| {
            let output = work(db)?;
            Ok(Box::new(move || drop(done.send(output))))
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

/// How long to gather the next batch, given that the last took `interval` to gather this many writes. Under a light load
/// it is long enough to expect a few. Under a heavy one it grows too, since the processor is then the scarcer thing.
fn window(interval: Duration, writes: u32) -> Duration {
    (interval * FEW_WRITES / writes).max(SHORTEST_WINDOW + WINDOW_PER_WRITE * writes).min(LONGEST_GATHERING)
}

/// Returns the handle of whoever asked to close.
async fn gather_batches(
    mut queue: mpsc::Receiver<Write>,
    to_thread: thread_channel::Sender<Transaction>,
    live_rooms: impl Fn() -> usize,
    health: Arc<Health>,
) -> Option<oneshot::Sender<()>> {
    let (mut batch, mut waiting, mut is_gathering, mut closing) = (Vec::new(), Vec::new(), false, None);
    let mut last_batch_at = Instant::now();
    while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
        if is_gathering {
            wakeups::wait_for_input().await;
            take_queued(&mut queue, &mut batch);
        }
        let interval = std::mem::replace(&mut last_batch_at, Instant::now()).elapsed();
        is_gathering = (2..worthwhile_batch(live_rooms())).contains(&batch.len());
        if is_gathering {
            wakeups::open_window(window(interval, batch.len() as u32));
        }
        let (mut appends, mut jobs) = (Lines::default(), Vec::new());
        for write in batch.drain(..) {
            match write {
                Write::Append { room, facts, done } => {
                    appends.push(room, &facts);
                    waiting.push(done);
                }
                Write::Job(job) => jobs.push(job),
                Write::Close(done) => {
                    queue.close();
                    closing = Some(done);
                }
            }
        }
        let (done, committed) = oneshot::channel();
        to_thread.send(Transaction { appends, jobs, done }).ok();
        let committed = committed.await.unwrap_or_else(|_| Err(StoreError::closed()));
        health.note_write(&committed);
        // Rooms are woken from here and not from the thread, so that a batch costs the runtime one wake-up.
        let result = committed.map(|reports| reports.into_iter().for_each(|report| report()));
        for done in waiting.drain(..) {
            done.send(result.clone()).ok();
        }
    }
    closing
}

fn commit_each(mut db: Connection, mut sweeper: Sweeper, transactions: thread_channel::Receiver<Transaction>) {
    for Transaction { appends, jobs, done } in transactions {
        let began = Instant::now();
        let committed = commit(&mut db, appends, jobs, &mut sweeper);
        match committed {
            Ok(_) => metrics::time_commit(began.elapsed()),
            // This fails harmlessly if SQLite has rolled back by itself, as it does on a full disk.
            Err(_) => _ = db.execute_batch("ROLLBACK"),
        }
        done.send(committed).ok();
        wakeups::wake_workers();
    }
    if let Err((_, error)) = db.close() {
        tracing::warn!(%error, "cannot close the database");
    }
}

fn commit(db: &mut Connection, appends: Lines, jobs: Vec<WriteJob>, sweeper: &mut Sweeper) -> Result<Vec<Committed>> {
    sweeper.note_batch(appends.bytes(), jobs.len());
    // One statement is a transaction already.
    let has_several = !jobs.is_empty() || sweeper.is_due();
    if has_several {
        db.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
    }
    if appends.bytes() > 0 {
        db.prepare_cached("INSERT INTO journal (lines) VALUES ($1)")?.execute([appends.into_text()])?;
    }
    let committed = jobs.into_iter().map(|job| job(db)).collect::<Result<_>>()?;
    sweeper.sweep_if_due(db)?;
    if has_several {
        db.prepare_cached("COMMIT")?.execute([])?;
    }
    Ok(committed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_is_shortest_under_a_middling_load() {
        let micros = |(ms, writes)| window(Duration::from_millis(ms), writes).as_micros();
        assert_eq!([(4, 2), (2, 4), (2, 10), (3, 50), (4, 120)].map(micros), [4_000, 2_500, 1_750, 2_950, 4_000]);
    }
}
