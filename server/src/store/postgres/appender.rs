//! Group commit for moves: whatever rooms append during one commit becomes the next statement, on a connection that no
//! other work can hold up.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use boardwire_protocol::RoomId;
use sqlx::PgConnection;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::TIMEOUT;
use super::commit::commit_by;
use super::pool::{Pool, with_deadline};
use crate::domain::room::Fact;
use crate::store::group_commit::{MAX_BATCH, gather};
use crate::store::health::Health;
use crate::store::lines::Lines;
use crate::store::{Result, StoreError};

/// Each room has at most one append in flight, and waits when this many are queued.
const QUEUE_LENGTH: usize = 16_384;

#[derive(Clone)]
pub(in crate::store) struct Appender {
    queue: mpsc::Sender<Append>,
    pool: Arc<Pool>,
}

struct Append {
    room: RoomId,
    lines: String,
    is_probe: bool,
    deadline: Instant,
    done: oneshot::Sender<Result<()>>,
}

impl Appender {
    pub(super) fn spawn(pool: Arc<Pool>, node: Option<i64>, health: Arc<Health>) -> Appender {
        let (queue, receiver) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(append_batches(receiver, pool.clone(), node, health));
        Appender { queue, pool }
    }

    pub(in crate::store) async fn append(&self, room: RoomId, facts: &[Fact]) -> Result<()> {
        self.submit(room, Lines::of(room, facts), false).await
    }

    /// Commits as an append does, but stores nothing.
    pub(in crate::store) async fn probe(&self) -> Result<()> {
        self.submit(RoomId::from_bits(0), String::new(), true).await
    }

    /// Waits for the appends that are queued.
    pub(super) async fn close(&self) {
        self.append(RoomId::from_bits(0), &[]).await.ok();
        self.pool.close().await;
    }

    async fn submit(&self, room: RoomId, lines: String, is_probe: bool) -> Result<()> {
        let (done, result) = oneshot::channel();
        let append = Append { room, lines, is_probe, deadline: Instant::now() + TIMEOUT, done };
        self.queue.send(append).await.map_err(|_| StoreError::closed())?;
        result.await.map_err(|_| StoreError::closed())?
    }
}

async fn append_batches(mut queue: mpsc::Receiver<Append>, pool: Arc<Pool>, node: Option<i64>, health: Arc<Health>) {
    let (mut batch, mut crowded) = (Vec::new(), false);
    while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
        if crowded {
            gather(&mut queue, &mut batch, health.live_rooms.load(Ordering::Relaxed)).await;
        }
        crowded = batch.len() > 1;
        let result = commit(&pool, node, &batch).await;
        health.note_write(&result);
        for append in batch.drain(..) {
            append.done.send(result.clone()).ok();
        }
    }
}

async fn commit(pool: &Pool, node: Option<i64>, batch: &[Append]) -> Result<()> {
    let deadline = batch[0].deadline;
    let mut conn = with_deadline(deadline, pool.acquire(None)).await?;
    let inserted = commit_by(deadline, insert(&mut conn.db, node, batch)).await;
    conn.release(inserted)
}

/// One statement is a transaction already. Lines of a room that has ended are dropped, as nothing would delete them.
///
/// Only a commit that has written to the log waits for the disk and the standby. A probe does so by locking a row.
async fn insert(db: &mut PgConnection, node: Option<i64>, batch: &[Append]) -> sqlx::Result<()> {
    let (rooms, lines): (Vec<_>, Vec<_>) = batch.iter().map(|it| (it.room.as_str(), it.lines.as_str())).unzip();
    let insert = sqlx::query(
        "WITH added AS (
             INSERT INTO journal (room, lines)
             SELECT room, lines FROM unnest($1, $2) WITH ORDINALITY AS batch (room, lines, place)
             WHERE (SELECT hold_lease($3)) AND lines != '' AND (SELECT true FROM live_rooms WHERE room = batch.room)
             ORDER BY place
         ) SELECT FROM _sqlx_migrations WHERE $4 AND version = 1 FOR KEY SHARE",
    );
    insert.bind(rooms).bind(lines).bind(node).bind(batch.iter().any(|it| it.is_probe)).execute(db).await.map(drop)
}
