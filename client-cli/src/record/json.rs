//! Records as JSON: those that a server gives, and the arena's, which have some of the same fields.

use std::path::Path;

use anyhow::{Context, Result};
use boardwire_games::{Board, Cell, GameKind, Outcome, Position, Turn};
use boardwire_protocol::RoomId;
use serde::{Deserialize, Serialize};

use super::{Record, files};

#[derive(Serialize, Deserialize)]
struct Saved {
    /// Only a server's record has one.
    #[serde(skip_serializing)]
    room: Option<RoomId>,
    game: GameKind,
    players: [Named; 2],
    board: Board,
    history: Vec<Turn>,
    result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden_move: Option<Cell>,
}

#[derive(Serialize, Deserialize)]
struct Named {
    name: String,
}

impl Record {
    pub(crate) fn save(&self, file: &Path) -> Result<()> {
        let saved = Saved {
            room: None,
            game: self.position.kind(),
            players: self.names().map(|name| Named { name: name.into() }),
            board: self.position.board(),
            history: self.position.history().into(),
            result: self.result().cloned(),
            forbidden_move: self.forbidden_move,
        };
        files::write(file, format!("{}\n", serde_json::to_string(&saved)?))
    }

    pub(super) fn from_json(text: &str) -> Result<Record> {
        let saved: Saved = serde_json::from_str(text).map_err(files::explain_json)?;
        let mut position = Position::new(saved.game, saved.board.layout()?)?;
        for (&turn, number) in saved.history.iter().zip(1..) {
            position.play(turn).with_context(|| format!("move {number}"))?;
        }
        match saved.room {
            Some(_) => Record::of_room(serde_json::from_str(text).map_err(files::explain_json)?),
            None => Ok(Record::new(position, saved.players.map(|player| player.name), saved.result)
                .then_foul(saved.forbidden_move)),
        }
    }
}
