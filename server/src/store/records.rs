//! Finished games.

use boardwire_games::opening::Step;
use boardwire_games::{Outcome, Seat, Turn};
use boardwire_protocol::api::BotLog;
use boardwire_protocol::{RatingChange, RoomId};
use serde::{Deserialize, Serialize};

use super::bot_games::keep_log;
use super::error::corrupt;
use super::journal::end_log;
use super::locks::Locks;
use super::players::player_at;
use super::sql::{Dialect, Json, Row, Statement, sql};
use super::tournament_games::give_verdict;
use super::{Result, Store, invitations, move_text, ratings};
use crate::domain::room::{Cause, Occupant, Record};

/// Names are joined in and not copied, so that deleting an account makes all its records anonymous at once.
pub(super) const SELECT_RECORDS: &str =
    "SELECT a.id, a.name, a.kind, a.bot, a.owner, b.id, b.name, b.kind, b.bot, b.owner, r.id AS record, r.room,
            r.started_at, r.ended_at, r.next_room, r.settings, r.result, r.history,
            a.external_id AS external_id0, b.external_id AS external_id1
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    opening_steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    takebacks: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    called_off_by: Option<[bool; 2]>,
}

impl Store {
    /// Replaces the room's log with its record, and rates the game in the same transaction if it is to be rated.
    pub(crate) async fn finish_room(&self, mut record: Record, logs: Vec<BotLog>) -> Result<Option<[RatingChange; 2]>> {
        let (room, locks) = (record.room, Locks::players(record.seats.iter().map(|seat| seat.id)));
        let finished = self.transact(locks, move |mut db| {
            Box::pin(async move {
                if record.moves_ratings() {
                    record.ratings = Some(ratings::rate(&mut db, &record).await?);
                }
                let mut statements = Vec::from_iter(give_verdict(&record));
                statements.push(insert(db.dialect(), &record));
                statements.extend(record.called_off_by.map(|_| invitations::close_all(room)));
                statements.extend(logs.into_iter().map(|log| keep_log(db.dialect(), &record, log)));
                db.execute_all(statements).await?;
                Ok(record.ratings)
            })
        });
        finished.await.inspect(|_| self.note_ended(room))
    }

    pub(crate) async fn record(&self, room: RoomId) -> Result<Option<Record>> {
        self.first(sql(format!("{SELECT_RECORDS} WHERE r.room = $1")).bind(room), read_record).await
    }
}

fn insert(dialect: Dialect, record: &Record) -> Statement {
    let result = StoredResult {
        outcome: record.outcome.clone(),
        clocks: record.clocks,
        unplayed: record.unplayed,
        seated_at: Seat::BOTH.map(|seat| record.seats[seat].rating),
        ratings: record.ratings.map(|changes| changes.map(|change| [change.before, change.after])),
        versions: Some(Seat::BOTH.map(|seat| record.seats[seat].version)).filter(|versions| *versions != [None; 2]),
        forfeit_cause: record.forfeit_cause,
        fault: record.fault.clone(),
        opening_steps: record.opening_steps.clone(),
        takebacks: Some(record.takebacks).filter(|&count| count > 0),
        called_off_by: record.called_off_by,
    };
    let won = |seat| record.outcome.winner == Some(seat);
    let started_first = if record.starting_seat(Seat::First) == Seat::First { 1 } else { -1 };
    let new_rating = |seat: Seat| record.ratings.map(|changes| changes[seat].after);
    // One call saves round trips. On SQLite the later tables have no rowid, so `last_insert_rowid()` stays put.
    let (returning, id) = dialect.pick(("", "last_insert_rowid()"), ("RETURNING id", "(SELECT id FROM step0)"));
    let end_log = end_log(dialect);
    let appear = format!(
        "INSERT INTO appearances (player, public, game, record, opponent, rating)
         VALUES ($4, $3, $2, {id}, $5, $11), ($5, $3, $2, {id}, $4, $12);"
    );
    // A game that never began is not among its players' games. Their rows of totals still keep guests from being purged.
    let (appear, last) = if record.called_off_by.is_some() { ("", "0") } else { (&*appear, id) };
    sql(format!(
        "INSERT INTO records (room, game, public, player0, player1, started_at, ended_at, settings, result, history)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) {returning};
         {end_log};
         {appear}
         INSERT INTO totals (player, game, wins, draws, losses, seat_balance, last_record)
         VALUES ($4, $2, $13, $14, $15, $16, {last}), ($5, $2, $15, $14, $13, -$16, {last})
         ON CONFLICT (player, game) DO UPDATE SET wins = totals.wins + excluded.wins, draws = totals.draws + excluded.draws,
             losses = totals.losses + excluded.losses, seat_balance = totals.seat_balance + excluded.seat_balance,
             last_record = coalesce(nullif(excluded.last_record, 0), totals.last_record)"
    ))
    .bind(record.room)
    .bind(record.settings.game)
    .bind(record.settings.public)
    .bind(record.seats[0].id)
    .bind(record.seats[1].id)
    .bind(record.started_at)
    .bind(record.ended_at)
    .bind(Json(&record.settings))
    .bind(Json(result))
    .bind(move_text::encode(&record.history))
    .bind(new_rating(Seat::First))
    .bind(new_rating(Seat::Second))
    .bind(won(Seat::First))
    .bind(record.counts() && record.outcome.winner.is_none())
    .bind(won(Seat::Second))
    .bind(if record.counts() { started_first } else { 0 })
    .at_once()
}

pub(super) fn read_record(row: &Row) -> Result<Record> {
    let Json(result): Json<StoredResult> = row.get("result")?;
    let seat = |seat: Seat| -> Result<Occupant> {
        let mut player = player_at(row, 5 * seat.index())?;
        player.version = player.owner.and(result.versions.unwrap_or_default()[seat]);
        Ok(Occupant::new(&player, result.seated_at[seat]))
    };
    Ok(Record {
        room: row.get("room")?,
        settings: row.get::<Json<_>>("settings")?.0,
        seats: [seat(Seat::First)?, seat(Seat::Second)?],
        history: move_text::decode(&row.get::<String>("history")?).map_err(corrupt)?,
        opening_steps: result.opening_steps,
        outcome: result.outcome,
        forfeit_cause: result.forfeit_cause,
        fault: result.fault,
        clocks: result.clocks,
        unplayed: result.unplayed,
        takebacks: result.takebacks.unwrap_or(0),
        ratings: result.ratings.map(|changes| changes.map(|[before, after]| RatingChange::new(before, after))),
        started_at: row.get("started_at")?,
        ended_at: row.get("ended_at")?,
        next_room: row.get("next_room")?,
        called_off_by: result.called_off_by,
    })
}
