use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use futures::StreamExt;
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

pub(crate) type Socket = WebSocketStream<TcpStream>;

/// A loopback address for each game, so that a server's limits on one address apply as they would to real players.
pub(crate) fn source_address(game: usize) -> Ipv4Addr {
    Ipv4Addr::new(127, 1, (game / 250) as u8, (game % 250) as u8 + 1)
}

pub(crate) async fn connect(address: &str, path: &str) -> Result<Socket> {
    connect_from(Ipv4Addr::LOCALHOST, address, path).await
}

pub(crate) async fn connect_from(source: Ipv4Addr, address: &str, path: &str) -> Result<Socket> {
    let socket = TcpSocket::new_v4()?;
    socket.bind((source, 0).into())?;
    let stream = socket.connect(address.parse()?).await?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(1024);
    Ok(client_async_with_config(format!("ws://{address}{path}"), stream, Some(config)).await?.0)
}

/// The next text or binary message.
pub(crate) async fn receive(socket: &mut Socket) -> Result<Bytes> {
    loop {
        if let message @ (Message::Text(_) | Message::Binary(_)) =
            socket.next().await.context("the server hung up")??
        {
            return Ok(message.into_data());
        }
    }
}
