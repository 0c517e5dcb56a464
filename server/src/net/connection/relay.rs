use boardwire_protocol::RoomId;
use futures::future::BoxFuture;

use crate::support::time::Timestamp;

/// The way to a client whose socket is elsewhere. No method waits.
pub(crate) trait Relay: Send + Sync {
    fn send(&self, text: &str);

    /// Ends the request with this number. An `ok` that no one asked for has no text.
    fn answer(&self, call: u64, text: Option<&str>);

    /// The client has begun or ceased to get this room's events.
    fn note_following(&self, room: RoomId, following: bool);

    /// Finishes once all that has been read from the socket has arrived, or with `false` if the way is slow or has been
    /// at some time after `since`.
    fn catch_up(&self, since: Timestamp) -> BoxFuture<'static, bool>;

    /// Whether a request can be on its way for a while after it was read.
    fn is_remote(&self) -> bool;
}
