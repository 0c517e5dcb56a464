//! The logs of waiting and live rooms.

use std::collections::HashMap;

use boardwire_protocol::RoomId;
use sqlx::SqliteConnection;

use super::{Result, Store, StoreError, corrupt};
use crate::room::Fact;

impl Store {
    /// Starts a room's log. `previous` is the game that this is the rematch of.
    pub(crate) async fn open_room(&self, room: RoomId, facts: &[Fact], previous: Option<RoomId>) -> Result<()> {
        let mut appends = Appends::default();
        appends.push(room, facts);
        let opening = self.writer.run(move |db| {
            Box::pin(async move {
                let opened = sqlx::query(
                    "INSERT INTO live_rooms SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM records WHERE room = $1)
                     ON CONFLICT DO NOTHING",
                );
                if opened.bind(room.as_str()).execute(&mut *db).await?.rows_affected() == 0 {
                    return Ok(false);
                }
                appends.insert(db).await?;
                if let Some(previous) = previous {
                    let link = sqlx::query("UPDATE records SET next_room = $1 WHERE room = $2");
                    link.bind(room.as_str()).bind(previous.as_str()).execute(db).await?;
                }
                Ok(true)
            })
        });
        opening.await?.then_some(()).ok_or_else(|| StoreError(format!("the room id {room} is taken")))
    }

    pub(crate) async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<()> {
        self.writer.append(room, facts).await
    }

    /// Forgets a room whose game never began.
    pub(crate) async fn discard_room(&self, room: RoomId) -> Result<()> {
        let discard = sqlx::query("DELETE FROM live_rooms WHERE room = $1; DELETE FROM chat WHERE room = $1");
        self.writer.execute(discard.bind(room.to_string())).await.map(drop)
    }

    /// Whether writes work. After a failure this tries one, since on a quiet server nothing else would.
    pub(crate) async fn is_writable(&self) -> bool {
        // The room is not live, so the sweep removes the fact.
        !self.writer.is_failing() || self.append(RoomId::from_bits(0), vec![Fact::Recovered]).await.is_ok()
    }

    /// Sweeps the whole journal now, without holding up moves.
    pub(super) async fn sweep_journal(&self) -> Result<()> {
        let mut next = Some(0);
        while let Some(after) = next {
            next = self.writer.run(move |db| Box::pin(sweep(db, after, Sweeper::STRETCH))).await?;
        }
        Ok(())
    }

    /// The log of every waiting and live room. One that cannot be read does not take the others with it.
    pub(crate) async fn live_logs(&self) -> Result<Vec<(RoomId, Result<Vec<Fact>>)>> {
        let rows: Vec<(String, String)> =
            sqlx::query_as("SELECT room, fact FROM journal WHERE room IN live_rooms ORDER BY id")
                .fetch_all(&self.readers)
                .await?;
        let mut logs: HashMap<RoomId, Vec<String>> = HashMap::new();
        for (room, fact) in rows {
            logs.entry(room.parse().map_err(corrupt)?).or_default().push(fact);
        }
        Ok(logs.into_iter().map(|(room, facts)| (room, parse_facts(&facts))).collect())
    }

    /// One live room's log. This reads the whole journal, so it is for recovery only.
    pub(crate) async fn live_log(&self, room: RoomId) -> Result<Vec<Fact>> {
        let facts = sqlx::query_scalar("SELECT fact FROM journal WHERE room = $1 AND $1 IN live_rooms ORDER BY id");
        parse_facts(&facts.bind(room.as_str()).fetch_all(&self.readers).await?)
    }
}

fn parse_facts(facts: &[String]) -> Result<Vec<Fact>> {
    facts.iter().map(|fact| serde_json::from_str(fact).map_err(|error| corrupt(error).into())).collect()
}

/// Facts on their way into the journal, as the members of one JSON object in which a room may be a key many times.
#[derive(Default)]
pub(super) struct Appends {
    members: Vec<u8>,
    count: usize,
}

impl Appends {
    pub(super) fn push(&mut self, room: RoomId, facts: &[Fact]) {
        for fact in facts {
            self.members.extend(if self.count == 0 { b"{\"" } else { b",\"" });
            self.members.extend(room.as_str().as_bytes());
            self.members.extend(b"\":");
            serde_json::to_writer(&mut self.members, fact).expect("facts have only string keys");
            self.count += 1;
        }
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) async fn insert(mut self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        if self.count > 0 {
            self.members.push(b'}');
            let object = String::from_utf8(self.members).map_err(corrupt)?;
            // For a fact that is a JSON string, `value` has lost its quotes.
            sqlx::query(
                "INSERT INTO journal (room, fact)
                 SELECT key, iif(type = 'text', json_quote(value), value) FROM json_each($1)",
            )
            .bind(object)
            .execute(db)
            .await?;
        }
        Ok(())
    }
}

/// Deletes the facts of finished rooms. Deleting each room's as it ends would dirty a page per move, so this instead
/// walks the journal in order, a stretch at a time, at twice the pace at which it grows.
#[derive(Default)]
pub(super) struct Sweeper {
    swept_up_to: i64,
    rows_owed: usize,
}

impl Sweeper {
    const STRETCH: usize = 2_048;

    /// A job may be the opening of a room, which writes this many facts of its own.
    const ROWS_PER_JOB: usize = 4;

    pub(super) fn note_batch(&mut self, appended: usize, jobs: usize) {
        self.rows_owed += 2 * (appended + jobs * Sweeper::ROWS_PER_JOB);
    }

    pub(super) fn is_due(&self) -> bool {
        self.rows_owed >= Sweeper::STRETCH
    }

    pub(super) async fn sweep_if_due(&mut self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        if !self.is_due() {
            return Ok(());
        }
        let stretch = std::mem::take(&mut self.rows_owed);
        self.swept_up_to = sweep(db, self.swept_up_to, stretch).await?.unwrap_or(0);
        Ok(())
    }
}

/// Sweeps this many rows after the id `after`, and returns the last one's id unless it reached the end.
async fn sweep(db: &mut SqliteConnection, after: i64, rows: usize) -> sqlx::Result<Option<i64>> {
    let last = sqlx::query_scalar("SELECT id FROM journal WHERE id > $1 ORDER BY id LIMIT 1 OFFSET $2");
    let last: Option<i64> = last.bind(after).bind(rows as i64).fetch_optional(&mut *db).await?;
    let delete = sqlx::query("DELETE FROM journal WHERE id > $1 AND id <= $2 AND room NOT IN live_rooms");
    delete.bind(after).bind(last.unwrap_or(i64::MAX)).execute(db).await?;
    Ok(last)
}
