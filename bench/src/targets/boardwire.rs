use anyhow::{Context, Result, ensure};
use futures::SinkExt;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use super::{Outcome, Target};
use crate::script::Cell;
use crate::socket::{Socket, connect_from, receive, source_address};

pub(crate) struct Boardwire;

#[derive(Deserialize)]
struct Moved {
    turn: usize,
    moves: [Option<Cell>; 2],
}

#[derive(Deserialize)]
struct Ended {
    result: Outcome,
}

impl Target for Boardwire {
    async fn seat_two(address: &str, number: usize) -> Result<(String, [Socket; 2])> {
        let [mut black, mut white] = Boardwire::connect_two_idle(address, number).await?;
        let waiting = ask(&mut black, json!({"type": "create", "game": "gomoku", "seat": 0}), "state").await?;
        ask(&mut white, json!({"type": "join", "room": waiting["room"]}), "state").await?;
        receive(&mut black).await?;
        Ok((waiting["room"].as_str().context("no room")?.into(), [black, white]))
    }

    async fn connect_two_idle(address: &str, number: usize) -> Result<[Socket; 2]> {
        let guest = async || {
            let mut socket = connect_from(source_address(number), address, "/ws").await?;
            ask(&mut socket, json!({"type": "hello", "name": format!("Player {number}")}), "welcome").await?;
            anyhow::Ok(socket)
        };
        Ok([guest().await?, guest().await?])
    }

    fn encode_move(room: &str, turn: usize, Cell { row, col }: Cell) -> Result<Message> {
        Ok(format!(r#"{{"type":"move","room":"{room}","turn":{turn},"move":{{"row":{row},"col":{col}}}}}"#).into())
    }

    fn decode_moved(message: &[u8]) -> Result<(usize, Cell)> {
        let Moved { turn, moves } = decode(message)?;
        Ok((turn, moves[turn % 2].context("the seat to move has no move")?))
    }

    fn decode_winner(message: &[u8]) -> Result<usize> {
        Ok(decode::<Ended>(message)?.result.winner)
    }
}

fn decode<T: DeserializeOwned>(message: &[u8]) -> Result<T> {
    serde_json::from_slice(message).with_context(|| format!("unexpected {}", String::from_utf8_lossy(message)))
}

pub(crate) async fn ask(socket: &mut Socket, request: Value, expected: &str) -> Result<Value> {
    socket.send(request.to_string().into()).await?;
    let answer: Value = serde_json::from_slice(&receive(socket).await?)?;
    ensure!(answer["type"] == expected, "{request} got {answer}");
    Ok(answer)
}
