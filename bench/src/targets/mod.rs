//! The servers that are compared, each behind the same few steps.

mod boardwire;
mod colyseus;
mod relay;

use anyhow::Result;
use tokio_tungstenite::tungstenite::Message;

pub(crate) use boardwire::{Boardwire, ask};
pub(crate) use colyseus::Colyseus;
pub(crate) use relay::{Relay, serve_relay};

use crate::process::ServerProcess;
use crate::script::Cell;
use crate::socket::Socket;

pub(crate) trait Target {
    const NAME: &str;

    fn start() -> Result<ServerProcess>;

    /// Two players in a game that has begun: the room's id and the sockets by seat. `number` differs for each.
    async fn seat_two(address: &str, number: usize) -> Result<(String, [Socket; 2])>;

    /// Two connections that the server knows and that do nothing.
    async fn connect_two_idle(address: &str, number: usize) -> Result<[Socket; 2]> {
        Ok(Self::seat_two(address, number).await?.1)
    }

    fn encode_move(room: &str, turn: usize, cell: Cell) -> Result<Message>;

    /// The turn that this message says was played. Any other message is an error.
    fn decode_moved(message: &[u8]) -> Result<usize>;
}

#[derive(serde::Deserialize)]
struct Moved {
    turn: usize,
}
