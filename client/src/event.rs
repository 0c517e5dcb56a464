use boardwire_protocol::{Message, Request};

use crate::error::Error;

/// Something that happened on a [`Client`](crate::Client).
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The server sent this. If it is about a room, [`Client::room`](crate::Client::room) already shows its effect.
    Message(Message),
    /// The server turned a request down.
    Refused {
        /// The request as it was sent.
        request: Request,
        /// The server's reason.
        error: boardwire_protocol::Error,
    },
    /// The server could not take a request just now. The client will send it again.
    Delayed(boardwire_protocol::Error),
    /// The connection was lost, and the client is reconnecting. Requests wait until it has.
    Disconnected(Error),
    /// The client is back. A fresh `state` follows for each of its rooms, and its token may have changed.
    Reconnected,
}
