//! Requests for rooms and queues.

use boardwire_games::GameKind;
use boardwire_protocol::api::RoomSummary;
use boardwire_protocol::request::{Create, Queue};
use boardwire_protocol::{Error, RoomId};

use super::{Route, Service};
use crate::connection::Reply;
use crate::hub::{self, Mail};
use crate::matchmaking::Seek;
use crate::room::{Record, Room};
use crate::time::Timestamp;

impl Service {
    /// Returns once the request is on its way.
    pub(crate) async fn post(&self, room: RoomId, mail: Mail) {
        match &self.route {
            Route::Here(hub) => hub.post(room, mail),
            Route::Cluster(node) => Box::pin(node.post(room, mail)).await,
        }
    }

    pub(crate) fn queue(&self, request: &Queue, reply: Reply, at: Timestamp) {
        match &self.route {
            Route::Here(hub) => hub.queue(request, reply, at),
            Route::Cluster(node) => node.queue(request, reply, at),
        }
    }

    pub(crate) fn unqueue(&self, reply: Reply, at: Timestamp) {
        match &self.route {
            Route::Here(hub) => hub.unqueue(reply, at),
            Route::Cluster(node) => node.unqueue(reply, at),
        }
    }

    pub(crate) async fn create(&self, request: &Create, reply: Reply) {
        match &self.route {
            Route::Here(hub) => hub.create(request, reply).await,
            Route::Cluster(node) => node.create(request, reply),
        }
    }

    /// The first `limit` public rooms, each with its position.
    pub(crate) async fn public_rooms(
        &self,
        game: Option<GameKind>,
        before: Option<u64>,
        limit: usize,
    ) -> Result<Vec<(u64, RoomSummary)>, Error> {
        match &self.route {
            Route::Here(hub) => Ok(hub.listings.page(game, before, limit)),
            Route::Cluster(node) => node.public_rooms(game, before, limit).await,
        }
    }

    pub(crate) async fn queue_lengths(&self) -> Result<Vec<(Seek, usize)>, Error> {
        match &self.route {
            Route::Here(hub) => Ok(hub.lobby.lock().queue_lengths()),
            Route::Cluster(node) => node.queue_lengths().await,
        }
    }

    pub(crate) async fn room_of_record(&self, record: Record) -> Result<Room, Error> {
        hub::room_of_record(&*self.store, record).await
    }
}
