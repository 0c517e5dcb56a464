//! Just enough of Colyseus's protocol: reserve a seat over HTTP, confirm it on a socket, then exchange a code, a
//! message type and a payload, the last two in MessagePack.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use futures::SinkExt;
use serde_json::Value;
use tokio_tungstenite::tungstenite::Message;

use super::{Moved, Target};
use crate::process::{ServerProcess, agent};
use crate::script::Cell;
use crate::socket::{Socket, connect, receive};

const JOIN_ROOM: u8 = 10;
const MOVE_HEADER: &[u8] = b"\x0d\xa4move";
const MOVED_HEADER: &[u8] = b"\x0d\xa5moved";

pub(crate) struct Colyseus;

impl Target for Colyseus {
    const NAME: &str = "Colyseus 0.16, stores nothing";

    fn start() -> Result<ServerProcess> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/colyseus/server.js");
        ServerProcess::start(Command::new("node").arg(script).env("NODE_ENV", "production"))
    }

    async fn seat_two(address: &str, _: usize) -> Result<(String, [Socket; 2])> {
        let (room, black) = take_seat(address, "create/gomoku").await?;
        let (_, white) = take_seat(address, &format!("joinById/{room}")).await?;
        Ok((room, [black, white]))
    }

    fn encode_move(_: &str, _: usize, cell: Cell) -> Result<Message> {
        Ok([MOVE_HEADER, &rmp_serde::to_vec_named(&cell)?].concat().into())
    }

    fn decode_moved(message: &[u8]) -> Result<usize> {
        let payload =
            message.strip_prefix(MOVED_HEADER).with_context(|| format!("unexpected {}", message.escape_ascii()))?;
        Ok(rmp_serde::from_slice::<Moved>(payload)?.turn)
    }
}

async fn take_seat(address: &str, how: &str) -> Result<(String, Socket)> {
    let url = format!("http://{address}/matchmake/{how}");
    let reserving = move || agent().post(url).content_type("application/json").send("{}")?.body_mut().read_to_string();
    let reservation: Value = serde_json::from_str(&tokio::task::spawn_blocking(reserving).await??)?;
    let field =
        |path| reservation.pointer(path).and_then(Value::as_str).with_context(|| format!("unexpected {reservation}"));
    let (process, room, session) = (field("/room/processId")?, field("/room/roomId")?, field("/sessionId")?);

    let mut socket = connect(address, &format!("/{process}/{room}?sessionId={session}")).await?;
    ensure!(receive(&mut socket).await?.first() == Some(&JOIN_ROOM), "the seat was not confirmed");
    socket.send(vec![JOIN_ROOM].into()).await?;
    Ok((room.into(), socket))
}
