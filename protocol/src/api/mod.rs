//! The JSON bodies of the HTTP API. `docs/http.md` lists the routes. Times are RFC 3339.

mod bots;
mod server;
mod tournaments;

use std::collections::BTreeMap;

use boardwire_games::import::{self, LeftOut, Problem};
use boardwire_games::{Board, Cell, Clock, GameKind, Level, Move, Outcome, Picture, Seat, Translation, Turn, View};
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
    /// The account's name.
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

/// Changes the caller's password.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct PasswordChange {
    /// The current password.
    pub password: String,
    /// 8 to 256 characters.
    pub new_password: String,
}

/// Confirms that the account is to be deleted.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Confirmation {
    /// The account's current password.
    pub password: String,
}

/// A logged-in account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Session {
    /// The account's player.
    pub player: Player,
    /// For `hello`, and for `Authorization: Bearer`.
    pub token: String,
}

/// The games that the server offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Games {
    /// One entry for each game.
    pub games: Vec<GameInfo>,
}

/// A game that the server offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct GameInfo {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The name to show, in English.
    pub name: String,
    /// The default time control.
    pub clock: Clock,
    /// How to play, in English.
    #[serde(default)]
    #[new(default)]
    pub rules: String,
    /// The levels at which the built-in bot plays this game.
    #[serde(default = "every_level")]
    #[new(value = "every_level()")]
    pub levels: Vec<Level>,
    /// For a game file, and no other game: the SHA-256 of the source that new games use.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub version: Option<String>,
    /// For a game file: whether each viewer is told only a part of the state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub secrets: Option<bool>,
    /// A game file's name and rules in other languages, by tags such as `zh`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[new(default)]
    pub translations: BTreeMap<String, Translation>,
}

fn every_level() -> Vec<Level> {
    Level::ALL.into()
}

impl From<GameKind> for GameInfo {
    fn from(game: GameKind) -> GameInfo {
        GameInfo {
            game: game.id().into(),
            name: game.name().into(),
            clock: game.default_clock(),
            rules: game.rules().into(),
            levels: game.levels().into(),
            version: game.version().map(Into::into),
            secrets: game.version().map(|_| game.has_secrets()),
            translations: game.translations().clone(),
        }
    }
}

/// A page of public rooms, and the queues.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Rooms {
    /// Waiting rooms first, and then the newest.
    pub rooms: Vec<RoomSummary>,
    /// The queues that someone is waiting in.
    pub queues: Vec<QueueSummary>,
    /// Pass this as `before` for the next page.
    pub next: Option<String>,
}

/// A public room, without its position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RoomSummary {
    /// The room's id.
    pub room: RoomId,
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control.
    pub clock: Clock,
    /// Whether the game changes ratings.
    pub rated: bool,
    /// Whether the game is waiting, in play or finished.
    pub status: Status,
    /// By seat; `null` for a free one.
    pub players: [Option<Player>; 2],
}

/// The players who are queueing with the same settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct QueueSummary {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control.
    pub clock: Clock,
    /// Whether the game changes ratings.
    pub rated: bool,
    /// How many they are.
    pub waiting: u32,
}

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

/// A game read from a record file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ImportedGame {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// Whether neither the request nor the file named the rules.
    #[new(default)]
    pub rules_are_guessed: bool,
    /// The players' names by seat, where the file gives them.
    #[new(default)]
    pub names: [Option<String>; 2],
    /// The final position.
    pub board: Board,
    /// Each turn's moves by seat, oldest turn first.
    pub history: Vec<Turn>,
    /// How the rules ended the game, or else what the file says.
    #[new(default)]
    pub result: Option<Outcome>,
    /// The move after `history` by which black lost a renju game.
    #[new(default)]
    pub forbidden_move: Option<Cell>,
    /// In renju: black's forbidden points after each number of turns, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden_by_turn: Option<Vec<Vec<Cell>>>,
    /// How many games the file holds.
    pub games_in_file: u32,
    /// The variations and passes that were not read.
    #[serde(default)]
    #[new(default)]
    pub left_out: LeftOut,
}

/// The refusal of a record file that cannot be read. Its `line` is the file's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FileRefusal {
    /// The fields that every error has.
    #[serde(flatten)]
    pub refusal: crate::Error,
    /// What is wrong, for a client to match on or translate.
    pub problem: Problem,
    /// The move at fault, from 1.
    pub move_number: Option<u32>,
    /// How many games the file holds. If there are several, the others may be readable.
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
    /// The mistakes and blunders, in playing order.
    pub faults: Vec<Fault>,
}

/// A move that gave away much of its player's chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Fault {
    /// The move's index in `history`.
    pub turn: u32,
    /// The seat that played it.
    pub seat: Seat,
    /// How bad it was.
    pub severity: Severity,
    /// What the engine would have played.
    pub better: Move,
    /// How much more of a chance `better` would have left the player.
    pub cost: f32,
}

/// How much winning chance a move gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// At least 0.15.
    Mistake,
    /// At least 0.3.
    Blunder,
    /// A severity from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A page of one game's rated players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Rankings {
    /// Established players by rating, then provisional ones by rating.
    pub rankings: Vec<Ranking>,
    /// Pass this as `before` for the next page.
    pub next: Option<String>,
}

/// One row of the rankings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ranking {
    /// Whose rating it is.
    pub player: Player,
    /// The rating, and how certain it is.
    #[serde(flatten)]
    pub standing: Standing,
}

/// A rating in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Standing {
    /// The Glicko-2 rating, rounded.
    pub rating: i32,
    /// How uncertain the rating is. It grows with each day since the last rated game.
    pub deviation: i32,
    /// Whether the rating rests on too few games to be trusted.
    pub provisional: bool,
    /// The number of rated games.
    pub games: u32,
}

/// The players that a search found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Players {
    /// Shortest name first.
    pub players: Vec<Player>,
}

/// A player's public page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Profile {
    /// Whose profile it is.
    pub player: Player,
    /// When the player was created, in RFC 3339.
    pub created_at: String,
    /// One entry for each game that the player has played.
    pub games: Vec<Totals>,
}

/// A player's results in one game, rated or not. Aborted games are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Totals {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The number of games won.
    pub wins: u32,
    /// The number of games drawn.
    pub draws: u32,
    /// The number of games lost.
    pub losses: u32,
    /// `null` until the first rated game.
    pub rated: Option<Standing>,
}

/// The rating after each of the latest rated games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RatingHistory {
    /// Oldest first.
    pub points: Vec<RatingPoint>,
}

/// A player's rating after one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RatingPoint {
    /// When the game ended, in RFC 3339.
    pub at: String,
    /// The rating that the game left.
    pub rating: i32,
}

/// The JSON Schema of each of these bodies and of all that they contain, by name, as OpenAPI's `components.schemas`.
pub fn schemas() -> serde_json::Map<String, serde_json::Value> {
    let mut settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    settings.definitions_path = "/components/schemas".into();
    let mut generator = settings.into_generator();
    generator.subschema_for::<(Credentials, PasswordChange, Confirmation, Session, crate::Error)>();
    generator.subschema_for::<(Games, Rooms, Records, Record, Rankings, Players, Profile, RatingHistory)>();
    generator.subschema_for::<(ImportedGame, FileRefusal, Review, ServerInfo, Views)>();
    generator.subschema_for::<(Hosting, NewBot, BotChange, HostedBots, QueueBot, TryBot, Trial, BotGames)>();
    generator.subschema_for::<(NewTournament, NewEntry, Tournaments, Tournament)>();
    generator.take_definitions(true)
}
