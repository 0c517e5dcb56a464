//! The bodies of `/api/bots`: the bots that an account has the server run.

use boardwire_games::{Board, Cell, Clock, Level, Outcome, Seat, Turn};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::TurnView;
use crate::cause::Cause;
use crate::player::Player;
use crate::room_id::RoomId;

/// What a hosted bot is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// JavaScript source, which QuickJS runs.
    JavaScript,
    /// Python source, which needs an interpreter on the server.
    Python,
    /// A WASI module.
    Wasm,
    /// A language from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// What this server can run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Hosting {
    /// False if the operator has turned hosting off.
    pub enabled: bool,
    /// How many bots an account may have.
    pub max_bots: u32,
    /// The CPU time for a move outside tournaments.
    pub cpu_ms: u32,
    /// Every language, including any that this server cannot run.
    pub languages: Vec<LanguageInfo>,
}

/// One language, and whether this server can run it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct LanguageInfo {
    /// The language's id.
    pub language: Language,
    /// The name to show.
    pub name: String,
    /// The size of the largest source or module.
    pub max_bytes: u32,
    /// Why this server cannot run it; `null` if it can.
    #[new(default)]
    pub unavailable: Option<String>,
    /// A working bot for the game asked about. For `wasm` it is C source to compile.
    #[new(default)]
    pub starter: Option<String>,
}

/// One version's program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BotCode {
    /// What the code is written in.
    pub language: Language,
    /// The source text, or for `wasm` the module in base 64.
    pub code: String,
}

/// Creates a hosted bot with its first version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct NewBot {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// 1 to 32 characters without a slash, and unlike the owner's other titles.
    pub title: String,
    /// Up to 300 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub description: Option<String>,
    /// What the code is written in.
    pub language: Language,
    /// The source text, or for `wasm` the module in base 64.
    pub code: String,
}

/// Edits a hosted bot. A field that is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BotChange {
    /// 1 to 32 characters without a slash, and unlike the owner's other titles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Up to 300 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

/// The caller's hosted bots.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct HostedBots {
    /// Oldest first.
    pub bots: Vec<HostedBot>,
}

/// A hosted bot as its owner sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct HostedBot {
    /// The bot as others see it, with its rating and newest version. Its `id` names it in every route.
    pub player: Player,
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The part of its name after `OWNER/`.
    pub title: String,
    /// What the owner wrote about it, which may be empty.
    pub description: String,
    /// Newest first, and never empty. The newest is the one that plays.
    pub versions: Vec<BotVersion>,
    /// `null` unless it has been sent to the queue.
    #[new(default)]
    pub queue: Option<BotTicket>,
    /// The games that it is playing now.
    #[new(default)]
    pub rooms: Vec<RoomId>,
    /// Whether it is entered on its game's ladder.
    #[serde(default)]
    #[new(default)]
    pub ladder: bool,
}

/// One saved version of a bot's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BotVersion {
    /// Counted from 1.
    pub version: u32,
    /// What the code is written in.
    pub language: Language,
    /// The size of the source or module.
    pub bytes: u32,
    /// When it was saved, in RFC 3339.
    pub created_at: String,
}

/// Sends a bot to the queue.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct QueueBot {
    /// The game's own by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// True by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rated: Option<bool>,
}

/// What a hosted bot is queueing for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BotTicket {
    /// The time control.
    pub clock: Clock,
    /// Whether the game changes ratings.
    pub rated: bool,
    /// How many more games it will play against bots. After those it waits for people, until it is sent again.
    pub bot_games_left: u32,
}

/// Asks for a game against the built-in bot that leaves no record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TryBot {
    /// `easy` by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// The hosted bot's seat; a random one by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// The CPU time for a move, from 10 to 1,000, which is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_ms: Option<u32>,
    /// Code to run in place of the newest version. It is not saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draft: Option<BotCode>,
}

/// A hosted bot's trial game against the built-in bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Trial {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The built-in bot's level.
    pub level: Level,
    /// The final position.
    pub board: Board,
    /// Each turn's moves by seat, oldest turn first.
    pub history: Vec<Turn>,
    /// How the game ended.
    pub result: Outcome,
    /// In renju: black's forbidden points after each number of turns, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden_by_turn: Option<Vec<Vec<Cell>>>,
    /// What the hosted bot printed, and how long it took.
    pub log: BotLog,
    /// In a game file: each position as the hosted bot's seat saw it. Of a very large game, only the last ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub views: Option<Vec<TurnView>>,
    /// If the game's file was at fault: its name and line, and what went wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_cause: Option<String>,
    /// `game_fault` if there is a `forfeit_cause`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_code: Option<Cause>,
}

/// What a bot printed in one game, and how long it took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BotLog {
    /// The seat that the bot played.
    pub seat: Seat,
    /// The version that played; `null` for a draft.
    pub version: Option<u32>,
    /// One for each turn on which the bot was asked, the one that it failed on included.
    #[new(default)]
    pub turns: Vec<TurnLog>,
    /// Why the bot forfeited, if it did.
    #[new(default)]
    pub failure: Option<BotFailure>,
}

/// What a bot printed on one turn, and how long it took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TurnLog {
    /// The move's index in `history`.
    pub turn: u32,
    /// The CPU time that it used.
    pub cpu_ms: f32,
    /// What it printed.
    pub output: String,
}

/// Why a bot forfeited.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BotFailure {
    /// The turn that it failed on, from 0.
    pub turn: u32,
    /// What went wrong, for the bot's owner.
    pub message: String,
    /// The line of the source, from 1, where it is known.
    pub line: Option<u32>,
    /// The kind of fault. An earlier release's log has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub code: Option<Cause>,
}

/// The games of a hosted bot whose logs are kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BotGames {
    /// Newest first.
    pub games: Vec<BotGame>,
}

/// A finished game of a hosted bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BotGame {
    /// The room's id.
    pub room: RoomId,
    /// The seat that the bot played.
    pub seat: Seat,
    /// The version that played.
    pub version: u32,
    /// Who had the other seat.
    pub opponent: Player,
    /// How the game ended.
    pub result: Outcome,
    /// When the game ended, in RFC 3339.
    pub ended_at: String,
    /// Why the bot forfeited, if it did.
    #[new(default)]
    pub failure: Option<BotFailure>,
}
