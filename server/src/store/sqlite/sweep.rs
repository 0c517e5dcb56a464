//! Dropping the facts of finished rooms. Each row of the journal mixes many rooms, so this walks it in order, a
//! stretch at a time and somewhat faster than it grows, and merges what is still live in each stretch into one row.

use std::sync::Arc;

use boardwire_protocol::RoomId;
use foldhash::HashSet;
use memchr::memchr_iter;
use parking_lot::Mutex;
use rusqlite::Connection;

use crate::store::Result;
use crate::store::error::corrupt;
use crate::store::lines::split_line;

/// Small enough that its copies stay in the processor's cache, and the moves behind it hardly wait.
const STRETCH_BYTES: usize = 64 * 1024;
/// A job may be the opening of a room, which writes a row of its own.
const BYTES_PER_JOB: usize = 1_024;

/// The `live_rooms` table in memory. A room is added before its row is written and removed after its row is deleted,
/// so a room that is missing here has certainly finished.
#[derive(Clone, Default)]
pub(in crate::store) struct LiveRooms(Arc<Mutex<HashSet<RoomId>>>);

impl LiveRooms {
    pub(super) fn load(db: &Connection) -> Result<LiveRooms> {
        let mut rooms = HashSet::default();
        for room in db.prepare("SELECT room FROM live_rooms")?.query_map([], |row| row.get::<_, String>(0))? {
            rooms.insert(room?.parse().map_err(corrupt)?);
        }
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

    fn keep_their(&self, lines: &str, kept: &mut String) {
        let (live, mut start) = (self.0.lock(), 0);
        for end in memchr_iter(b'\n', lines.as_bytes()).map(|at| at + 1).chain([lines.len()]) {
            let line = &lines[std::mem::replace(&mut start, end)..end];
            // An unreadable line is kept, since it may belong to a live room.
            if split_line(line).is_none_or(|(room, _)| live.contains(&room)) {
                kept.push_str(line);
            }
        }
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

    pub(super) fn sweep_if_due(&mut self, db: &Connection) -> Result<()> {
        if self.is_due() {
            let owed = std::mem::take(&mut self.bytes_owed);
            self.swept_up_to = sweep(db, self.swept_up_to, owed, &self.live_rooms)?.unwrap_or(0);
        }
        Ok(())
    }
}

/// Sweeps `bytes` or one stretch, whichever is more, after the row `after`. Returns the last row swept, unless it
/// reached the end.
pub(super) fn sweep(db: &Connection, after: i64, bytes: usize, live: &LiveRooms) -> Result<Option<i64>> {
    let mut stretch = db.prepare_cached("SELECT id, lines FROM journal WHERE id > $1 ORDER BY id")?;
    let (mut rows, mut kept, mut read, mut last) = (stretch.query([after])?, String::new(), 0, after);
    let is_at_the_end = loop {
        let Some(row) = rows.next()? else { break true };
        if read >= bytes.max(STRETCH_BYTES) {
            break false;
        }
        let lines = row.get_ref(1)?.as_str().map_err(corrupt)?;
        live.keep_their(lines, &mut kept);
        (read, last) = (read + lines.len(), row.get(0)?);
    };
    drop(rows);
    if kept.len() < read {
        db.prepare_cached("DELETE FROM journal WHERE id > $1 AND id <= $2")?.execute([after, last])?;
        if !kept.is_empty() {
            db.prepare_cached("INSERT INTO journal (id, lines) VALUES ($1, $2)")?.execute((last, kept))?;
        }
    }
    Ok((!is_at_the_end).then_some(last))
}
