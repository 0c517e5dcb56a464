//! The floor: a server that sends each message to both sockets of a pair, and does nothing else. A socket's first
//! message names its pair.

use std::process::Command;
use std::sync::Arc;

use anyhow::Result;
use dashmap::DashMap;
use futures::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio_tungstenite::accept_async_with_config;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::{Boardwire, Target};
use crate::process::ServerProcess;
use crate::script::Cell;
use crate::socket::{Socket, config, connect, receive};

pub(crate) struct Relay;

impl Target for Relay {
    const NAME: &str = "WebSocket relay, no rules";

    fn start() -> Result<ServerProcess> {
        ServerProcess::start(Command::new(std::env::current_exe()?).arg("relay"))
    }

    async fn seat_two(address: &str, number: usize) -> Result<(String, [Socket; 2])> {
        let room = format!("{number:010}");
        let join = async || {
            let mut socket = connect(address, "/").await?;
            socket.send(room.as_str().into()).await?;
            receive(&mut socket).await?;
            anyhow::Ok(socket)
        };
        let sockets = [join().await?, join().await?];
        Ok((room, sockets))
    }

    fn encode_move(room: &str, turn: usize, cell: Cell) -> Result<Message> {
        Boardwire::encode_move(room, turn, cell)
    }

    fn decode_moved(message: &[u8]) -> Result<usize> {
        Boardwire::decode_moved(message)
    }
}

type Pairs = Arc<DashMap<Bytes, Vec<mpsc::UnboundedSender<Message>>>>;

pub(crate) async fn serve_relay() -> Result<()> {
    let (listener, pairs) = (TcpListener::bind("127.0.0.1:0").await?, Pairs::default());
    println!("listening on http://{}", listener.local_addr()?);
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(relay(stream, pairs.clone()));
    }
}

async fn relay(stream: TcpStream, pairs: Pairs) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut socket = Box::pin(accept_async_with_config(stream, config())).await?;
    let pair = Bytes::copy_from_slice(&receive(&mut socket).await?);
    let (sender, mut outbox) = mpsc::unbounded_channel();
    pairs.entry(pair.clone()).or_default().push(sender);
    socket.send("joined".into()).await?;
    loop {
        tokio::select! {
            Some(message) = outbox.recv() => socket.send(message).await?,
            received = socket.next() => {
                let Some(Ok(message)) = received else { break };
                for member in pairs.get(&pair).iter().flat_map(|members| members.value()) {
                    member.send(message.clone()).ok();
                }
            }
        }
    }
    pairs.remove(&pair);
    Ok(())
}
