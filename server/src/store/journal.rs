//! The logs of waiting and live rooms. This is where the two databases differ most: a row of SQLite's journal holds a
//! whole commit and is swept away later, and one of PostgreSQL's belongs to a room and is deleted with it.

use boardwire_protocol::RoomId;

use super::backend::Backend;
use super::bot_games::{hosted_bot, seat_bot};
use super::error::Failure;
use super::lines::{Lines, Logs, read_into};
use super::locks::Locks;
use super::sql::{Dialect, Statement, sql};
use super::tournament_games::give_room;
use super::{Result, Store, StoreError, invitations, room_keys};
use crate::domain::room::Fact;

const OPEN_ON_SQLITE: &str = "INSERT INTO live_rooms SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM records WHERE room = $1)
         AND NOT EXISTS (SELECT 1 FROM room_keys WHERE player = $6 AND key = $7)
         AND ($3 IS NULL OR (SELECT next_room FROM records WHERE room = $3) IS NULL)
         AND ($4 IS NULL OR EXISTS (SELECT 1 FROM tournament_games
                                    WHERE tournament = $4 AND number = $5 AND room IS NULL AND verdict IS NULL));
     INSERT INTO journal (lines) SELECT $2 WHERE changes() > 0;
     UPDATE records SET next_room = $1 WHERE room = $3 AND changes() > 0";

/// `FOR UPDATE` waits for a rival, and then judges the row as the rival left it.
const OPEN_ON_POSTGRES: &str =
    "INSERT INTO live_rooms (room) SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM records WHERE room = $1)
         AND NOT EXISTS (SELECT 1 FROM room_keys WHERE player = $6 AND key = $7)
         AND ($3 IS NULL OR (SELECT next_room FROM records WHERE room = $3 FOR UPDATE) IS NULL)
         AND ($4 IS NULL OR EXISTS (SELECT 1 FROM tournament_games
                                    WHERE tournament = $4 AND number = $5 AND room IS NULL AND verdict IS NULL FOR UPDATE))
         ON CONFLICT DO NOTHING RETURNING room;
     UPDATE records SET next_room = $1 WHERE room = $3 AND EXISTS (SELECT 1 FROM step0);
     INSERT INTO journal (room, lines) SELECT room, $2 FROM step0";

impl Store {
    /// Starts a room's log. `previous` is the game that this is the rematch of. A game gets one rematch only, and a
    /// tournament's game or a key one room.
    pub(crate) async fn open_room(&self, room: RoomId, facts: &[Fact], previous: Option<RoomId>) -> Result<()> {
        let taken = || StoreError::new(Failure::Conflict, format!("the id {room} is taken, or the game has a room"));
        let (open, follow_ups) = open_statements(self.dialect(), room, facts, previous);
        let locks = Locks::players(facts.iter().filter_map(hosted_bot).map(|(_, bot)| bot.id));

        if self.sqlite().is_some_and(|sqlite| !sqlite.live_rooms.add(room)) {
            return Err(taken());
        }
        let opened = self.attempt(locks, open, follow_ups).await;
        opened.and_then(|opened| opened.then_some(()).ok_or_else(taken)).inspect_err(|_| self.note_ended(room))
    }

    pub(crate) async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<()> {
        if let Some(close) = invitations::close_taken(room, &facts) {
            let append = append_statement(self.dialect(), room, &facts);
            return Box::pin(self.write(Locks::none(), [append, close])).await;
        }
        match &*self.backend {
            Backend::Sqlite(sqlite) => sqlite.writer.append(room, facts).await,
            Backend::Postgres(postgres) => postgres.appender.append(room, &facts).await,
        }
    }

    /// Forgets a room whose game never began.
    pub(crate) async fn discard_room(&self, room: RoomId) -> Result<()> {
        let statements = [discard(self.dialect(), room), invitations::close_all(room)];
        self.write(Locks::none(), statements).await.map(|()| self.note_ended(room))
    }

