//! All that a room stores and reads back.

use async_trait::async_trait;
use boardwire_games::GameKind;
use boardwire_protocol::api::BotLog;
use boardwire_protocol::{Error, RatingChange, RoomId};
use uuid::Uuid;

use crate::catalogue::GameCatalogue;
use crate::catalogue::threads::{Lane, run_rules};
use crate::domain::room::{ChatEntry, Event, Fact, Inconsistent, Record, Room, Settings, Setup};
use crate::store::Store;
use crate::support::errors::unreadable;
use crate::support::time::Timestamp;

/// A write is on disk when it returns. `unavailable` means that writes are failing; other errors refuse only one.
#[async_trait]
pub(crate) trait Journal: Send + Sync {
    /// `previous` is the game that this is the rematch of.
    async fn open(&self, room: RoomId, facts: &[Fact], previous: Option<RoomId>) -> Result<(), Error>;
    async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<(), Error>;
    /// Replaces the room's log with its record.
    async fn finish(&self, record: Record, logs: Vec<BotLog>) -> Result<Option<[RatingChange; 2]>, Error>;
    /// Forgets a room whose game never began.
    async fn discard(&self, room: RoomId) -> Result<(), Error>;
    /// Returns `false`, and stores nothing, if its speaker has used its key in this room before.
    async fn add_chat(&self, room: RoomId, remark: &ChatEntry) -> Result<bool, Error>;

    async fn chat_of(&self, room: RoomId) -> Result<Vec<ChatEntry>, Error>;
    async fn record(&self, room: RoomId) -> Result<Option<Record>, Error>;
    /// Empty unless the room is waiting or live.
    async fn live_log(&self, room: RoomId) -> Result<Vec<Fact>, Error>;
    async fn has_block_between(&self, one: Uuid, other: Uuid) -> Result<bool, Error>;
}

#[async_trait]
impl Journal for Store {
    async fn open(&self, room: RoomId, facts: &[Fact], previous: Option<RoomId>) -> Result<(), Error> {
        Ok(self.open_room(room, facts, previous).await?)
    }

    async fn append(&self, room: RoomId, facts: Vec<Fact>) -> Result<(), Error> {
        Ok(Store::append(self, room, facts).await?)
    }

    async fn finish(&self, record: Record, logs: Vec<BotLog>) -> Result<Option<[RatingChange; 2]>, Error> {
        Ok(self.finish_room(record, logs).await?)
    }

    async fn discard(&self, room: RoomId) -> Result<(), Error> {
        Ok(self.discard_room(room).await?)
    }

    async fn add_chat(&self, room: RoomId, remark: &ChatEntry) -> Result<bool, Error> {
        Ok(Store::add_chat(self, room, remark).await?)
    }

    async fn chat_of(&self, room: RoomId) -> Result<Vec<ChatEntry>, Error> {
        Ok(Store::chat_of(self, room).await?)
    }

    async fn record(&self, room: RoomId) -> Result<Option<Record>, Error> {
        Ok(Store::record(self, room).await?)
    }

    async fn live_log(&self, room: RoomId) -> Result<Vec<Fact>, Error> {
        Ok(Store::live_log(self, room).await?)
    }

    async fn has_block_between(&self, one: Uuid, other: Uuid) -> Result<bool, Error> {
        Ok(Store::has_block_between(self, one, other).await?)
    }
}

/// A game file's room still needs its [`replay`], as does one from [`room_of_log`].
pub(crate) async fn room_of_record(
    journal: &dyn Journal,
    games: &GameCatalogue,
    record: Record,
) -> Result<Room, Error> {
    let game = game_of(games, &record.settings).await?;
    with_chat(journal, record.room, Room::from_record(game, record, Timestamp::now())).await
}

pub(crate) async fn room_of_log(
    journal: &dyn Journal,
    games: &GameCatalogue,
    id: RoomId,
    facts: Vec<Fact>,
) -> Result<Room, Error> {
    let Some(Fact::Opened(settings)) = facts.first() else { return Err(cannot_load(id, &Inconsistent::no_settings())) };
    let game = game_of(games, settings).await.inspect_err(|error| {
        tracing::error!(room = %id, game = %settings.game, %error, "cannot load a stored room's game; it is left as it is");
    })?;
    with_chat(journal, id, Room::restore(id, game, facts, Timestamp::now())).await
}

/// The version that a room is played by.
pub(crate) async fn game_of(games: &GameCatalogue, settings: &Settings) -> Result<GameKind, Error> {
    games.version(settings.game, settings.version.as_deref()).await
}

/// Plays a restored game file's turns. Returns whether the room needed that.
pub(crate) async fn replay(room: &mut Room, lane: Lane) -> bool {
    let Some(replay) = room.replay() else { return false };
    let game = room.position().kind();
    let setup = run_rules(game, lane, move || replay.run()).await;
    room.finish_replay(setup.unwrap_or_else(|| Setup::stopped(game)), Timestamp::now());
    true
}

fn cannot_load(id: RoomId, error: &Inconsistent) -> Error {
    tracing::error!(room = %id, %error, "cannot load a stored room; it is left as it is");
    unreadable()
}

async fn with_chat(journal: &dyn Journal, id: RoomId, room: Result<Room, Inconsistent>) -> Result<Room, Error> {
    let mut room = room.map_err(|error| cannot_load(id, &error))?;
    for remark in journal.chat_of(id).await? {
        room.apply(&Event::Said(remark), Timestamp::now());
    }
    Ok(room)
}
