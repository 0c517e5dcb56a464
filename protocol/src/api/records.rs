//! Finished games and their replays.

use boardwire_games::{Cell, Clock, OpeningRule, Outcome, Picture, Seat, View};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::player::Player;
use crate::room_id::RoomId;
use crate::state::{RatingChange, State};

/// A page of finished games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Records {
    /// Newest first.
    pub records: Vec<RecordSummary>,
    /// Pass this as `before` for the next page.
    pub next: Option<String>,
}

/// A finished game, without its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RecordSummary {
    /// The room's id.
    pub room: RoomId,
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control.
    pub clock: Clock,
    /// Whether the game changes ratings.
    #[new(default)]
    pub rated: bool,
    /// By seat.
    pub players: [Player; 2],
    /// The number of turns played.
    #[new(default)]
    pub turn: u32,
    /// How the game ended.
    pub result: Outcome,
    /// By seat: the change of rating, once a rated game is over.
    #[new(default)]
    pub ratings: Option<[RatingChange; 2]>,
    /// When the game started, in RFC 3339.
    pub started_at: String,
    /// When the game ended, in RFC 3339.
    pub ended_at: String,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
}

/// A finished game as a spectator sees it, with its times.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[schemars(rename = "GameRecord")]
#[non_exhaustive]
pub struct Record {
    /// The room's final state.
    #[serde(flatten)]
    pub state: State,
    /// When the game started, in RFC 3339.
    pub started_at: String,
    /// When the game ended, in RFC 3339.
    pub ended_at: String,
    /// In renju: black's forbidden points after each number of turns, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden_by_turn: Option<Vec<Vec<Cell>>>,
}

/// A page of a finished game file's positions, as one seat or a spectator saw them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Views {
    /// One for each position, in playing order.
    pub views: Vec<TurnView>,
    /// Pass this as `from` for the next page.
    pub next: Option<u32>,
}

/// One position of a game file, as one viewer saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TurnView {
    /// The number of turns completed.
    pub turn: u32,
    /// What the viewer could know of the state.
    pub view: View,
    /// How to show it, if the file says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    /// The seats that were awaited.
    pub to_move: Vec<Seat>,
}
