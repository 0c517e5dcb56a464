use anyhow::{Context, Result};
use futures::StreamExt;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

pub(crate) type Socket = WebSocketStream<TcpStream>;

pub(crate) fn config() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(1024))
}

pub(crate) async fn connect(address: &str, path: &str) -> Result<Socket> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(client_async_with_config(format!("ws://{address}{path}"), stream, config()).await?.0)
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
