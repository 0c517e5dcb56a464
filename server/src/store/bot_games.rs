//! Hosted bots' games and logs. The JSON of `TurnLog` and `BotFailure` is stored, so fields may only be added to them.

use boardwire_games::Seat;
use boardwire_protocol::RoomId;
use boardwire_protocol::api::{BotFailure, BotGame, BotLog, TurnLog};
use uuid::Uuid;

use super::locks::Locks;
use super::records::{SELECT_RECORDS, read_record};
use super::sql::{Dialect, Json, Row, Statement, sql};
use super::{Result, Store};
use crate::domain::room::{Cause, Fact, Occupant, Origin, Record};

const GAMES_KEPT: i64 = 64;

/// The hosted bot that this fact seats, if it does.
pub(super) fn hosted_bot(fact: &Fact) -> Option<(Seat, &Occupant)> {
    let Fact::Seated { seat, occupant } = fact else { return None };
    occupant.version.map(|_| (*seat, &**occupant))
}

/// For the transaction that opens a room.
pub(super) fn seat_bot(room: RoomId, seat: Seat, bot: &Occupant) -> Statement {
    let add = sql("INSERT INTO bot_games (bot, room, seat, version) SELECT id, $2, $3, $4 FROM bots WHERE id = $1");
    add.bind(bot.id).bind(room).bind(seat.index()).bind(bot.version)
}

/// For the transaction that records a game. It also counts a game from the queue against the bot's allowance, and
/// takes a bot that failed out of the queue.
pub(super) fn keep_log(dialect: Dialect, record: &Record, log: BotLog) -> Statement {
    let is_a_players_fault = |cause| !matches!(cause, Cause::Lost | Cause::GameFault);
    let failed = record.forfeit_cause.is_some_and(is_a_players_fault) && record.outcome.winner != Some(log.seat);
    let all = dialect.unlimited();
    sql(format!(
        "UPDATE bot_games SET failure = $3, turns = $4, seat = $9 WHERE bot = $1 AND room = $2;
         DELETE FROM bot_turns WHERE bot = $1 AND room NOT IN (SELECT room FROM bot_games WHERE bot = $1 AND turns IS NULL);
         DELETE FROM bot_games WHERE id IN
             (SELECT id FROM bot_games WHERE bot = $1 AND turns IS NOT NULL ORDER BY id DESC LIMIT {all} OFFSET $5);
         UPDATE bots SET bot_games_left = bot_games_left - 1 WHERE id = $1 AND $6 = 1 AND $7 = 1 AND bot_games_left > 0;
         UPDATE bots SET queue = NULL WHERE id = $1 AND $6 = 1 AND $8 = 1"
    ))
    .bind(record.seats[log.seat].id)
    .bind(record.room)
    .bind(log.failure.map(Json))
    .bind(Json(log.turns))
    .bind(GAMES_KEPT)
    .bind(record.settings.origin == Origin::Queue)
    .bind(record.seats[log.seat.other()].bot)
    .bind(failed)
    .bind(log.seat.index())
}

impl Store {
    /// Keeps one turn's log until the game is recorded.
    pub(crate) async fn keep_bot_turn(&self, room: RoomId, bot: Uuid, log: TurnLog) -> Result<()> {
        let keep = sql("INSERT INTO bot_turns (bot, room, turn, log)
             SELECT bot, room, $3, $4 FROM bot_games WHERE bot = $1 AND room = $2 AND turns IS NULL
             ON CONFLICT (bot, room, turn) DO UPDATE SET log = excluded.log");
        self.write(Locks::players([bot]), [keep.bind(bot).bind(room).bind(log.turn).bind(Json(log))]).await
    }

    /// The logs kept so far of a game that has yet to be recorded.
    pub(crate) async fn bot_turns(&self, room: RoomId, bot: Uuid) -> Result<Vec<TurnLog>> {
        let turns = sql("SELECT log FROM bot_turns WHERE bot = $1 AND room = $2 ORDER BY turn").bind(bot).bind(room);
        self.all(turns, |row| Ok(row.get::<Json<_>>("log")?.0)).await
    }

    /// Newest first.
    pub(crate) async fn bot_games(&self, bot: Uuid) -> Result<Vec<BotGame>> {
        let games = sql(format!(
            "SELECT played.*, g.seat, g.version, g.failure FROM bot_games g JOIN ({SELECT_RECORDS}) AS played
             ON played.room = g.room WHERE g.bot = $1 ORDER BY played.record DESC"
        ))
        .bind(bot);
        self.all(games, |row| {
            let (record, seat) = (read_record(row)?, seat(row)?);
            let (opponent, ended_at) = (record.seats[seat.other()].player(), record.ended_at.rfc3339());
            let mut game = BotGame::new(record.room, seat, row.get("version")?, opponent, record.outcome, ended_at);
            game.failure = failure(row)?;
            Ok(game)
        })
        .await
    }

    pub(crate) async fn bot_log(&self, bot: Uuid, room: RoomId) -> Result<Option<BotLog>> {
        let log = sql(
            "SELECT seat, version, failure, turns FROM bot_games WHERE bot = $1 AND room = $2 AND turns IS NOT NULL",
        )
        .bind(bot)
        .bind(room);
        self.first(log, |row| {
            let mut log = BotLog::new(seat(row)?, row.get("version")?);
            (log.turns, log.failure) = (row.get::<Json<_>>("turns")?.0, failure(row)?);
            Ok(log)
        })
        .await
    }
}

fn seat(row: &Row) -> Result<Seat> {
    Ok(Seat::BOTH[usize::from(row.get::<bool>("seat")?)])
}

fn failure(row: &Row) -> Result<Option<BotFailure>> {
    Ok(row.get::<Option<Json<_>>>("failure")?.map(|failure| failure.0))
}
