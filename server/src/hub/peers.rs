//! What a hub needs from the rest of a cluster.

use boardwire_protocol::RoomId;
use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::journal::Pending;
use crate::room::Room;

pub(crate) trait Peers: Send + Sync {
    /// The task is dropped when this hub loses its rooms.
    fn spawn(&self, task: BoxFuture<'static, ()>);

    /// Succeeds if the room is this hub's to run, for as long as it stays in memory.
    fn take_charge(&self, room: RoomId) -> Pending<'_, ()>;

    /// For a waiting or live room that has been read back.
    fn recall_players(&self, room: &Room) -> Pending<'static, ()>;

    /// The room is unreadable, or kept panicking.
    fn note_failure(&self, room: RoomId);

    fn spread(&self, news: News);
}

/// What the end of a game means elsewhere.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum News {
    WastedAMatch(Uuid),
    PlayedOut(Uuid),
    BotFreed,
    TournamentResult,
}
