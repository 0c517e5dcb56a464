//! A tournament's rounds and games. A game gets a room or a verdict only while it has neither, and a room's verdict is
//! written with its record, so each is played once wherever a crash falls.

use boardwire_protocol::RoomId;

use super::journal::discard;
use super::locks::Locks;
use super::sql::{DbSession, Json, Row, Statement, sql};
use super::{Result, Store};
use crate::domain::room::{Cause, Record};
use crate::domain::tournament::{Game, Pairing, Round, TournamentState, Verdict};

impl Store {
    /// Adds the round after the last one in `state`. Returns `false` if it has been added already.
    pub(crate) async fn add_round(&self, state: &TournamentState, round: &Round, pairing: &Pairing) -> Result<bool> {
        let (id, number) = (state.header.id, state.rounds.len());
        let add_round = sql("INSERT INTO tournament_rounds VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING");
        let add_round = add_round.bind(id).bind(number).bind(round.bye).bind(Json(&round.opening));
        let add_game = |(index, game): (usize, &Game)| {
            sql("INSERT INTO tournament_games (tournament, number, round, entrant0, entrant1) VALUES ($1, $2, $3, $4, $5)")
                .bind(id).bind(index).bind(number).bind_all(&game.seats)
        };
        let games: Vec<_> = (state.games.len()..).zip(&pairing.games).map(add_game).collect();
        self.attempt(Locks::none(), add_round, games).await
    }

    /// Returns `false` if the game already has a room or a verdict.
    pub(crate) async fn settle_game(&self, id: RoomId, game: usize, verdict: Verdict) -> Result<bool> {
        let settle = sql(
            "UPDATE tournament_games SET verdict = $3 WHERE tournament = $1 AND number = $2 AND room IS NULL AND verdict IS NULL",
        );
        self.attempt(Locks::none(), settle.bind(id).bind(game).bind(Json(verdict)), []).await
    }

    /// Forgets a game's room and gives it this verdict instead. Returns `false` if the room has given it one.
    pub(crate) async fn write_off_game(&self, id: RoomId, room: RoomId, verdict: Verdict) -> Result<bool> {
        let write_off = sql(
            "UPDATE tournament_games SET room = NULL, verdict = $3 WHERE tournament = $1 AND room = $2 AND verdict IS NULL",
        );
        let write_off = write_off.bind(id).bind(room).bind(Json(verdict));
        let forget =
            sql("UPDATE tournaments SET edits = edits + 1 WHERE id = $1; DELETE FROM bot_games WHERE room = $2");
        let rest = [forget.bind(id).bind(room), discard(self.dialect(), room)];
        self.attempt(Locks::none().and_tournament(id), write_off, rest).await.inspect(|_| self.note_ended(room))
    }

    /// The verdicts of the games from index `from` on.
    pub(crate) async fn verdicts(&self, id: RoomId, from: usize) -> Result<Vec<(usize, Verdict)>> {
        let verdicts = sql(
            "SELECT number, verdict FROM tournament_games WHERE tournament = $1 AND number >= $2 AND verdict IS NOT NULL
             ORDER BY number",
        )
        .bind(id)
        .bind(from);
        self.all(verdicts, |row| Ok((row.get("number")?, row.get::<Json<_>>("verdict")?.0))).await
    }
}

/// For the transaction that opens a room, which it does only if the game is still without one.
pub(super) fn give_room((id, game): (RoomId, u32), room: RoomId) -> Statement {
    let give = "UPDATE tournament_games SET room = $3 WHERE tournament = $1 AND number = $2";
    sql(give).bind(id).bind(game).bind(room)
}

/// For the transaction that records a game. One that the server could not resume frees its pairing to be played again.
pub(super) fn give_verdict(record: &Record) -> Option<Statement> {
    let (id, game) = record.settings.tournament()?;
    if record.forfeit_cause == Some(Cause::Lost) {
        // The revision counts games with a room, so without this it would not grow.
        let reopen = sql("UPDATE tournaments SET edits = edits + 2 WHERE id = $1;
             UPDATE tournament_games SET room = NULL WHERE tournament = $1 AND number = $2");
        return Some(reopen.bind(id).bind(game));
    }
    let give = sql("UPDATE tournament_games SET verdict = $3 WHERE tournament = $1 AND number = $2");
    let winner = record.outcome.winner.map(|seat| record.starting_seat(seat));
    Some(give.bind(id).bind(game).bind(Json(Verdict { winner, ..Verdict::new(&record.outcome, record.forfeit_cause) })))
}

pub(super) async fn read(db: &mut DbSession<'_>, id: RoomId) -> Result<(Vec<Round>, Vec<Game>)> {
    let rounds = sql("SELECT bye, opening FROM tournament_rounds WHERE tournament = $1 ORDER BY round").bind(id);
    let games = sql("SELECT * FROM tournament_games WHERE tournament = $1 ORDER BY number").bind(id);
    Ok((db.all(rounds, read_round).await?, db.all(games, read_game).await?))
}

fn read_round(row: &Row) -> Result<Round> {
    Ok(Round { bye: row.get("bye")?, opening: row.get::<Json<_>>("opening")?.0 })
}

fn read_game(row: &Row) -> Result<Game> {
    Ok(Game {
        round: row.get("round")?,
        seats: [row.get("entrant0")?, row.get("entrant1")?],
        room: row.get("room")?,
        verdict: row.get::<Option<Json<_>>>("verdict")?.map(|verdict| verdict.0),
    })
}
