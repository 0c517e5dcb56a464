//! An async Boardwire client that reconnects, resumes and resends by itself.
//!
//! ```no_run
//! use boardwire_client::{Client, Event, Identity};
//! use boardwire_protocol::request::{Queue, Request};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let mut client = Client::connect("127.0.0.1:8080".parse()?, Identity::guest("Ada".parse()?)).await?;
//! client.send(Request::Queue(Queue::new("gomoku".into())))?;
//! loop {
//!     let Event::Message(message) = client.next().await? else { continue };
//!     let Some(room) = message.room().and_then(|id| client.room(id)) else { continue };
//!     if let Some(&first) = room.legal_moves().first() {
//!         client.play(room.state().room, first)?;
//!     }
//! }
//! # }
//! ```

#![warn(missing_docs)]

mod address;
mod client;
mod connection;
mod decode;
mod error;
mod event;
mod handshake;
mod identity;
mod outbox;
mod room;
mod session;
mod socket;

pub use address::{BadAddress, Invite, ServerAddress};
pub use client::Client;
pub use connection::Connection;
pub use error::Error;
pub use event::Event;
pub use identity::Identity;
pub use room::Room;
