//! Hosted bots' games and logs. The JSON of `TurnLog` and `BotFailure` is stored, which is safe as they only ever gain.

use boardwire_games::Seat;
use boardwire_protocol::RoomId;
use boardwire_protocol::api::{BotFailure, BotGame, BotLog};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, Row};
use uuid::Uuid;

use super::records::{SELECT_RECORDS, read_record};
use super::writer::Statement;
use super::{Result, Store};
use crate::room::{Fact, Origin, Record};

const GAMES_KEPT: i64 = 64;

/// For the transaction that opens a room.
pub(super) fn seat_bot(room: RoomId, fact: &Fact) -> Option<Statement> {
    let Fact::Seated { seat, occupant } = fact else { return None };
    let version = occupant.version?;
    let add = sqlx::query(
        "INSERT INTO bot_games (bot, room, seat, version) SELECT b.id, l.room, $3, $4 FROM bots b, live_rooms l
         WHERE b.id = $1 AND l.room = $2",
    );
    Some(add.bind(occupant.id).bind(room.to_string()).bind(seat.index() as i64).bind(version))
}

/// For the transaction that records a game. It also counts a game from the queue against the bot's allowance, and
/// takes a bot that failed out of the queue.
pub(super) fn keep_log(record: &Record, log: BotLog) -> Statement {
    let failed = record.forfeit_cause.is_some() && record.outcome.winner != Some(log.seat);
    sqlx::query(
        "UPDATE bot_games SET failure = $3, turns = $4 WHERE bot = $1 AND room = $2;
         DELETE FROM bot_games WHERE id IN
             (SELECT id FROM bot_games WHERE bot = $1 AND turns IS NOT NULL ORDER BY id DESC LIMIT -1 OFFSET $5);
         UPDATE bots SET bot_games_left = bot_games_left - 1 WHERE id = $1 AND $6 AND $7 AND bot_games_left > 0;
         UPDATE bots SET queue = NULL WHERE id = $1 AND $6 AND $8",
    )
    .bind(record.seats[log.seat].id)
    .bind(record.room.to_string())
    .bind(log.failure.map(Json))
    .bind(Json(log.turns))
    .bind(GAMES_KEPT)
    .bind(record.settings.origin == Origin::Queue)
    .bind(record.seats[log.seat.other()].bot)
    .bind(failed)
}

impl Store {
    /// Newest first.
    pub(crate) async fn bot_games(&self, bot: Uuid) -> Result<Vec<BotGame>> {
        let games = sqlx::query(AssertSqlSafe(format!(
            "SELECT played.*, g.seat, g.version, g.failure FROM bot_games g JOIN ({SELECT_RECORDS}) AS played
             ON played.room = g.room WHERE g.bot = $1 ORDER BY played.record DESC"
        )))
        .bind(bot)
        .try_map(|row| {
            let (record, seat) = (read_record(&row)?, seat(&row)?);
            let (opponent, ended_at) = (record.seats[seat.other()].player(), record.ended_at.rfc3339());
            let mut game = BotGame::new(record.room, seat, row.try_get("version")?, opponent, record.outcome, ended_at);
            game.failure = failure(&row)?;
            Ok(game)
        });
        Ok(games.fetch_all(&self.readers).await?)
    }

    pub(crate) async fn bot_log(&self, bot: Uuid, room: RoomId) -> Result<Option<BotLog>> {
        let log = sqlx::query(
            "SELECT seat, version, failure, turns FROM bot_games WHERE bot = $1 AND room = $2 AND turns IS NOT NULL",
        )
        .bind(bot)
        .bind(room.as_str())
        .try_map(|row| {
            let mut log = BotLog::new(seat(&row)?, row.try_get("version")?);
            (log.turns, log.failure) = (row.try_get::<Json<_>, _>("turns")?.0, failure(&row)?);
            Ok(log)
        });
        Ok(log.fetch_optional(&self.readers).await?)
    }
}

fn seat(row: &SqliteRow) -> sqlx::Result<Seat> {
    Ok(Seat::BOTH[usize::from(row.try_get::<bool, _>("seat")?)])
}

fn failure(row: &SqliteRow) -> sqlx::Result<Option<BotFailure>> {
    Ok(row.try_get::<Option<Json<_>>, _>("failure")?.map(|failure| failure.0))
}
