//! The JSON bodies of the HTTP API. `docs/http.md` lists the routes. Times are RFC 3339.

mod bots;
mod server;
mod tournaments;

use boardwire_games::import::{self, LeftOut, Problem};
use boardwire_games::{Board, Cell, Clock, Move, Outcome, Seat, Turn};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use bots::*;
pub use server::*;
pub use tournaments::*;

use crate::player::Player;
use crate::room_id::RoomId;
use crate::state::{RatingChange, State, Status};

/// Registers or logs in.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Credentials {
    pub name: String,
    /// 8 to 256 characters.
    pub password: String,
    /// On registering: marks the account as a program's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub bot: Option<bool>,
    /// On registering: the code that the server asks for, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub code: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct PasswordChange {
    pub password: String,
    pub new_password: String,
}

/// Confirms that the account is to be deleted.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Confirmation {
    pub password: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Session {
    pub player: Player,
    /// For `hello`, and for `Authorization: Bearer`.
    pub token: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Games {
    pub games: Vec<GameInfo>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct GameInfo {
    pub game: String,
    pub name: String,
    /// The default.
    pub clock: Clock,
}

/// Public rooms, waiting ones first and then the newest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Rooms {
    pub rooms: Vec<RoomSummary>,
    pub queues: Vec<QueueSummary>,
    /// Pass this as `before` for the next page.
    pub next: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RoomSummary {
    pub room: RoomId,
    pub game: String,
    pub clock: Clock,
    pub rated: bool,
    pub status: Status,
    pub players: [Option<Player>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct QueueSummary {
    pub game: String,
    pub clock: Clock,
    pub rated: bool,
    pub waiting: u32,
}

/// Finished games, newest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Records {
    pub records: Vec<RecordSummary>,
    /// Pass this as `before` for the next page.
    pub next: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RecordSummary {
    pub room: RoomId,
    pub game: String,
    pub clock: Clock,
    #[new(default)]
    pub rated: bool,
    pub players: [Player; 2],
    /// The number of turns played.
    #[new(default)]
    pub turn: u32,
    pub result: Outcome,
    #[new(default)]
    pub ratings: Option<[RatingChange; 2]>,
    pub started_at: String,
    pub ended_at: String,
}

/// A finished game as a spectator sees it, with its times.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[schemars(rename = "GameRecord")]
#[non_exhaustive]
pub struct Record {
    #[serde(flatten)]
    pub state: State,
    pub started_at: String,
    pub ended_at: String,
    /// In renju: black's forbidden points after each number of turns, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden_by_turn: Option<Vec<Vec<Cell>>>,
}

/// A game read from a record file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ImportedGame {
    pub game: String,
    /// Whether neither the request nor the file named the rules.
    #[new(default)]
    pub rules_are_guessed: bool,
    /// The players' names by seat, where the file gives them.
    #[new(default)]
    pub names: [Option<String>; 2],
    /// The final position.
    pub board: Board,
    pub history: Vec<Turn>,
    #[new(default)]
    pub result: Option<Outcome>,
    /// The move after `history` by which black lost a renju game.
    #[new(default)]
    pub forbidden_move: Option<Cell>,
    /// In renju: black's forbidden points after each number of turns, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden_by_turn: Option<Vec<Vec<Cell>>>,
    pub games_in_file: u32,
    #[serde(default)]
    #[new(default)]
    pub left_out: LeftOut,
}

/// The refusal of a record file that cannot be read. Its `line` is the file's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FileRefusal {
    #[serde(flatten)]
    pub refusal: crate::Error,
    pub problem: Problem,
    /// The move at fault, from 1.
    pub move_number: Option<u32>,
    /// If there are several, the others may be readable.
    pub games_in_file: u32,
}

impl From<import::Error> for FileRefusal {
    fn from(error: import::Error) -> FileRefusal {
        let mut refusal = crate::Error::new(crate::ErrorCode::BadMessage, error.to_string());
        refusal.line = error.line.map(|line| line as u32);
        let move_number = error.move_number.map(|number| number as u32);
        FileRefusal { refusal, problem: *error.problem, move_number, games_in_file: error.games_in_file as u32 }
    }
}

/// An engine's opinion of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Review {
    /// Seat 0's chance of winning after each number of turns, from 0. It is 0 to 1, and a draw counts half.
    pub chances: Vec<f32>,
    /// In playing order.
    pub faults: Vec<Fault>,
}

/// A move that gave away much of its player's chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Fault {
    /// The move's index in `history`.
    pub turn: u32,
    pub seat: Seat,
    pub severity: Severity,
    /// What the engine would have played.
    pub better: Move,
    /// How much more of a chance `better` would have left the player.
    pub cost: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    Mistake,
    Blunder,
    /// A severity from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Established players by rating, then provisional ones by rating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Rankings {
    pub rankings: Vec<Ranking>,
    /// Pass this as `before` for the next page.
    pub next: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ranking {
    pub player: Player,
    #[serde(flatten)]
    pub standing: Standing,
}

/// A rating in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Standing {
    pub rating: i32,
    /// It grows with each day since the last rated game.
    pub deviation: i32,
    /// Whether the rating rests on too few games to be trusted.
    pub provisional: bool,
    /// The number of rated games.
    pub games: u32,
}

/// The players that a search found, shortest name first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Players {
    pub players: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Profile {
    pub player: Player,
    pub created_at: String,
    /// One entry for each game that the player has played.
    pub games: Vec<Totals>,
}

/// A player's results in one game, rated or not. Aborted games are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Totals {
    pub game: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// `null` until the first rated game.
    pub rated: Option<Standing>,
}

/// The rating after each of the latest rated games, oldest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RatingHistory {
    pub points: Vec<RatingPoint>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RatingPoint {
    pub at: String,
    pub rating: i32,
}

/// The JSON Schema of each of these bodies and of all that they contain, by name, as OpenAPI's `components.schemas`.
pub fn schemas() -> serde_json::Map<String, serde_json::Value> {
    let mut settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    settings.definitions_path = "/components/schemas".into();
    let mut generator = settings.into_generator();
    generator.subschema_for::<(Credentials, PasswordChange, Confirmation, Session, crate::Error)>();
    generator.subschema_for::<(Games, Rooms, Records, Record, Rankings, Players, Profile, RatingHistory)>();
    generator.subschema_for::<(ImportedGame, FileRefusal, Review, ServerInfo)>();
    generator.subschema_for::<(Hosting, NewBot, BotChange, HostedBots, QueueBot, TryBot, Trial, BotGames)>();
    generator.subschema_for::<(NewTournament, NewEntry, Tournaments, Tournament)>();
    generator.take_definitions(true)
}
