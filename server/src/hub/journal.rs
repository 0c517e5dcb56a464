//! All that a room stores and reads back.

use boardwire_protocol::api::BotLog;
use boardwire_protocol::{Error, RatingChange, RoomId};
use futures::future::BoxFuture;

use crate::refusal::unreadable;
use crate::room::{Event, Fact, Inconsistent, Record, Remark, Room};
use crate::store::Store;
use crate::time::Timestamp;

pub(crate) type Pending<'a, T> = BoxFuture<'a, Result<T, Error>>;

/// A write is on disk when it returns. `unavailable` says that writes are failing; any other error refuses only that one.
pub(crate) trait Journal: Send + Sync {
    /// `previous` is the game that this is the rematch of.
    fn open<'a>(&'a self, room: RoomId, facts: &'a [Fact], previous: Option<RoomId>) -> Pending<'a, ()>;

    fn append(&self, room: RoomId, facts: Vec<Fact>) -> Pending<'_, ()>;

    /// Replaces the room's log with its record.
    fn finish(&self, record: Record, logs: Vec<BotLog>) -> Pending<'_, Option<[RatingChange; 2]>>;

    /// Forgets a room whose game never began.
    fn discard(&self, room: RoomId) -> Pending<'_, ()>;

    fn add_remark<'a>(&'a self, room: RoomId, remark: &'a Remark) -> Pending<'a, ()>;

    fn remarks(&self, room: RoomId) -> Pending<'_, Vec<Remark>>;

    fn record(&self, room: RoomId) -> Pending<'_, Option<Record>>;

    /// Empty unless the room is waiting or live.
    fn live_log(&self, room: RoomId) -> Pending<'_, Vec<Fact>>;

    /// Whether many rooms shared the last commit.
    fn is_busy(&self) -> bool;
}

impl Journal for Store {
    fn open<'a>(&'a self, room: RoomId, facts: &'a [Fact], previous: Option<RoomId>) -> Pending<'a, ()> {
        Box::pin(async move { Ok(self.open_room(room, facts, previous).await?) })
    }

    fn append(&self, room: RoomId, facts: Vec<Fact>) -> Pending<'_, ()> {
        Box::pin(async move { Ok(Store::append(self, room, facts).await?) })
    }

    fn finish(&self, record: Record, logs: Vec<BotLog>) -> Pending<'_, Option<[RatingChange; 2]>> {
        Box::pin(async move { Ok(self.finish_room(record, logs).await?) })
    }

    fn discard(&self, room: RoomId) -> Pending<'_, ()> {
        Box::pin(async move { Ok(self.discard_room(room).await?) })
    }

    fn add_remark<'a>(&'a self, room: RoomId, remark: &'a Remark) -> Pending<'a, ()> {
        Box::pin(async move { Ok(Store::add_remark(self, room, remark).await?) })
    }

    fn remarks(&self, room: RoomId) -> Pending<'_, Vec<Remark>> {
        Box::pin(async move { Ok(Store::remarks(self, room).await?) })
    }

    fn record(&self, room: RoomId) -> Pending<'_, Option<Record>> {
        Box::pin(async move { Ok(Store::record(self, room).await?) })
    }

    fn live_log(&self, room: RoomId) -> Pending<'_, Vec<Fact>> {
        Box::pin(async move { Ok(Store::live_log(self, room).await?) })
    }

    fn is_busy(&self) -> bool {
        Store::is_busy(self)
    }
}

pub(crate) async fn room_of_record(journal: &dyn Journal, record: Record) -> Result<Room, Error> {
    with_chat(journal, record.room, Room::from_record(record, Timestamp::now())).await
}

pub(super) async fn room_of_log(journal: &dyn Journal, id: RoomId, facts: Vec<Fact>) -> Result<Room, Error> {
    with_chat(journal, id, Room::restore(id, facts, Timestamp::now())).await
}

async fn with_chat(journal: &dyn Journal, id: RoomId, room: Result<Room, Inconsistent>) -> Result<Room, Error> {
    let mut room = room.map_err(|error| {
        tracing::error!(room = %id, %error, "cannot load a stored room; it is left as it is");
        unreadable()
    })?;
    for remark in journal.remarks(id).await? {
        room.apply(&Event::Said(remark), Timestamp::now());
    }
    Ok(room)
}
