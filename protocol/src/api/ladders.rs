//! The bodies of `/api/ladders`: each game's standing contest between hosted bots and the built-in levels.

use boardwire_games::{Board, Cell, Level, Outcome, Seat, Turn};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{BotLog, TurnView};
use crate::cause::Cause;
use crate::player::Player;

/// One game's ladder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ladder {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// Whether it has games left to play.
    pub status: LadderStatus,
    /// The CPU time that a hosted bot has for a move.
    pub cpu_ms: u32,
    /// How many games its ratings come from.
    pub games: u32,
    /// Best first.
    pub entries: Vec<LadderEntry>,
}

/// Whether a ladder has games left to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LadderStatus {
    /// Some entry needs more games.
    Playing,
    /// No entry needs more games, or no bot has entered.
    Settled,
    /// The operator has turned ladders off, or hosted bots.
    Off,
    /// A status from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// One version of a hosted bot, or one level of the built-in bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct LadderEntry {
    /// The bot's player id, which all its versions share.
    pub bot: Uuid,
    /// The bot's name, which is `OWNER/TITLE` for a hosted bot.
    pub name: String,
    /// `null` for a built-in level.
    pub version: Option<u32>,
    /// For a hosted bot: its owner's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub owner: Option<Uuid>,
    /// For the built-in bot: its level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub level: Option<Level>,
    /// False if the bot has a newer version on the ladder.
    #[new(default)]
    pub newest: bool,
    /// On the Elo scale, with the easy level at 1000. It is only a guess while `games` is 0.
    #[new(default)]
    pub rating: i32,
    /// The same code, entered again, would end between `low` and `high` 19 times in 20.
    #[new(default)]
    pub low: i32,
    /// The other end of that interval.
    #[new(default)]
    pub high: i32,
    /// How many games it has played, including those that are no longer kept.
    #[new(default)]
    pub games: u32,
    /// How many of them it won.
    #[new(default)]
    pub wins: u32,
    /// How many were drawn.
    #[new(default)]
    pub draws: u32,
    /// How many it lost.
    #[new(default)]
    pub losses: u32,
    /// How many of its losses came from crashing, breaking a limit or playing illegally.
    #[new(default)]
    pub forfeits: u32,
    /// Whether it needs more games.
    pub status: EntryStatus,
    /// Why it is `blocked`, in a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub problem: Option<String>,
}

/// Whether an entry of a ladder needs more games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EntryStatus {
    /// It is playing its first games.
    Placing,
    /// More games will make its rating surer.
    Playing,
    /// More games would tell little. It still plays as the opponent of others.
    Settled,
    /// The server cannot play it just now, and `problem` says why.
    Blocked,
    /// A status from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// One bot's versions on a ladder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct LadderBot {
    /// Newest first, and never empty. A built-in level has one.
    pub versions: Vec<LadderVersion>,
}

/// One entry of a ladder, in detail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct LadderVersion {
    /// Its row of the table.
    pub entry: LadderEntry,
    /// Its place in the table, from 1.
    pub rank: u32,
    /// Against each older version of the same bot, newest first.
    pub comparisons: Vec<VersionComparison>,
    /// Against each entry of the table that it has met, best first.
    pub opponents: Vec<HeadToHead>,
}

/// Whether a version is stronger than an older one, judged by all the games of the ladder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct VersionComparison {
    /// The older version.
    pub version: u32,
    /// The newer version's rating minus the older one's.
    pub difference: i32,
    /// The lower end of the 95% interval of that difference.
    pub low: i32,
    /// Its upper end.
    pub high: i32,
    /// The chance that the newer version is the stronger, from 0 to 1.
    pub chance_better: f64,
    /// What the interval shows.
    pub verdict: VersionVerdict,
}

/// How a version compares with an older one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VersionVerdict {
    /// The whole interval of the difference is above zero.
    Better,
    /// The whole interval is below zero.
    Worse,
    /// The games so far do not tell them apart.
    Unclear,
    /// A verdict from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// An entry's results against one opponent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct HeadToHead {
    /// With its `version` and its `rating` on the ladder.
    pub opponent: Player,
    /// How many games the entry won.
    pub wins: u32,
    /// How many were drawn.
    pub draws: u32,
    /// How many it lost.
    pub losses: u32,
    /// True if they played the same two games every time, which count towards the ratings only once.
    pub repeated: bool,
}

/// The games of a bot that a ladder still keeps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct LadderGames {
    /// Newest first.
    pub games: Vec<LadderGame>,
}

/// A game of a ladder, without its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct LadderGame {
    /// Names it in `/api/ladders/GAME/games/ID`. It is not a room.
    pub id: u64,
    /// By seat, each hosted bot with the `version` that played.
    pub players: [Player; 2],
    /// How the game ended.
    pub result: Outcome,
    /// The number of turns played.
    pub turn: u32,
    /// When the game ended, in RFC 3339.
    pub ended_at: String,
    /// If the loser forfeited: the kind of its fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_code: Option<Cause>,
}

/// A game of a ladder, with all that is needed to replay it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct LadderReplay {
    /// Who played, and how it ended.
    #[serde(flatten)]
    pub summary: LadderGame,
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The final position.
    pub board: Board,
    /// Each turn's moves by seat, oldest turn first.
    pub history: Vec<Turn>,
    /// How many of the first turns were an opening that the bots were given.
    pub opening_turns: u32,
    /// In renju: black's forbidden points after each number of turns, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden_by_turn: Option<Vec<Vec<Cell>>>,
    /// In a game file: each position as `seat` saw it. Of a very large game, only the last ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub views: Option<Vec<TurnView>>,
    /// Whose `views` these are; `null` for a spectator's.
    #[new(default)]
    pub seat: Option<Seat>,
    /// The logs of the caller's own bots in this game: none, one or two.
    #[new(default)]
    pub logs: Vec<BotLog>,
}
