use boardwire_protocol::RoomId;
use futures::future::BoxFuture;

use crate::support::time::Timestamp;

/// Stands in for a client's socket when that is on another node. No method blocks.
pub(crate) trait Relay: Send + Sync {
    fn send(&self, text: &str);

    /// Answers request number `call`. `text` is `None` for an `ok` to a request without an id, which is not sent.
    fn answer(&self, call: u64, text: Option<&str>);

    /// Later requests need not wait for the answer to request number `call`.
    fn set_aside(&self, call: u64);

    /// The client has begun or ceased to get this room's events.
    fn note_following(&self, room: RoomId, following: bool);

    /// Completes once every request already read from the socket has reached this node. Yields `false` if the link is
    /// slow, or has been since `since`.
    fn catch_up(&self, since: Timestamp) -> BoxFuture<'static, bool>;

    /// Whether requests cross the network to get here, and so may arrive a while after they were read.
    fn is_remote(&self) -> bool;
}
