//! A tournament's rounds and games. A game gets a room or a verdict only while it has neither, and a room's verdict is
//! written with its record, so each is played once wherever a crash falls.

use boardwire_protocol::RoomId;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{Row, SqliteConnection};

use super::writer::Statement;
use super::{Result, Store, corrupt};
use crate::contest::{Contest, Game, Pairing, Round, Verdict};
use crate::room::Record;

impl Store {
    /// Adds the round after the contest's last. Returns `false` if there already is one.
    pub(crate) async fn add_round(&self, contest: &Contest, round: &Round, pairing: &Pairing) -> Result<bool> {
        let (id, number) = (contest.heading.id.to_string(), contest.rounds.len() as i64);
        let add_round = sqlx::query("INSERT INTO tournament_rounds VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING");
        let add_round = add_round
            .bind(id.clone())
            .bind(number)
            .bind(round.bye.map(|it| it as i64))
            .bind(Json(round.opening.clone()));
        let add_game = |(index, game): (i64, &Game)| {
            let add = "INSERT INTO tournament_games (tournament, number, round, entrant0, entrant1)
                       SELECT $1, $2, $3, $4, $5 WHERE changes() > 0";
            let [first, second] = game.seats.map(|entrant| entrant as i64);
            sqlx::query(add).bind(id.clone()).bind(index).bind(number).bind(first).bind(second)
        };
        let games: Vec<_> = (contest.games.len() as i64..).zip(&pairing.games).map(add_game).collect();
        self.writer.execute_all([add_round].into_iter().chain(games)).await
    }

    /// Returns `false` if the game already has a room or a verdict.
    pub(crate) async fn settle_game(&self, id: RoomId, game: usize, verdict: Verdict) -> Result<bool> {
        let settle = sqlx::query(
            "UPDATE tournament_games SET verdict = $3 WHERE tournament = $1 AND number = $2 AND room IS NULL AND verdict IS NULL",
        );
        self.writer.execute(settle.bind(id.to_string()).bind(game as i64).bind(Json(verdict))).await
    }

    /// Forgets a game's room and gives it this verdict instead. Returns `false` if the room has given it one.
    pub(crate) async fn write_off_game(&self, id: RoomId, room: RoomId, verdict: Verdict) -> Result<bool> {
        let write_off = sqlx::query(
            "UPDATE tournament_games SET room = NULL, verdict = $3 WHERE tournament = $1 AND room = $2 AND verdict IS NULL;
             UPDATE tournaments SET edits = edits + 1 WHERE id = $1 AND changes() > 0;
             DELETE FROM live_rooms WHERE room = $2 AND changes() > 0;
             DELETE FROM bot_games WHERE room = $2 AND changes() > 0;
             DELETE FROM chat WHERE room = $2 AND NOT EXISTS (SELECT 1 FROM records WHERE room = $2)",
        );
        let write_off = write_off.bind(id.to_string()).bind(room.to_string()).bind(Json(verdict));
        self.writer.execute(write_off).await.inspect(|_| self.live_rooms.remove(room))
    }

    /// Of the games from this one on.
    pub(crate) async fn verdicts(&self, id: RoomId, from: usize) -> Result<Vec<(usize, Verdict)>> {
        let verdicts = sqlx::query(
            "SELECT number, verdict FROM tournament_games WHERE tournament = $1 AND number >= $2 AND verdict IS NOT NULL",
        )
        .bind(id.as_str())
        .bind(from as i64)
        .try_map(|row| Ok((index(&row, "number")?, row.try_get::<Json<_>, _>("verdict")?.0)));
        Ok(verdicts.fetch_all(&self.readers).await?)
    }
}

/// For the transaction that opens a room, which it does only if the game is still without one.
pub(super) fn give_room((id, game): (RoomId, u32), room: RoomId) -> Statement {
    let give = "UPDATE tournament_games SET room = $3 WHERE tournament = $1 AND number = $2
                AND EXISTS (SELECT 1 FROM live_rooms WHERE room = $3)";
    sqlx::query(give).bind(id.to_string()).bind(game).bind(room.to_string())
}

/// For the transaction that records a game.
pub(super) fn give_verdict(record: &Record) -> Option<Statement> {
    let (id, game) = record.settings.tournament()?;
    let give = sqlx::query("UPDATE tournament_games SET verdict = $3 WHERE tournament = $1 AND number = $2");
    Some(give.bind(id.to_string()).bind(game).bind(Json(Verdict::new(&record.outcome, record.forfeit_cause))))
}

pub(super) async fn read(db: &mut SqliteConnection, id: RoomId) -> sqlx::Result<(Vec<Round>, Vec<Game>)> {
    let rounds = sqlx::query_as("SELECT bye, opening FROM tournament_rounds WHERE tournament = $1 ORDER BY round");
    let rounds: Vec<(Option<u32>, Json<_>)> = rounds.bind(id.as_str()).fetch_all(&mut *db).await?;
    let rounds = rounds.into_iter().map(|(bye, Json(opening))| Round { bye: bye.map(|it| it as usize), opening });
    let games = sqlx::query("SELECT * FROM tournament_games WHERE tournament = $1 ORDER BY number")
        .bind(id.as_str())
        .try_map(|row| {
            Ok(Game {
                round: index(&row, "round")?,
                seats: [index(&row, "entrant0")?, index(&row, "entrant1")?],
                room: row.try_get::<Option<&str>, _>("room")?.map(str::parse).transpose().map_err(corrupt)?,
                verdict: row.try_get::<Option<Json<_>>, _>("verdict")?.map(|verdict| verdict.0),
            })
        });
    Ok((rounds.collect(), games.fetch_all(db).await?))
}

fn index(row: &SqliteRow, column: &str) -> sqlx::Result<usize> {
    row.try_get::<u32, _>(column).map(|index| index as usize)
}
