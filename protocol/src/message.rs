//! What the server sends.

use boardwire_games::{Cell, Clock, Move, OpeningRule, Outcome, Picture, Seat, Turn, View};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cause::Cause;
use crate::error::Error;
use crate::player::Player;
use crate::room_id::RoomId;
use crate::state::{Offer, RatingChange, State};

/// A message from the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Message {
    /// The request succeeded. Sent only for a request with an `id`.
    Ok,
    /// The request was refused. The connection stays open.
    Error(Error),
    /// The answer to `ping`.
    Pong,
    /// The answer to `hello`.
    Welcome(Welcome),
    /// The player has this ticket.
    Queued(Ticket),
    /// The ticket was withdrawn.
    Unqueued(Ticket),
    /// A room in full. It can come at any time, and replaces what the client held.
    State(Box<State>),
    /// A turn was played.
    Moved(Moved),
    /// One seat has chosen its move in secret.
    Committed(Committed),
    /// The game is over.
    Ended(Ended),
    /// A seat made an offer.
    Offered(OfferNews),
    /// An offer was turned down, lapsed or was withdrawn.
    Declined(OfferNews),
    /// The players went on to a rematch.
    Rematched(Rematched),
    /// A player connected or disconnected.
    Presence(Presence),
    /// Someone spoke in a room.
    Chat(Chat),
    /// News of the player's entry in a tournament.
    Tournament(Box<TournamentNews>),
    /// A seat is reserved for the player. `join` accepts it, and `leave` declines it.
    Invitation(Box<Invitation>),
    /// That seat was taken or declined, or its room has closed.
    #[serde(rename = "invitation_closed")]
    InvitationClosed(InvitationClosed),
    /// A type from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl Message {
    /// The text to send, as the answer to request `re` if there is one.
    pub fn encode(&self, re: Option<i64>) -> String {
        serde_json::to_string(&MessageFrame { re, message: self }).expect("messages have only string keys")
    }

    /// Reads a server's text: the id of the request that it answers, if any, and the message.
    ///
    /// ```
    /// use boardwire_protocol::Message;
    ///
    /// assert_eq!(Message::decode(r#"{"re":1,"type":"pong"}"#)?, (Some(1), Message::Pong));
    /// assert_eq!(Message::decode(r#"{"type":"from_a_newer_release"}"#)?, (None, Message::Unknown));
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub fn decode(text: &str) -> Result<(Option<i64>, Message), serde_json::Error> {
        serde_json::from_str(text).map(|MessageFrame { re, message }| (re, message))
    }

    /// The room whose state or event this is.
    pub fn room(&self) -> Option<RoomId> {
        match self {
            Message::State(state) => Some(state.room),
            Message::Moved(Moved { room, .. })
            | Message::Committed(Committed { room, .. })
            | Message::Ended(Ended { room, .. })
            | Message::Offered(OfferNews { room, .. })
            | Message::Declined(OfferNews { room, .. })
            | Message::Rematched(Rematched { room, .. })
            | Message::Presence(Presence { room, .. })
            | Message::Chat(Chat { room, .. }) => Some(*room),
            _ => None,
        }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Message")]
pub(crate) struct MessageFrame<M> {
    /// The `id` of the request that this answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    re: Option<i64>,
    #[serde(flatten)]
    message: M,
}

/// The answer to `hello`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Welcome {
    /// The version of the protocol that the server speaks.
    #[new(value = "crate::VERSION")]
    pub protocol: u32,
    /// Who this connection acts for.
    pub player: Player,
    /// Say `hello` with this to come back as the same player.
    pub token: String,
    /// The player's waiting and live rooms. A `state` follows for each.
    #[new(default)]
    pub rooms: Vec<RoomId>,
    /// What the player is queueing for, if anything.
    #[new(default)]
    pub ticket: Option<Ticket>,
    /// The player's latest finished game.
    #[new(default)]
    pub last_room: Option<RoomId>,
}

/// What a player is queueing for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ticket {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control.
    pub clock: Clock,
    /// Whether the game changes ratings.
    pub rated: bool,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
}

