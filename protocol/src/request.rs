//! What a client sends. Rooms and games are plain strings here, because naming one that does not exist is an error
//! of its own and not a malformed message.

use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Clock, Level, Move, OpeningRule, Seat};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::state::Offer;

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Request {
    /// Comes first. Answered by `welcome`.
    Hello(Hello),
    /// Answered by `pong`, also before `hello`.
    Ping,
    /// Seeks an opponent. Answered by `queued`; the match arrives as a `state`.
    Queue(Queue),
    /// Withdraws the ticket.
    Unqueue,
    /// Opens a room. Answered by `state`.
    Create(Create),
    /// Takes a room's free seat. Answered by `state`.
    Join(InRoom),
    /// Follows a room on this connection. Answered by `state`.
    Watch(InRoom),
    /// Stops watching, or leaves a waiting room or a finished game.
    Leave(InRoom),
    /// Plays a move. Repeating an accepted one is harmless.
    Move(MakeMove),
    /// Gives the game up. Before both seats have moved, that aborts most games instead.
    Resign(InRoom),
    /// Makes an offer, or accepts the other seat's.
    Offer(AboutOffer),
    /// Turns down the other seat's offer.
    Decline(AboutOffer),
    /// Says something to the room.
    Chat(Say),
    /// Takes a step of the room's opening rule. Repeating an accepted one is harmless.
    Step(TakeStep),
}

impl Request {
    /// The text to send. With an `id`, the request gets exactly one answer whose `re` is that id.
    pub fn encode(&self, id: Option<i64>) -> String {
        serde_json::to_string(&RequestFrame { id, request: self }).expect("requests have only string keys")
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Request")]
pub(crate) struct RequestFrame<'a> {
    /// Asks for exactly one answer, which carries this number as `re`.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<i64>,
    #[serde(flatten)]
    request: &'a Request,
}

/// Says who is connecting, by a `name` or a `token`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hello {
    /// Makes a new guest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Resumes a guest or an account. It wins over `name` and `bot`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// Marks the new guest as a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<bool>,
    /// The version of the protocol that the client speaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol: Option<i64>,
    /// What the client can play. It is never seated under an opening rule that it does not name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supports: Option<Vec<Feature>>,
}

/// Something that a client must say it can do before the server expects it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Feature {
    /// The steps of Swap2.
    Swap2,
    /// The steps of Taraguchi-10, and passes.
    Taraguchi10,
    /// A feature from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl From<OpeningRule> for Feature {
    fn from(rule: OpeningRule) -> Feature {
        match rule {
            OpeningRule::Swap2 => Feature::Swap2,
            OpeningRule::Taraguchi10 => Feature::Taraguchi10,
            _ => Feature::Unknown,
        }
    }
}

/// Asks to be matched with an opponent. It replaces the player's earlier ticket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Queue {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control; the game's own by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub clock: Option<Clock>,
    /// Whether the game changes ratings, which needs an account.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub rated: Option<bool>,
    /// Whom to be paired with; anyone by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opponents: Option<Opponents>,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
}

/// Whom a ticket may be paired with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Opponents {
    /// People and bots.
    #[default]
    Any,
    /// No bots.
    People,
}

/// Opens a room, which waits for someone to join unless its `opponent` is a bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Create {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control; the game's own by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub clock: Option<Clock>,
    /// Whether the game changes ratings, which needs an account.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub rated: Option<bool>,
    /// Your seat; a random one by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub seat: Option<Seat>,
    /// The side of a gomoku board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub size: Option<u32>,
    /// Fixes a snake map.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub seed: Option<u64>,
    /// Moves of a board game that count as turns already played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening: Option<Vec<Move>>,
    /// Whether the room is listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub public: Option<bool>,
    /// Seats a bot that the server runs, which starts the game at once, or challenges a player.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opponent: Option<Opponent>,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
    /// Any text of up to 64 characters that you use only once. Repeating the request then gives the same room.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub key: Option<String>,
}

/// A bot that the server runs, or a player to challenge.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Opponent {
    /// The built-in bot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// The id of one of your own hosted bots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<Uuid>,
    /// An account's name or a player's id. The other seat is reserved for them, and they get an `invitation`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Opponent {
        Opponent { level: Some(level), ..Opponent::default() }
    }
}

impl From<Uuid> for Opponent {
    fn from(bot: Uuid) -> Opponent {
        Opponent { bot: Some(bot), ..Opponent::default() }
    }
}

/// A request that names only a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct InRoom {
    /// The room's id.
    pub room: String,
}

/// One seat's move on one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct MakeMove {
    /// The room's id.
    pub room: String,
    /// The number of turns completed, so the first move names turn 0.
    pub turn: u64,
    /// A cell, for snakes a direction, or in a game file an action.
    #[serde(rename = "move")]
    pub chosen: Move,
    /// The state's `takebacks` when the move was chosen, which tells a new move from one that was taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub takebacks: Option<u32>,
}

/// One step of an opening rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TakeStep {
    /// The room's id.
    pub room: String,
    /// The number of steps taken, so the first names step 0.
    pub step: u64,
    /// One of the state's `opening_options`. A bot may leave it out, to have the server's engine choose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<Choice>,
    /// As many cells as that option's `count`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Cell>>,
}

/// Names the offer to make, accept or decline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct AboutOffer {
    /// The room's id.
    pub room: String,
    /// What is offered.
    pub offer: Offer,
    /// For a takeback: the state's `takebacks`, so that repeating the request takes back no more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub takebacks: Option<u32>,
}

/// A line of chat to send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Say {
    /// The room's id.
    pub room: String,
    /// What to say. Line breaks become spaces, and other control characters are dropped.
    pub text: String,
    /// Any text of up to 64 characters that you use only once. Repeating the request then says nothing more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub key: Option<String>,
}
