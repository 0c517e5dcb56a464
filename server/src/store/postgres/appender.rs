//! The task that stores moves. Whatever rooms append during one commit becomes the next statement, on a connection
//! that no other work can hold up.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use boardwire_protocol::RoomId;
use sqlx::PgConnection;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::pool::Pool;
use super::{PATIENCE, commit_by};
use crate::room::Fact;
use crate::store::batch::{MAX_BATCH, gather};
use crate::store::health::Health;
use crate::store::lines::Lines;
use crate::store::{Result, StoreError};

/// Each room has at most one append in flight, and waits when this many are queued.
const QUEUE_LENGTH: usize = 16_384;

pub(in crate::store) struct Appender {
    queue: mpsc::Sender<Append>,
    pool: Arc<Pool>,
}

struct Append {
    room: RoomId,
    lines: String,
    deadline: Instant,
    done: oneshot::Sender<Result<()>>,
}

impl Appender {
    pub(super) fn spawn(pool: Pool, node: Option<i64>, health: Arc<Health>) -> Appender {
        let ((queue, receiver), pool) = (mpsc::channel(QUEUE_LENGTH), Arc::new(pool));
        tokio::spawn(append_batches(receiver, pool.clone(), node, health));
        Appender { queue, pool }
    }

    pub(in crate::store) async fn append(&self, room: RoomId, facts: &[Fact]) -> Result<()> {
        let (done, result) = oneshot::channel();
        let append = Append { room, lines: Lines::of(room, facts), deadline: Instant::now() + PATIENCE, done };
        self.queue.send(append).await.map_err(|_| StoreError::closed())?;
        result.await.map_err(|_| StoreError::closed())?
    }

    /// Goes the way of an append, behind those that are queued, but stores nothing.
    pub(in crate::store) async fn probe(&self) -> Result<()> {
        self.append(RoomId::from_bits(0), &[]).await
    }

    pub(super) async fn close(&self) {
        self.probe().await.ok();
        self.pool.close().await;
    }
}

async fn append_batches(mut queue: mpsc::Receiver<Append>, pool: Arc<Pool>, node: Option<i64>, health: Arc<Health>) {
    let (mut batch, mut crowded) = (Vec::new(), false);
    while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
        if crowded {
            gather(&mut queue, &mut batch, health.live_rooms.load(Ordering::Relaxed)).await;
        }
        crowded = batch.len() > 1;
        health.note_batch(batch.len());
        let result = commit(&pool, node, &batch).await;
        health.note_write(&result);
        for append in batch.drain(..) {
            append.done.send(result.clone()).ok();
        }
    }
}

async fn commit(pool: &Pool, node: Option<i64>, batch: &[Append]) -> Result<()> {
    let deadline = batch[0].deadline;
    let mut lent = pool.lend(deadline).await?;
    let inserted = commit_by(deadline, insert(&mut lent.db, node, batch)).await;
    lent.give_back(inserted)
}

/// One statement is a transaction already. Nothing would delete the lines of a room that has ended, so it gets none.
async fn insert(db: &mut PgConnection, node: Option<i64>, batch: &[Append]) -> sqlx::Result<()> {
    let (rooms, lines): (Vec<_>, Vec<_>) = batch.iter().map(|it| (it.room.as_str(), it.lines.as_str())).unzip();
    let insert = sqlx::query(
        "INSERT INTO journal (room, lines)
         SELECT room, lines FROM unnest($1, $2) WITH ORDINALITY AS batch (room, lines, place)
         WHERE (SELECT hold_lease($3)) AND lines != '' AND (SELECT true FROM live_rooms WHERE room = batch.room) ORDER BY place",
    );
    insert.bind(rooms).bind(lines).bind(node).execute(db).await.map(drop)
}
