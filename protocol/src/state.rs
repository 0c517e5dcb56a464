use boardwire_games::opening::{Step, StepOption};
use boardwire_games::{Board, Clock, Move, OpeningRule, Outcome, Picture, Seat, Turn, View};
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
    /// The room's id.
    pub room: RoomId,
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control.
    pub clock: Clock,
    /// Whether the game changes ratings.
    #[new(default)]
    pub rated: bool,
    /// Whether the game is waiting, in play or finished.
    pub status: Status,
    /// `null` for a free seat.
    #[new(default)]
    pub players: [Option<Player>; 2],
    /// Your seat; `null` for a spectator.
    #[new(default)]
    pub seat: Option<Seat>,
    /// The number of turns completed.
    #[new(default)]
    pub turn: u32,
    /// The seats still awaited.
    #[new(default)]
    pub to_move: Vec<Seat>,
    /// The current position.
    pub board: Board,
    /// Each turn's moves by seat, oldest turn first.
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
    /// By seat: whether the player is connected, or in a finished game still follows it.
    #[new(default)]
    pub connected: [bool; 2],
    /// How long each absent seat has to return.
    #[new(default)]
    pub forfeit_in_ms: [Option<u32>; 2],
    /// The offers that await an answer.
    #[new(default)]
    pub offers: Vec<OpenOffer>,
    /// The last 20 lines that you may see.
    #[new(default)]
    pub chat: Vec<ChatLine>,
    /// How the game ended, once it has.
    #[new(default)]
    pub result: Option<Outcome>,
    /// By seat: the change of rating, once a rated game is over.
    #[new(default)]
    pub ratings: Option<[RatingChange; 2]>,
    /// The rematch, once there is one.
    #[new(default)]
    pub next_room: Option<RoomId>,
    /// The tournament that the game belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub tournament: Option<RoomId>,
    /// Why a seat forfeited, in English, such as the limit that a hosted bot broke, or where a game file failed.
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
    /// In a game file: what you may know of the state.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "View::deserialize_present")]
    #[new(default)]
    pub view: Option<View>,
    /// In a game file that draws one: how to show `view`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub picture: Option<Picture>,
    /// In a game file, and in no other game: your moves, which are none unless you are awaited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub legal_moves: Option<Vec<Move>>,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
    /// With an opening rule: the steps taken so far. Their stones are in `history` too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_steps: Option<Vec<Step>>,
    /// While a step is awaited instead of a move: what the seat in `to_move` may do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_options: Option<Vec<StepOption>>,
    /// In a game that allows takebacks: how many there have been.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub takebacks: Option<u32>,
    /// In a waiting room, by seat: the only player who may take it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub reserved: Option<[Option<Player>; 2]>,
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
    /// The game has not started.
    Waiting,
    /// The game is in play.
    Playing,
    /// The game has a result.
    Finished,
}

/// Something that happens once both seats have offered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Offer {
    /// To end the game as a draw.
    Draw,
    /// To play again with the same settings and swapped seats.
    Rematch,
    /// To take back the offering seat's last move, and any reply to it.
    Takeback,
    /// An offer from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// An offer that awaits the other seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct OpenOffer {
    /// Whose offer it is.
    pub seat: Seat,
    /// What is offered.
    pub offer: Offer,
}

/// One line of a room's chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ChatLine {
    /// Who said it.
    pub from: Player,
    /// What was said.
    pub text: String,
}

/// What a rated game did to one seat's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct RatingChange {
    /// The rating before the game.
    pub before: i32,
    /// The rating after the game.
    pub after: i32,
}
