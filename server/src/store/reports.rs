//! Players' reports of each other. A report copies no chat: it keeps its room's lines in `chat_log` from being deleted.

use boardwire_protocol::{Player, RoomId};
use uuid::Uuid;

use super::locks::Locks;
use super::sql::{Row, sql};
use super::{Result, Store};
use crate::support::time::UnixMs;

/// For one reporter. Those that the operator has closed do not count.
pub(crate) const MOST_REPORTS_A_DAY: usize = 20;
const DAY_MS: i64 = 24 * 3_600_000;

/// The lines that a room still shows, but that are too old for the log or came through a node of release 0.1.0.
const LOG_WHAT_IS_SHOWN: &str = "INSERT INTO chat_log (room, player, name, text, said_at)
     SELECT c.room, c.player, p.name, c.text, 0 FROM chat c JOIN players p ON p.id = c.player
     WHERE c.room = $1 AND (SELECT 1 FROM chat_log l WHERE l.player = c.player AND l.room = $1 AND l.text = c.text LIMIT 1) IS NULL
     ORDER BY c.id";

pub(crate) struct Complaint {
    pub reporter: Uuid,
    pub player: Player,
    pub room: Option<RoomId>,
    pub reason: String,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Filing {
    Filed(i64),
    NoSuchRoom,
    TooMany,
}

pub(crate) struct Report {
    pub id: i64,
    pub reporter: Uuid,
    /// `None` once the reporter is deleted.
    pub reporter_name: Option<String>,
    pub player: Uuid,
    /// The player's name when they were reported.
    pub name: String,
    pub room: Option<RoomId>,
    last_line: i64,
    pub reason: String,
    pub created_at: UnixMs,
}

pub(crate) struct ReportedLine {
    pub player: Uuid,
    pub name: String,
    pub text: String,
    /// Not known of a line that was too old for the log.
    pub said_at: Option<UnixMs>,
}

impl Store {
    /// Filing the same complaint again gives the same report, which then also has what has been said since.
    pub(crate) async fn file_report(&self, complaint: Complaint, now: UnixMs) -> Result<Filing> {
        let Complaint { reporter, player, room, reason } = complaint;
        self.transact(Locks::players([reporter, player.id]), move |mut db| {
            Box::pin(async move {
                let known = sql("SELECT 1 FROM live_rooms WHERE room = $1 UNION ALL SELECT 1 FROM records WHERE room = $1
                     UNION ALL SELECT 1 FROM chat_log WHERE room = $1 LIMIT 1");
                if room.is_some() && db.rows(known.bind(room)).await?.is_empty() {
                    return Ok(Filing::NoSuchRoom);
                }
                let recent = sql("SELECT id, player, room, reason FROM reports WHERE reporter = $1 AND created_at > $2");
                let read = |row: &Row| Ok((row.get::<i64>(0)?, (row.get(1)?, row.get(2)?, row.get(3)?)));
                let recent = db.all(recent.bind(reporter).bind(now.0 - DAY_MS), read).await?;
                let about = (player.id, room, reason);
                let id = match recent.iter().find(|(_, earlier)| *earlier == about) {
                    Some(&(id, _)) => id,
                    None if recent.len() >= MOST_REPORTS_A_DAY => return Ok(Filing::TooMany),
                    None => {
                        let add = sql("INSERT INTO reports (reporter, player, name, room, reason, created_at, last_line)
                             VALUES ($1, $2, $3, $4, $5, $6, 0) RETURNING id");
                        let add = add.bind(reporter).bind(player.id).bind(player.name).bind(room).bind(about.2).bind(now);
                        db.all(add, |row| row.get(0)).await?[0]
                    }
                };
                let keep_chat = sql(format!(
                    "{LOG_WHAT_IS_SHOWN};
                     UPDATE reports SET last_line = coalesce((SELECT max(id) FROM chat_log WHERE room = $1), 0) WHERE id = $2"
                ));
                db.execute(keep_chat.bind(room).bind(id)).await?;
                Ok(Filing::Filed(id))
            })
        })
        .await
    }

    /// The open reports from the number `first` on, oldest first.
    pub(crate) async fn reports(&self, first: i64, limit: usize) -> Result<Vec<Report>> {
        let page =
            sql("SELECT r.*, (SELECT name FROM players WHERE id = reporter AND kind != 'deleted') AS reporter_name
             FROM reports r WHERE r.id >= $1 ORDER BY r.id LIMIT $2");
        self.all(page.bind(first).bind(limit), |row| {
            Ok(Report {
                id: row.get("id")?,
                reporter: row.get("reporter")?,
                reporter_name: row.get("reporter_name")?,
                player: row.get("player")?,
                name: row.get("name")?,
                room: row.get("room")?,
                last_line: row.get("last_line")?,
                reason: row.get("reason")?,
                created_at: row.get("created_at")?,
            })
        })
        .await
    }

    /// The first lines of its room's chat, or all of them.
    pub(crate) async fn reported_chat(&self, report: &Report, limit: Option<usize>) -> Result<Vec<ReportedLine>> {
        let lines = sql("SELECT player, name, text, said_at FROM chat_log WHERE room = $1 AND id <= $2
             ORDER BY said_at != 0, id LIMIT $3");
        let limit = limit.map_or(i64::MAX, |limit| limit as i64);
        self.all(lines.bind(report.room).bind(report.last_line).bind(limit), |row| {
            let said_at = Some(row.get("said_at")?).filter(|&at| at != UnixMs(0));
            Ok(ReportedLine { player: row.get("player")?, name: row.get("name")?, text: row.get("text")?, said_at })
        })
        .await
    }

    /// The next purge deletes the old lines that only it was keeping.
    pub(crate) async fn close_report(&self, report: &Report) -> Result<()> {
        self.write(Locks::none(), [sql("DELETE FROM reports WHERE id = $1").bind(report.id)]).await
    }

    /// The deleted accounts that still have lines in the room's log, under the names that they spoke by.
    pub(crate) async fn deleted_speakers(&self, room: RoomId) -> Result<Vec<Player>> {
        let speakers = sql("SELECT DISTINCT l.player, l.name FROM chat_log l JOIN players p ON p.id = l.player
             WHERE l.room = $1 AND p.kind = 'deleted'");
        self.all(speakers.bind(room), |row| Ok(Player::new(row.get(0)?, row.get(1)?, false, false))).await
    }
}