    /// Call it after every write that includes `end_log`.
    pub(super) fn note_ended(&self, room: RoomId) {
        if let Some(sqlite) = self.sqlite() {
            sqlite.live_rooms.remove(room);
        }
    }

    /// Whether writes work. PostgreSQL can go away unnoticed, so it is asked every time.
    pub(crate) async fn is_writable(&self) -> bool {
        match &*self.backend {
            Backend::Sqlite(sqlite) => sqlite.is_writable().await,
            Backend::Postgres(postgres) => postgres.appender.probe().await.is_ok(),
        }
    }

    /// The log of every waiting and live room.
    pub(crate) async fn live_logs(&self) -> Result<Logs> {
        self.logs(None).await
    }

    /// One live room's log. On SQLite this reads the whole journal, so there it is for recovery only.
    pub(crate) async fn live_log(&self, room: RoomId) -> Result<Vec<Fact>> {
        self.logs(Some(room)).await?.remove(&room).unwrap_or(Ok(Vec::new()))
    }

    async fn logs(&self, only: Option<RoomId>) -> Result<Logs> {
        if let Some(sqlite) = self.sqlite() {
            return sqlite.logs(only).await;
        }
        let filter = if only.is_some() { "WHERE room = $1" } else { "" };
        let rows = sql(format!("SELECT lines FROM journal JOIN live_rooms USING (room) {filter} ORDER BY room, id"));
        let mut logs = Logs::new();
        for lines in self.all(rows.bind(only), |row| row.get::<String>(0)).await? {
            read_into(&mut logs, &lines, |_| true);
        }
        Ok(logs)
    }
}

/// The statement that opens a room, and those to run only if it does.
pub(super) fn open_statements(
    dialect: Dialect,
    room: RoomId,
    facts: &[Fact],
    previous: Option<RoomId>,
) -> (Statement, Vec<Statement>) {
    let settings = facts.iter().find_map(|fact| if let Fact::Opened(it) = fact { Some(it) } else { None });
    let (game, key) = (settings.and_then(|it| it.tournament()), settings.and_then(|it| it.key.as_deref()));
    let open = sql(dialect.pick(OPEN_ON_SQLITE, OPEN_ON_POSTGRES))
        .bind(room)
        .bind(Lines::of(room, facts))
        .bind(previous)
        .bind(game.map(|(id, _)| id))
        .bind(game.map(|(_, index)| index))
        .bind(key.map(|key| key.player))
        .bind(key.map(|key| &key.text));
    let bots = facts.iter().filter_map(hosted_bot);
    let mut follow_ups: Vec<_> = bots.map(|(seat, bot)| seat_bot(room, seat, bot)).collect();
    follow_ups.extend(game.map(|game| give_room(game, room)));
    follow_ups.extend(key.map(|key| room_keys::add(room, key)));
    follow_ups.extend(settings.into_iter().flat_map(|settings| invitations::add(room, settings, facts)));
    (open.at_once(), follow_ups)
}

/// Appends facts as part of a larger write. It changes nothing if the room has ended.
pub(super) fn append_statement(dialect: Dialect, room: RoomId, facts: &[Fact]) -> Statement {
    let columns = dialect.pick("(lines) SELECT $2", "(room, lines) SELECT room, $2");
    sql(format!("INSERT INTO journal {columns} FROM live_rooms WHERE room = $1"))
        .bind(room)
        .bind(Lines::of(room, facts))
}

/// The steps that end the log of the room `$1`.
pub(super) fn end_log(dialect: Dialect) -> &'static str {
    dialect.pick(
        "DELETE FROM live_rooms WHERE room = $1",
        "DELETE FROM live_rooms WHERE room = $1; DELETE FROM journal WHERE room = $1; DELETE FROM seats WHERE room = $1",
    )
}

/// Removes a room that leaves no record.
pub(super) fn discard(dialect: Dialect, room: RoomId) -> Statement {
    sql(format!("{}; DELETE FROM chat WHERE room = $1", end_log(dialect))).bind(room).at_once()
}
