//! The protocols that the Rust players speak, each behind the same few steps. The Bun server speaks Boardwire's.

mod boardwire;
mod colyseus;

use anyhow::Result;
use tokio_tungstenite::tungstenite::Message;

pub(crate) use boardwire::{Boardwire, ask};
pub(crate) use colyseus::Colyseus;

use crate::script::Cell;
use crate::socket::Socket;

pub(crate) trait Target {
    /// Two players in a game that has begun: the room's id and the sockets by seat. `number` differs for each.
    async fn seat_two(address: &str, number: usize) -> Result<(String, [Socket; 2])>;

    /// Two connections that the server knows and that do nothing.
    async fn connect_two_idle(address: &str, number: usize) -> Result<[Socket; 2]> {
        Ok(Self::seat_two(address, number).await?.1)
    }

    fn encode_move(room: &str, turn: usize, cell: Cell) -> Result<Message>;

    /// The turn that this message says was played, and where. Any other message is an error.
    fn decode_moved(message: &[u8]) -> Result<(usize, Cell)>;

    /// The seat that this message says has won. Any other message is an error.
    fn decode_winner(message: &[u8]) -> Result<usize>;
}

#[derive(serde::Deserialize)]
struct Outcome {
    winner: usize,
}
