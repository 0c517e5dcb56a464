//! Every record in the order of its id, for a reader that must see each exactly once.
//!
//! SQLite commits ids in order. On PostgreSQL a gap may be a record whose transaction has yet to commit. So a reader
//! passes a gap only once the transactions that were writing to `records` have ended, which it sees in `pg_locks`. A
//! transaction takes that lock before it draws an id, and holds it until its commit is visible. Writers do nothing extra.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::records::{SELECT_RECORDS, read_record};
use super::sql::{Row, Statement, sql};
use super::{Result, Store};
use crate::domain::room::Record;

/// How long a page waits for writers, before it ends at the gap instead.
const WAIT_FOR_WRITERS: Duration = Duration::from_millis(500);
const LOOK_EVERY: Duration = Duration::from_millis(10);

/// What a site calls a game and its players.
pub(crate) struct SiteIds {
    pub reference: Option<String>,
    pub external_ids: [Option<String>; 2],
}

impl Store {
    /// Up to `limit` records after a position, each with its own. No record will ever appear among those returned.
    pub(crate) async fn results<T: Send>(
        &self,
        after: i64,
        limit: usize,
        summarise: fn(Record, SiteIds) -> T,
    ) -> Result<Vec<(i64, T)>> {
        let read_until = |last: i64| self.all(page(after, last, limit), move |row| read_result(row, summarise));
        let mut results = read_until(i64::MAX).await?;
        let unbroken =
            results.iter().zip(after..).take_while(|((position, _), before)| position - 1 == *before).count();
        if self.is_shared() && unbroken < results.len() {
            if self.wait_for_writers().await? {
                return read_until(results[results.len() - 1].0).await;
            }
            results.truncate(unbroken);
        }
        Ok(results)
    }

    /// No record has had a higher position, not even one that has been removed.
    pub(crate) async fn highest_position(&self) -> Result<i64> {
        let highest = self.dialect().pick(
            "SELECT seq FROM sqlite_sequence WHERE name = 'records'",
            // In a sequence that is new or was restarted, `last_value` is the id that it will give next.
            "SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM records_id_seq",
        );
        Ok(self.first(sql(highest), |row| row.get(0)).await?.unwrap_or(0))
    }

    /// Returns whether every transaction that is now writing to `records` has ended in time.
    async fn wait_for_writers(&self) -> Result<bool> {
        let (began, mut writers) = (Instant::now(), self.writers().await?);
        while !writers.is_empty() && began.elapsed() < WAIT_FOR_WRITERS {
            sleep(LOOK_EVERY).await;
            writers = &writers & &self.writers().await?;
        }
        Ok(writers.is_empty())
    }

    async fn writers(&self) -> Result<HashSet<String>> {
        let writers = sql("SELECT virtualtransaction FROM pg_locks
             WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database())
                 AND relation = 'records'::regclass AND mode = 'RowExclusiveLock' AND granted");
        Ok(HashSet::from_iter(self.all(writers, |row| row.get(0)).await?))
    }
}

fn page(after: i64, last: i64, limit: usize) -> Statement {
    let page = sql(format!(
        "SELECT page.*, (SELECT key FROM room_keys WHERE room = page.room AND player = $4) AS reference
         FROM ({SELECT_RECORDS} WHERE r.id > $1 AND r.id <= $2 ORDER BY r.id LIMIT $3) AS page ORDER BY record"
    ));
    page.bind(after).bind(last).bind(limit).bind(Uuid::nil())
}

fn read_result<T>(row: &Row, summarise: fn(Record, SiteIds) -> T) -> Result<(i64, T)> {
    let external_ids = [row.get("external_id0")?, row.get("external_id1")?];
    Ok((row.get("record")?, summarise(read_record(row)?, SiteIds { reference: row.get("reference")?, external_ids })))
}
