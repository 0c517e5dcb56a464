use boardwire_games::Move;
use boardwire_protocol::Offer;
use serde::{Deserialize, Serialize};

use crate::net::connection::Reply;
use crate::support::time::Timestamp;

/// A request on its way to a room.
pub(crate) struct Envelope {
    pub request: RoomRequest,
    /// When it was read from the socket, which is the time that clocks go by.
    pub at: Timestamp,
    pub reply: Reply,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoomRequest {
    Join,
    Watch,
    Leave,
    Move {
        turn: u64,
        chosen: Move,
    },
    Resign,
    Offer(Offer),
    Decline(Offer),
    Chat(String),
    /// An `unqueue` whose ticket had already led to this room.
    LateUnqueue,
    /// From the node of a connection that followed the room, or should, and may have missed something.
    Resume,
}
