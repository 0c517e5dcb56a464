//! Every JSON message of Boardwire's wire protocol. `docs/protocol.md` describes what they mean.
//!
//! Structs may gain fields, so build them with `new` and then set the optional ones:
//!
//! ```
//! use boardwire_protocol::request::{Queue, Request};
//!
//! let mut queue = Queue::new("gomoku".into());
//! queue.rated = Some(true);
//! assert_eq!(Request::Queue(queue).encode(Some(1)), r#"{"id":1,"type":"queue","game":"gomoku","rated":true}"#);
//! ```

#![warn(missing_docs)]

pub mod api;
mod bot_line;
mod cause;
mod decode;
mod error;
pub mod message;
mod player;
pub mod request;
mod room_id;
mod schema;
mod state;

pub use boardwire_games::text::printable;
pub use bot_line::BotLine;
pub use cause::Cause;
pub use decode::Received;
pub use error::{Error, ErrorCode};
pub use message::Message;
pub use player::{BadName, Name, Player};
pub use request::Request;
pub use room_id::{BadRoomId, RoomId};
pub use schema::schema;
pub use state::{BotWait, ChatLine, Offer, OpenOffer, RatingChange, State, Status};

/// The protocol version named in `hello` and `welcome`.
pub const VERSION: u32 = 1;

/// WebSocket close codes that the server sends.
pub mod close {
    /// The client did not say `hello` in time.
    pub const NO_HELLO: u16 = 1008;
    /// The client sent a message that is too large.
    pub const TOO_BIG: u16 = 1009;
    /// The server is restarting. Reconnect.
    pub const RESTARTING: u16 = 1012;
    /// The server, or the client's address, has too many connections. Reconnect after a pause.
    pub const FULL: u16 = 1013;
    /// The token was revoked. Do not reconnect with it.
    pub const TOKEN_REVOKED: u16 = 4001;
    /// The player or their address is banned. Do not reconnect.
    pub const BANNED: u16 = 4003;
    /// The client fell too far behind in reading. Reconnect.
    pub const TOO_SLOW: u16 = 4008;
}
