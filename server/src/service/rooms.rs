//! Requests for rooms and queues.

use boardwire_games::GameKind;
use boardwire_protocol::api::RoomSummary;
use boardwire_protocol::request::{Create, Queue};
use boardwire_protocol::{Error, RoomId};

use super::Service;
use crate::connection::Reply;
use crate::hub::{self, Mail};
use crate::matchmaking::Seek;
use crate::room::{Record, Room};
use crate::time::Timestamp;

impl Service {
    pub(crate) fn post(&self, room: RoomId, mail: Mail) {
        self.hub.post(room, mail);
    }

    pub(crate) fn queue(&self, request: &Queue, reply: Reply, at: Timestamp) {
        self.hub.queue(request, reply, at);
    }

    pub(crate) fn unqueue(&self, reply: Reply, at: Timestamp) {
        self.hub.unqueue(reply, at);
    }

    pub(crate) async fn create(&self, request: &Create, reply: Reply) {
        self.hub.create(request, reply).await;
    }

    /// The first `limit` public rooms, each with its position.
    pub(crate) async fn public_rooms(
        &self,
        game: Option<GameKind>,
        before: Option<u64>,
        limit: usize,
    ) -> Result<Vec<(u64, RoomSummary)>, Error> {
        Ok(self.hub.listings.page(game, before, limit))
    }

    pub(crate) async fn queue_lengths(&self) -> Result<Vec<(Seek, usize)>, Error> {
        Ok(self.hub.lobby.lock().queue_lengths())
    }

    pub(crate) async fn room_of_record(&self, record: Record) -> Result<Room, Error> {
        hub::room_of_record(&*self.store, record).await
    }
}
