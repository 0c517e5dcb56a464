//! Just enough of Colyseus's protocol: reserve a seat over HTTP, confirm it on a socket, then exchange a code, a
//! message type and a payload, the last two in MessagePack.

use anyhow::{Context, Result, ensure};
use futures::SinkExt;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_tungstenite::tungstenite::Message;

use super::{Outcome, Target};
use crate::process::agent;
use crate::script::Cell;
use crate::socket::{Socket, connect_from, receive, source_address};

const JOIN_ROOM: u8 = 10;
const MOVE_HEADER: &[u8] = b"\x0d\xa4move";
const MOVED_HEADER: &[u8] = b"\x0d\xa5moved";
const ENDED_HEADER: &[u8] = b"\x0d\xa5ended";

pub(crate) struct Colyseus;

#[derive(Deserialize)]
struct Moved {
    turn: usize,
    row: usize,
    col: usize,
}

impl Target for Colyseus {
    async fn seat_two(address: &str, number: usize) -> Result<(String, [Socket; 2])> {
        let (room, black) = take_seat(address, number, "create/gomoku").await?;
        let (_, white) = take_seat(address, number, &format!("joinById/{room}")).await?;
        Ok((room, [black, white]))
    }

    fn encode_move(_: &str, _: usize, cell: Cell) -> Result<Message> {
        Ok([MOVE_HEADER, &rmp_serde::to_vec_named(&cell)?].concat().into())
    }

    fn decode_moved(message: &[u8]) -> Result<(usize, Cell)> {
        let Moved { turn, row, col } = decode(MOVED_HEADER, message)?;
        Ok((turn, Cell { row, col }))
    }

    fn decode_winner(message: &[u8]) -> Result<usize> {
        Ok(decode::<Outcome>(ENDED_HEADER, message)?.winner)
    }
}

fn decode<T: DeserializeOwned>(header: &[u8], message: &[u8]) -> Result<T> {
    let payload = message.strip_prefix(header).with_context(|| format!("unexpected {}", message.escape_ascii()))?;
    Ok(rmp_serde::from_slice(payload)?)
}

async fn take_seat(address: &str, number: usize, how: &str) -> Result<(String, Socket)> {
    let url = format!("http://{address}/matchmake/{how}");
    let reserving = move || agent().post(url).content_type("application/json").send("{}")?.body_mut().read_to_string();
    let reservation: Value = serde_json::from_str(&tokio::task::spawn_blocking(reserving).await??)?;
    let field =
        |path| reservation.pointer(path).and_then(Value::as_str).with_context(|| format!("unexpected {reservation}"));
    let (process, room, session) = (field("/room/processId")?, field("/room/roomId")?, field("/sessionId")?);

    let mut socket =
        connect_from(source_address(number), address, &format!("/{process}/{room}?sessionId={session}")).await?;
    ensure!(receive(&mut socket).await?.first() == Some(&JOIN_ROOM), "the seat was not confirmed");
    socket.send(vec![JOIN_ROOM].into()).await?;
    Ok((room.into(), socket))
}
