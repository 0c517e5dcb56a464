//! The bodies of `/api/tournaments`.

use boardwire_games::{Clock, OpeningRule, Outcome};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::cause::Cause;
use crate::player::Player;
use crate::room_id::RoomId;

/// How a tournament's entrants are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentFormat {
    /// Every entrant meets every other once.
    RoundRobin,
    /// Every entrant meets every other twice.
    DoubleRoundRobin,
    /// Each round pairs entrants who have similar points.
    Swiss,
    /// A format from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Creates a tournament, which the caller then organises.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct NewTournament {
    /// 1 to 80 characters.
    pub title: String,
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// How the entrants are paired.
    pub format: TournamentFormat,
    /// The time control; the game's own by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub clock: Option<Clock>,
    /// For a Swiss, 1 to 20. By default enough to leave one clear winner.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub rounds: Option<u32>,
    /// Whether it is listed, which it is by default. Otherwise only those who are given its link can find it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub public: Option<bool>,
    /// Whether its games change ratings. False by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub rated: Option<bool>,
    /// How many entries an account and its bots may have between them: 1, the default, to 11.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub entries_per_owner: Option<u32>,
    /// A hosted bot's CPU time for a move: 10 to 1,000, and 100 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub cpu_ms: Option<u32>,
    /// Whether the organiser may read the entered bots' code. False by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub share_source: Option<bool>,
    /// For the gomoku family: each meeting is two games from one balanced opening. False by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub openings: Option<bool>,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
}

/// How far a tournament has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TournamentStatus {
    /// Taking entries.
    Open,
    /// Its rounds are being played.
    Running,
    /// Its last round is over.
    Finished,
    /// It was called off before its end.
    Cancelled,
    /// A status from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A page of tournaments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Tournaments {
    /// Newest first.
    pub tournaments: Vec<TournamentSummary>,
    /// Pass this as `before` for the next page.
    pub next: Option<String>,
}

/// A tournament's settings and status, without its entrants and games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TournamentSummary {
    /// It has the form of a room's id, and is also the invite code.
    pub id: RoomId,
    /// The name that the organiser gave it.
    pub title: String,
    /// Who created it.
    pub organiser: Player,
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control.
    pub clock: Clock,
    /// How the entrants are paired.
    pub format: TournamentFormat,
    /// How far it has got.
    pub status: TournamentStatus,
    /// Whether it is listed.
    #[new(default)]
    pub public: bool,
    /// Whether its games change ratings.
    #[new(default)]
    pub rated: bool,
    /// How many entries an account and its bots may have between them.
    #[new(default)]
    pub entries_per_owner: u32,
    /// A hosted bot's CPU time for a move.
    #[new(default)]
    pub cpu_ms: u32,
    /// Whether the organiser may read the entered bots' code.
    #[new(default)]
    pub share_source: bool,
    /// Whether each meeting is two games from one balanced opening.
    #[new(default)]
    pub openings: bool,
    /// How many entrants it has.
    #[new(default)]
    pub entrant_count: u32,
    /// How many entrants it may have.
    #[new(default)]
    pub max_entrants: u32,
    /// When it was created, in RFC 3339.
    #[new(default)]
    pub created_at: String,
    /// When it started, if it has.
    #[new(default)]
    pub started_at: Option<String>,
    /// When it finished or was cancelled, if it has been.
    #[new(default)]
    pub ended_at: Option<String>,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
}

/// Everything about one tournament. It is the same for every viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Tournament {
    /// Its settings and status.
    #[serde(flatten)]
    pub summary: TournamentSummary,
    /// Grows with every change. Pass it as `after` to wait for the next.
    pub revision: u32,
    /// The round in play, from 1; 0 before the start.
    pub round: u32,
    /// How long it takes with the present entrants. Once it runs, the times are what remains.
    pub estimate: Estimate,
    /// Best first; before the start, in order of entry.
    #[new(default)]
    pub standings: Vec<Entrant>,
    /// The points that each entrant took from each other one, both in the order of `standings`. `null` where they have
    /// not finished a game.
    #[new(default)]
    pub crosstable: Vec<Vec<Option<f32>>>,
    /// Every game of the rounds paired so far, in order.
    #[new(default)]
    pub games: Vec<TournamentGame>,
    /// Given in an answer that leaves out the `crosstable`, and the `games` of the rounds before this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub from_round: Option<u32>,
    /// Once it is finished: the numbers of those in first place who played a game and did not withdraw. There may be none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub winners: Option<Vec<u32>>,
    /// The accounts whose entry the organiser removed before the start. They may not enter again.
    #[serde(default)]
    #[new(default)]
    pub removed: Vec<Player>,
}

/// How long a tournament takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of rounds.
    pub rounds: u32,
    /// The number of games in all its rounds.
    pub games: u32,
    /// The upper end, to be shown as "up to": games are of ordinary length, and every bot uses all its time.
    pub seconds: u32,
    /// The lower end: the same games, with bots that answer at once.
    #[serde(default)]
    #[new(default)]
    pub least_seconds: u32,
}

/// One row of a tournament's standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Entrant {
    /// Names the entrant in `games`. It is fixed from the start.
    pub number: u32,
    /// A hosted bot has its `owner`, and from the start the `version` that plays.
    pub player: Player,
    /// Whether it withdrew or was removed after the start. Its results stand, but it ranks after all who stayed.
    #[new(default)]
    pub withdrawn: bool,
    /// From 1. Entrants who are level on points and every tie-break share one.
    #[new(default)]
    pub rank: u32,
    /// Its score so far: 1 for a win and a half for a draw.
    #[new(default)]
    pub points: f32,
    /// The number of games won.
    #[new(default)]
    pub wins: u32,
    /// The number of games drawn.
    #[new(default)]
    pub draws: u32,
    /// The number of games lost.
    #[new(default)]
    pub losses: u32,
    /// The rounds that it sat out. In a Swiss each counts as won.
    #[new(default)]
    pub byes: Vec<u32>,
    /// The sum of its opponents' points: the first tie-break of a Swiss, and `null` in a round robin.
    #[new(default)]
    pub buchholz: Option<f32>,
    /// The sum of its opponents' points, each times the points taken from them. The last tie-break is `wins`.
    #[new(default)]
    pub sonneborn_berger: f32,
}

/// One game of a tournament. It waits while it has neither `room` nor `result`, and was forfeited unplayed if it has
/// only a `result`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TournamentGame {
    /// The round that it belongs to, from 1.
    pub round: u32,
    /// The entrants' numbers, by seat.
    pub entrants: [u32; 2],
    /// The room, once the game has begun.
    #[new(default)]
    pub room: Option<RoomId>,
    /// How the game ended, without the winning `line`.
    #[new(default)]
    pub result: Option<Outcome>,
    /// By seat. Both are 0 if neither came.
    #[new(default)]
    pub points: Option<[f32; 2]>,
    /// Why a seat forfeited, in English.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_cause: Option<String>,
    /// The same as a code, for a client that words it in another language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_code: Option<Cause>,
    /// Given while the game is due and an entrant is missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub delay: Option<GameDelay>,
}

/// Whom a game is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct GameDelay {
    /// By seat: whether the entrant is not connected.
    pub away: [bool; 2],
    /// By seat: whether the entrant has a seat in another room.
    pub busy: [bool; 2],
    /// When whoever is still missing forfeits.
    pub forfeit_at: String,
}

/// Enters a tournament.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NewEntry {
    /// One of the caller's hosted bots. Without it the caller enters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<Uuid>,
}