/// A turn was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Moved {
    /// The room's id.
    pub room: RoomId,
    /// The turn just completed.
    pub turn: u32,
    /// `null` for a seat that did not move.
    pub moves: Turn,
    /// Empty if this turn ended the game.
    pub to_move: Vec<Seat>,
    /// Each seat's remaining milliseconds when this was sent.
    pub clocks: [u32; 2],
    /// Whether the clocks of the seats in `to_move` are counting down.
    pub running: bool,
    /// How long a seat that has yet to make its first move has for it.
    #[new(default)]
    pub first_move_in_ms: Option<u32>,
    /// For snakes: whether both kept their tails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub grew: Option<bool>,
    /// In renju, when black is to move next: the points that black may not play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forbidden: Option<Vec<Cell>>,
    /// In a game file: what you may know of the state after this turn.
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
}

/// In a simultaneous game, this seat has chosen and the other has not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Committed {
    /// The room's id.
    pub room: RoomId,
    /// The turn that the move is for.
    pub turn: u32,
    /// The seat that has chosen.
    pub seat: Seat,
}

/// The game is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Ended {
    /// The room's id.
    pub room: RoomId,
    /// How the game ended.
    pub result: Outcome,
    /// Each seat's remaining milliseconds when this was sent.
    pub clocks: [u32; 2],
    /// By seat: the change of rating, once a rated game is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub ratings: Option<[RatingChange; 2]>,
    /// Why a seat forfeited, in English, such as the limit that a hosted bot broke, or where a game file failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_cause: Option<String>,
    /// The same as a code, for a client that words it in another language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_code: Option<Cause>,
}

/// An offer that was made, or that is no longer open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct OfferNews {
    /// The room's id.
    pub room: RoomId,
    /// Whose offer it is.
    pub seat: Seat,
    /// What is offered.
    pub offer: Offer,
}

/// The players went on to a rematch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Rematched {
    /// The room of the finished game.
    pub room: RoomId,
    /// The room of the rematch.
    pub next_room: RoomId,
}

/// A player's first connection opened or their last one closed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Presence {
    /// The room's id.
    pub room: RoomId,
    /// The player's seat.
    pub seat: Seat,
    /// Whether the player is now connected.
    pub connected: bool,
    /// How long the absent player has to return, while the game is in play.
    pub forfeit_in_ms: Option<u32>,
}

/// Someone spoke.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Chat {
    /// The room's id.
    pub room: RoomId,
    /// Who said it.
    pub from: Player,
    /// What was said.
    pub text: String,
}

/// A seat that is reserved for the player, by a challenge or by a site's back end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Invitation {
    /// The room's id.
    pub room: RoomId,
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The time control.
    pub clock: Clock,
    /// Whether the game changes ratings.
    pub rated: bool,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
    /// The reserved seat.
    pub seat: Seat,
    /// The other player.
    pub opponent: Player,
    /// Whether the opponent asked for the game. Otherwise a site's back end arranged it.
    pub challenge: bool,
}

/// An invitation that no longer holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct InvitationClosed {
    /// The room's id.
    pub room: RoomId,
}

/// News of the player's entry in a tournament, from outside any room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TournamentNews {
    /// The tournament's id.
    pub tournament: RoomId,
    /// The tournament's title.
    pub title: String,
    /// What happened.
    pub event: TournamentEvent,
    /// The player, or their hosted bot.
    pub entrant: Player,
    /// The other entrant, when the news is about a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opponent: Option<Player>,
    /// How long until the missing entrant forfeits. Given for `due` and `waiting`, which are repeated every 2 s for as
    /// long as they hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub forfeit_in_ms: Option<u32>,
}

/// What a `tournament` message reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentEvent {
    /// A game is due, and begins once the player has left the room that they have a seat in.
    Due,
    /// A game is due, and its opponent is missing.
    Waiting,
    /// The player forfeited a game by not coming to it.
    Forfeited,
    /// The player won a game that the opponent forfeited before it began.
    Walkover,
    /// The organiser removed the entry.
    Removed,
    /// An event from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
