//! Dropping the facts of finished rooms. Each row of the journal mixes many rooms, so this walks it in order, a
//! stretch at a time and somewhat faster than it grows, and merges what is still live in each stretch into one row.

use std::sync::Arc;

use boardwire_protocol::RoomId;
use foldhash::HashSet;
use memchr::memchr_iter;
use parking_lot::Mutex;
use sqlx::SqliteConnection;

use crate::store::error::corrupt;
use crate::store::lines::split_line;

/// Small enough that its copies stay in the processor's cache, and the moves behind it hardly wait.
const STRETCH_BYTES: usize = 64 * 1024;
const ROWS_AT_MOST: i64 = 4_096;
/// A job may be the opening of a room, which writes a row of its own.
const BYTES_PER_JOB: usize = 1_024;

/// The `live_rooms` table in memory. A room is added before its row is written and removed after its row is deleted,
/// so a room that is missing here has certainly finished.
#[derive(Clone, Default)]
pub(in crate::store) struct LiveRooms(Arc<Mutex<HashSet<RoomId>>>);

impl LiveRooms {
    pub(super) async fn load(db: &mut SqliteConnection) -> sqlx::Result<LiveRooms> {
        let rooms: Vec<String> = sqlx::query_scalar("SELECT room FROM live_rooms").fetch_all(db).await?;
        let rooms = rooms.iter().map(|room| room.parse().map_err(corrupt)).collect::<sqlx::Result<_>>()?;
        Ok(LiveRooms(Arc::new(Mutex::new(rooms))))
    }

    /// Returns `false` if it was there already.
    pub(in crate::store) fn add(&self, room: RoomId) -> bool {
        self.0.lock().insert(room)
    }

    pub(in crate::store) fn remove(&self, room: RoomId) {
        self.0.lock().remove(&room);
    }

    pub(super) fn contains(&self, room: RoomId) -> bool {
        self.0.lock().contains(&room)
    }

    pub(super) fn count(&self) -> usize {
        self.0.lock().len()
    }

    fn keep_their(&self, lines: &str) -> String {
        let (live, mut kept, mut start) = (self.0.lock(), String::with_capacity(lines.len()), 0);
        for end in memchr_iter(b'\n', lines.as_bytes()).map(|at| at + 1).chain([lines.len()]) {
            let line = &lines[std::mem::replace(&mut start, end)..end];
            // An unreadable line is kept, since it may belong to a live room.
            if split_line(line).is_none_or(|(room, _)| live.contains(&room)) {
                kept.push_str(line);
            }
        }
        kept
    }
}

pub(super) struct Sweeper {
    pub live_rooms: LiveRooms,
    swept_up_to: i64,
    bytes_owed: usize,
    is_idle: bool,
}

impl Sweeper {
    pub(super) fn new(live_rooms: LiveRooms) -> Sweeper {
        Sweeper { live_rooms, swept_up_to: 0, bytes_owed: 0, is_idle: false }
    }

    /// One that never sweeps, for a process that cannot know which rooms are live.
    pub(super) fn idle() -> Sweeper {
        Sweeper { is_idle: true, ..Sweeper::new(LiveRooms::default()) }
    }

    pub(super) fn note_batch(&mut self, bytes: usize, jobs: usize) {
        self.bytes_owed += (bytes + jobs * BYTES_PER_JOB) * 3 / 2;
    }

    pub(super) fn is_due(&self) -> bool {
        self.bytes_owed >= STRETCH_BYTES && !self.is_idle
    }

    pub(super) async fn sweep_if_due(&mut self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        if self.is_due() {
            let owed = std::mem::take(&mut self.bytes_owed);
            self.swept_up_to = sweep(db, self.swept_up_to, owed, &self.live_rooms).await?.unwrap_or(0);
        }
        Ok(())
    }
}

/// Sweeps `bytes` or one stretch, whichever is more, after the row `after`. Returns the last row swept, unless it
/// reached the end.
pub(super) async fn sweep(
    db: &mut SqliteConnection,
    after: i64,
    bytes: usize,
    live: &LiveRooms,
) -> sqlx::Result<Option<i64>> {
    let bytes = bytes.max(STRETCH_BYTES);
    // Counted in SQL and fetched as one value, because every row that comes back costs a hand-over between threads.
    let stretch = sqlx::query_as(
        "WITH RECURSIVE walk (id, rows, bytes) AS (
             SELECT $1, 0, 0
             UNION ALL
             SELECT next.id, rows + 1, bytes + octet_length(next.lines) FROM walk
             JOIN journal next ON next.id = (SELECT min(id) FROM journal WHERE id > walk.id) WHERE bytes < $2 AND rows < $3
         ), last AS MATERIALIZED (SELECT max(id) AS id FROM walk)
         SELECT last.id, last.id >= coalesce((SELECT max(id) FROM journal), 0),
             (SELECT group_concat(lines, '' ORDER BY id) FROM journal WHERE id > $1 AND id <= last.id)
         FROM last",
    );
    let (last, at_the_end, lines): (i64, bool, Option<String>) =
        stretch.bind(after).bind(bytes as i64).bind(ROWS_AT_MOST).fetch_one(&mut *db).await?;
    let lines = lines.unwrap_or_default();
    let kept = live.keep_their(&lines);
    if kept.len() < lines.len() {
        let merge = sqlx::query(
            "DELETE FROM journal WHERE id > $1 AND id <= $2;
             INSERT INTO journal (id, lines) SELECT $2, $3 WHERE $3 != ''",
        );
        merge.bind(after).bind(last).bind(kept).execute(db).await?;
    }
    Ok((!at_the_end).then_some(last))
}
