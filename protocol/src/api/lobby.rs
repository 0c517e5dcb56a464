//! The games on offer, the public rooms and queues, and a player's invitations.

use std::collections::BTreeMap;

use boardwire_games::{Clock, GameKind, Level, OpeningRule, Translation};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::message::Invitation;
use crate::player::Player;
use crate::room_id::RoomId;
use crate::state::Status;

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
    /// The opening rules that the game can be played with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub opening_rules: Vec<OpeningRule>,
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
            opening_rules: game.opening_rules().into(),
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
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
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
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
}

/// The seats that are reserved for a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Invitations {
    /// The oldest first.
    pub invitations: Vec<Invitation>,
}
