//! Records as JSON. The arena's have some of the fields of a server's.

use anyhow::Result;
use boardwire_games::opening::Step;
use boardwire_games::{Board, Cell, GameKind, OpeningRule, Outcome, Turn};
use boardwire_protocol::RoomId;
use serde::{Deserialize, Serialize};

use super::Record;
use crate::files;

#[derive(Serialize)]
struct Saved {
    game: GameKind,
    players: [Named; 2],
    board: Board,
    history: Vec<Turn>,
    result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden_move: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_rule: Option<OpeningRule>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opening_steps: Vec<Step>,
}

#[derive(Serialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Origin {
    /// Only a server's record has one.
    room: Option<RoomId>,
}

impl Record {
    pub(super) fn to_json(&self) -> serde_json::Result<String> {
        let saved = Saved {
            game: self.position.kind(),
            players: self.names().map(|name| Named { name: name.into() }),
            board: self.position.board(),
            history: self.position.history().into(),
            result: self.result().cloned(),
            forbidden_move: self.forbidden_move,
            opening_rule: self.position.opening_rule(),
            opening_steps: self.position.opening_steps().into(),
        };
        serde_json::to_string(&saved)
    }

    /// Adds what a server's record has besides the game, such as its clock and ratings.
    pub(super) fn with_details_from(self, json: &str) -> Result<Record> {
        match serde_json::from_str::<Origin>(json).map_err(files::explain_json)?.room {
            Some(_) => Record::of_room(serde_json::from_str(json).map_err(files::explain_json)?),
            None => Ok(self),
        }
    }
}
