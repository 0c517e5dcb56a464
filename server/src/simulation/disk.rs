//! A journal that is slow and sometimes fails. What it holds is in the audit's [`Archive`](super::audit::Archive).

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use boardwire_protocol::api::BotLog;
use boardwire_protocol::{Error, RatingChange, RoomId};
use parking_lot::Mutex;
use rand::RngExt;
use rand::rngs::StdRng;
use uuid::Uuid;

use super::audit::{Audit, Write};
use crate::domain::rating::{self, Rating};
use crate::domain::room::{ChatEntry, Fact, Record};
use crate::rooms::Journal;
use crate::support::errors::unavailable;

/// Far more than a seed needs. A server stuck in a loop would otherwise hang the test without naming the seed.
const MOST_WAITS: u32 = 5_000;

pub(super) struct Disk {
    audit: Arc<Mutex<Audit>>,
    rng: Mutex<StdRng>,
    slowest_ms: u64,
    waits: AtomicU32,
    failures_left: AtomicU32,
    /// Writes that are stored, and whose rooms do not know it yet.
    unconfirmed: AtomicU32,
}

impl Disk {
    pub(super) fn new(audit: Arc<Mutex<Audit>>, rng: StdRng, slowest_ms: u64) -> Disk {
        Disk {
            audit,
            rng: Mutex::new(rng),
            slowest_ms,
            waits: 0.into(),
            failures_left: 0.into(),
            unconfirmed: 0.into(),
        }
    }

    pub(super) fn fail_the_next(&self, writes: u32) {
        self.failures_left.store(writes, Ordering::Relaxed);
    }

    pub(super) fn has_unconfirmed_writes(&self) -> bool {
        self.unconfirmed.load(Ordering::Relaxed) > 0
    }

    async fn delay(&self) {
        assert!(self.waits.fetch_add(1, Ordering::Relaxed) < MOST_WAITS, "the server never stops using its journal");
        let ms = self.rng.lock().random_range(0..=self.slowest_ms);
        if ms == 0 { tokio::task::yield_now().await } else { tokio::time::sleep(Duration::from_millis(ms)).await }
    }

    async fn write(&self, room: RoomId, write: Write) -> Result<(), Error> {
        self.audit.lock().begin_write(room, &write);
        self.delay().await;
        if self.failures_left.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_ok() {
            self.audit.lock().fail_write(room, &write);
            return Err(unavailable());
        }
        self.audit.lock().store(room, write);
        self.unconfirmed.fetch_add(1, Ordering::Relaxed);
        self.delay().await;
        self.unconfirmed.fetch_sub(1, Ordering::Relaxed);
        Ok(())
    }
}

#[async_trait]
impl Journal for Disk {
    async fn open(&self, room: RoomId, facts: &[Fact], previous: Option<RoomId>) -> Result<(), Error> {
        self.write(room, Write::Open { facts: facts.to_vec(), previous }).await
    }

    async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<(), Error> {
        self.write(room, Write::Append(facts)).await
    }

    async fn finish(&self, mut record: Record, _: Vec<BotLog>) -> Result<Option<[RatingChange; 2]>, Error> {
        let before = [Rating::default(); 2];
        let ratings =
            record.moves_ratings().then(|| rating::changes(before, rating::rate(before, record.outcome.winner)));
        record.ratings = ratings;
        self.write(record.room, Write::Finish(Box::new(record))).await.map(|()| ratings)
    }

    async fn discard(&self, room: RoomId) -> Result<(), Error> {
        self.write(room, Write::Discard).await
    }

    async fn add_chat(&self, room: RoomId, entry: &ChatEntry) -> Result<bool, Error> {
        self.write(room, Write::Chat(entry.clone())).await.map(|()| true)
    }

    async fn chat_of(&self, room: RoomId) -> Result<Vec<ChatEntry>, Error> {
        Ok(self.audit.lock().archive.0[&room].chat.clone())
    }

    async fn record(&self, room: RoomId) -> Result<Option<Record>, Error> {
        self.delay().await;
        Ok(self.audit.lock().archive.0.get(&room).and_then(|stored| stored.record.clone()))
    }

    async fn live_log(&self, room: RoomId) -> Result<Vec<Fact>, Error> {
        let log = self.audit.lock().archive.live().find(|&(id, _)| id == room).map(|(_, stored)| stored.log.clone());
        Ok(log.unwrap_or_default())
    }

    /// The simulated players block no one.
    async fn has_block_between(&self, _: Uuid, _: Uuid) -> Result<bool, Error> {
        Ok(false)
    }
}
