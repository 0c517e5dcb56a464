//! Finished games.

use boardwire_games::{Outcome, Seat, Turn};
use boardwire_protocol::api::BotLog;
use boardwire_protocol::{RatingChange, RoomId};
use serde::{Deserialize, Serialize};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, Row, SqliteConnection};

use super::bot_games::keep_log;
use super::players::player_at;
use super::tournament_games::give_verdict;
use super::{Result, Store, corrupt, history, ratings};
use crate::room::{Cause, Occupant, Record};
use crate::time::UnixMs;

/// Names are joined in and not copied, so that deleting an account makes all its records anonymous at once.
pub(super) const SELECT_RECORDS: &str =
    "SELECT a.id, a.name, a.kind, a.bot, a.owner, b.id, b.name, b.kind, b.bot, b.owner, r.id AS record, r.room,
            r.started_at, r.ended_at, r.next_room, r.settings, r.result, r.history
     FROM records r JOIN players a ON a.id = r.player0 JOIN players b ON b.id = r.player1";

/// The `result` column.
#[derive(Serialize, Deserialize)]
struct StoredResult {
    outcome: Outcome,
    clocks: [u32; 2],
    unplayed: Turn,
    /// Each seat's rating on sitting down.
    seated_at: [Option<i32>; 2],
    /// Each seat's rating before and after.
    ratings: Option<[[i32; 2]; 2]>,
    /// Of hosted bots, if there were any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    versions: Option<[Option<u32>; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    forfeit_cause: Option<Cause>,
}

impl Store {
    /// Replaces the room's log with its record, and rates the game in the same transaction if it is to be rated.
    pub(crate) async fn finish_room(&self, mut record: Record, logs: Vec<BotLog>) -> Result<Option<[RatingChange; 2]>> {
        let room = record.room;
        self.writer
            .run(move |db| {
                Box::pin(async move {
                    if record.moves_ratings() {
                        record.ratings = Some(ratings::rate(db, &record).await?);
                    }
                    insert(db, &record).await?;
                    let mut ties: Vec<_> = logs.into_iter().map(|log| keep_log(&record, log)).collect();
                    ties.extend(give_verdict(&record));
                    for statement in ties {
                        statement.execute(&mut *db).await?;
                    }
                    Ok(record.ratings)
                })
            })
            .await
            .inspect(|_| self.live_rooms.remove(room))
    }

    pub(crate) async fn record(&self, room: RoomId) -> Result<Option<Record>> {
        let record = sqlx::query(AssertSqlSafe(format!("{SELECT_RECORDS} WHERE r.room = $1"))).bind(room.as_str());
        Ok(record.try_map(|row| read_record(&row)).fetch_optional(&self.readers).await?)
    }
}

async fn insert(db: &mut SqliteConnection, record: &Record) -> sqlx::Result<()> {
    let result = StoredResult {
        outcome: record.outcome.clone(),
        clocks: record.clocks,
        unplayed: record.unplayed,
        seated_at: Seat::BOTH.map(|seat| record.seats[seat].rating),
        ratings: record.ratings.map(|changes| changes.map(|change| [change.before, change.after])),
        versions: Some(Seat::BOTH.map(|seat| record.seats[seat].version)).filter(|versions| *versions != [None; 2]),
        forfeit_cause: record.forfeit_cause,
    };
    let won = |seat| record.outcome.winner == Some(seat);
    let new_rating = |seat: Seat| record.ratings.map(|changes| changes[seat].after);
    // One call, because each costs a trip to SQLite's thread. The later tables have no rowid to disturb the last one.
    sqlx::query(
        "DELETE FROM live_rooms WHERE room = $1;
         INSERT INTO records (room, game, public, player0, player1, started_at, ended_at, settings, result, history)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);
         INSERT INTO appearances (player, public, game, record, opponent, rating)
         VALUES ($4, $3, $2, last_insert_rowid(), $5, $11), ($5, $3, $2, last_insert_rowid(), $4, $12);
         INSERT INTO totals (player, game, wins, draws, losses, seat_balance, last_record)
         VALUES ($4, $2, $13, $14, $15, $16, last_insert_rowid()), ($5, $2, $15, $14, $13, -$16, last_insert_rowid())
         ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws,
             losses = losses + excluded.losses, seat_balance = seat_balance + excluded.seat_balance,
             last_record = excluded.last_record",
    )
    .bind(record.room.as_str())
    .bind(record.settings.game.id())
    .bind(record.settings.public)
    .bind(record.seats[0].id)
    .bind(record.seats[1].id)
    .bind(record.started_at.0)
    .bind(record.ended_at.0)
    .bind(Json(&record.settings))
    .bind(Json(result))
    .bind(history::encode(&record.history))
    .bind(new_rating(Seat::First))
    .bind(new_rating(Seat::Second))
    .bind(won(Seat::First))
    .bind(record.counts() && record.outcome.winner.is_none())
    .bind(won(Seat::Second))
    .bind(record.counts())
    .execute(db)
    .await
    .map(drop)
}

pub(super) fn read_record(row: &SqliteRow) -> sqlx::Result<Record> {
    let Json(result): Json<StoredResult> = row.try_get("result")?;
    let seat = |seat: Seat| -> sqlx::Result<Occupant> {
        let mut player = player_at(row, 5 * seat.index())?;
        player.version = player.owner.and(result.versions.unwrap_or_default()[seat]);
        Ok(Occupant::new(&player, result.seated_at[seat]))
    };
    Ok(Record {
        room: row.try_get::<&str, _>("room")?.parse().map_err(corrupt)?,
        settings: row.try_get::<Json<_>, _>("settings")?.0,
        seats: [seat(Seat::First)?, seat(Seat::Second)?],
        history: history::decode(row.try_get("history")?).map_err(corrupt)?,
        outcome: result.outcome,
        forfeit_cause: result.forfeit_cause,
        clocks: result.clocks,
        unplayed: result.unplayed,
        ratings: result.ratings.map(|changes| changes.map(|[before, after]| RatingChange::new(before, after))),
        started_at: UnixMs(row.try_get("started_at")?),
        ended_at: UnixMs(row.try_get("ended_at")?),
        next_room: row.try_get::<Option<&str>, _>("next_room")?.map(str::parse).transpose().map_err(corrupt)?,
    })
}
