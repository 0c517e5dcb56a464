//! The logs of waiting and live rooms.

use std::collections::HashMap;

use boardwire_protocol::RoomId;
use futures::TryStreamExt;
use sqlx::SqliteConnection;

use super::bot_games::seat_bot;
use super::sweep::sweep;
use super::tournament_games::give_room;
use super::{Result, Store, StoreError, corrupt};
use crate::room::Fact;

impl Store {
    /// Starts a room's log. `previous` is the game that this is the rematch of. A tournament's game gets one room only.
    pub(crate) async fn open_room(&self, room: RoomId, facts: &[Fact], previous: Option<RoomId>) -> Result<()> {
        let taken = || StoreError(format!("the room id {room} is taken"));
        let mut lines = Lines::default();
        lines.push(room, facts);
        let open = sqlx::query(
            "INSERT INTO live_rooms SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM records WHERE room = $1)
                 AND ($4 IS NULL OR EXISTS (SELECT 1 FROM tournament_games
                                            WHERE tournament = $4 AND number = $5 AND room IS NULL AND verdict IS NULL));
             INSERT INTO journal (lines) SELECT $2 WHERE changes() > 0;
             UPDATE records SET next_room = $1 WHERE room = $3 AND changes() > 0",
        );
        let open = open.bind(room.to_string()).bind(lines.into_text()?).bind(previous.map(|room| room.to_string()));
        let game = facts.iter().find_map(|fact| if let Fact::Opened(it) = fact { it.tournament() } else { None });
        let open = open.bind(game.map(|(id, _)| id.to_string())).bind(game.map(|(_, index)| index));
        let ties =
            game.map(|game| give_room(game, room)).into_iter().chain(facts.iter().filter_map(|it| seat_bot(room, it)));
        let statements: Vec<_> = [open].into_iter().chain(ties).collect();
        self.live_rooms.add(room).then_some(()).ok_or_else(taken)?;
        let opened =
            self.writer.execute_all(statements).await.and_then(|opened| opened.then_some(()).ok_or_else(taken));
        opened.inspect_err(|_| self.live_rooms.remove(room))
    }

    pub(crate) async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<()> {
        self.writer.append(room, facts).await
    }

    /// Forgets a room whose game never began.
    pub(crate) async fn discard_room(&self, room: RoomId) -> Result<()> {
        let discard = sqlx::query("DELETE FROM live_rooms WHERE room = $1; DELETE FROM chat WHERE room = $1");
        self.writer.execute(discard.bind(room.to_string())).await.map(|_| self.live_rooms.remove(room))
    }

    /// Whether many rooms shared the last commit.
    pub(crate) fn is_busy(&self) -> bool {
        self.writer.is_busy()
    }

    /// Whether writes work. After a failure this tries one, since on a quiet server nothing else would.
    pub(crate) async fn is_writable(&self) -> bool {
        // The room is not live, so the sweep removes the fact.
        !self.writer.is_failing() || self.append(RoomId::from_bits(0), vec![Fact::Recovered]).await.is_ok()
    }

    /// Sweeps the whole journal now, without holding up moves.
    pub(super) async fn sweep_journal(&self) -> Result<()> {
        let mut next = Some(0);
        while let Some(after) = next {
            let live_rooms = self.live_rooms.clone();
            next = self.writer.run(move |db| Box::pin(async move { sweep(db, after, 0, &live_rooms).await })).await?;
        }
        Ok(())
    }

    /// The log of every waiting and live room. One that cannot be read does not take the others with it.
    pub(crate) async fn live_logs(&self) -> Result<HashMap<RoomId, Result<Vec<Fact>>>> {
        self.logs(|room| self.live_rooms.contains(room)).await
    }

    /// One live room's log. This reads the whole journal, so it is for recovery only.
    pub(crate) async fn live_log(&self, room: RoomId) -> Result<Vec<Fact>> {
        let mut logs = self.logs(|other| other == room && self.live_rooms.contains(room)).await?;
        logs.remove(&room).unwrap_or(Ok(Vec::new()))
    }

    async fn logs(&self, wanted: impl Fn(RoomId) -> bool) -> Result<HashMap<RoomId, Result<Vec<Fact>>>> {
        let mut logs = HashMap::new();
        let mut rows = sqlx::query_scalar::<_, String>("SELECT lines FROM journal ORDER BY id").fetch(&self.readers);
        while let Some(lines) = rows.try_next().await? {
            for (room, fact) in lines.lines().filter_map(split_line).filter(|&(room, _)| wanted(room)) {
                let log: &mut Result<Vec<Fact>> = logs.entry(room).or_insert(Ok(Vec::new()));
                match (log.as_mut(), serde_json::from_str(fact)) {
                    (Ok(facts), Ok(fact)) => facts.push(fact),
                    (_, Err(error)) => *log = Err(corrupt(error).into()),
                    (Err(_), _) => {}
                }
            }
        }
        Ok(logs)
    }
}

pub(super) fn split_line(line: &str) -> Option<(RoomId, &str)> {
    let (room, fact) = line.split_once(' ')?;
    Some((room.parse().ok()?, fact))
}

/// Facts on their way into one row of the journal. Compact JSON never holds a line break.
#[derive(Default)]
pub(super) struct Lines(Vec<u8>);

impl Lines {
    pub(super) fn push(&mut self, room: RoomId, facts: &[Fact]) {
        for fact in facts {
            self.0.extend(room.as_str().as_bytes());
            self.0.push(b' ');
            serde_json::to_writer(&mut self.0, fact).expect("facts have only string keys");
            self.0.push(b'\n');
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }

    fn into_text(self) -> sqlx::Result<String> {
        String::from_utf8(self.0).map_err(corrupt)
    }

    pub(super) async fn insert(self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        if !self.0.is_empty() {
            sqlx::query("INSERT INTO journal (lines) VALUES ($1)").bind(self.into_text()?).execute(db).await?;
        }
        Ok(())
    }
}
