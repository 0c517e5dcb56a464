use boardwire_games::{Board, Clock, Move, Outcome, Seat, Turn};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cause::Cause;
use crate::player::Player;
use crate::room_id::RoomId;

/// Everything one viewer may know about a room. It replaces whatever the client held.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct State {
    pub room: RoomId,
    pub game: String,
    pub clock: Clock,
    #[new(default)]
    pub rated: bool,
    pub status: Status,
    /// `null` for a free seat.
    #[new(default)]
    pub players: [Option<Player>; 2],
    /// Yours; `null` for a spectator.
    #[new(default)]
    pub seat: Option<Seat>,
    /// The number of turns completed.
    #[new(default)]
    pub turn: u32,
    /// The seats still awaited.
    #[new(default)]
    pub to_move: Vec<Seat>,
    pub board: Board,
    #[new(default)]
    pub history: Vec<Turn>,
    /// Each seat's remaining milliseconds when this was sent.
    #[new(default)]
    pub clocks: [u32; 2],
    /// Whether the clocks of the seats in `to_move` are counting down.
    #[new(default)]
    pub running: bool,
    /// How long a seat that has yet to make its first move has for it.
    #[new(default)]
    pub first_move_in_ms: Option<u32>,
    /// Your own secret move for this turn.
    #[new(default)]
    pub pending: Option<Move>,
    #[new(default)]
    pub connected: [bool; 2],
    /// How long each absent seat has to return.
    #[new(default)]
    pub forfeit_in_ms: [Option<u32>; 2],
    #[new(default)]
    pub offers: Vec<OpenOffer>,
    /// The last 20 lines that you may see.
    #[new(default)]
    pub chat: Vec<ChatLine>,
    #[new(default)]
    pub result: Option<Outcome>,
    #[new(default)]
    pub ratings: Option<[RatingChange; 2]>,
    /// The rematch, once there is one.
    #[new(default)]
    pub next_room: Option<RoomId>,
    /// The tournament that the game belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub tournament: Option<RoomId>,
    /// Why a seat forfeited, in English, such as the limit that a hosted bot broke.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_cause: Option<String>,
    /// The same as a code, for a client that words it in another language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_code: Option<Cause>,
    /// Why a hosted bot that is to move has not begun to think. Its clock is not charged meanwhile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub bot_wait: Option<BotWait>,
}

/// What a game's hosted bots are waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BotWait {
    /// The server is running as many bots as it may, and has no free process.
    Process,
    /// The bot lost its process, as in a restart, and is being asked its earlier turns again.
    Replay,
    /// A reason from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Where a room is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Waiting,
    Playing,
    Finished,
}

/// Something that happens once both seats have offered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Offer {
    Draw,
    Rematch,
    /// An offer from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// An offer that awaits the other seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct OpenOffer {
    pub seat: Seat,
    pub offer: Offer,
}

/// One line of a room's chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ChatLine {
    pub from: Player,
    pub text: String,
}

/// What a rated game did to one seat's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RatingChange {
    pub before: i32,
    pub after: i32,
}
