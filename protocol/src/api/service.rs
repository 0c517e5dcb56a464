//! The bodies of `/api/service`, for the back end of a site that has its own users.

use boardwire_games::{Clock, OpeningRule, Seat};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use uuid::Uuid;

use super::RecordSummary;
use crate::Cause;
use crate::room_id::RoomId;

/// Signs one of the site's users in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ServicePlayer {
    /// The site's own id for the user, of 1 to 128 characters.
    pub external_id: String,
    /// The account's name. A new one renames it.
    pub name: String,
}

/// Arranges a game between two players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct NewServiceRoom {
    /// The game's id, such as `gomoku`.
    pub game: String,
    /// The players' ids, by seat.
    #[serde(deserialize_with = "two_ids")]
    pub players: [Uuid; 2],
    /// The time control, if not the game's default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub clock: Option<Clock>,
    /// Whether the game changes ratings. The default is `false`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub rated: Option<bool>,
    /// Whether the game and its record are listed for everyone. The default is `false`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub public: Option<bool>,
    /// How the first stones and the colours are chosen, in gomoku and renju.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub opening_rule: Option<OpeningRule>,
    /// The site's own id for the game, of 1 to 128 characters. Repeating the call then gives the same room.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub reference: Option<String>,
}

/// A game that a back end has arranged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ServiceRoom {
    /// The room's id, for its players to `join`.
    pub room: RoomId,
}

/// The games that have finished since a cursor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ServiceResults {
    /// Oldest first.
    pub results: Vec<ServiceResult>,
    /// Pass this as `after` for the results that follow.
    pub next: String,
}

/// A finished game, or an arranged one that was called off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ServiceResult {
    /// The game as lists of records have it.
    #[serde(flatten)]
    pub record: RecordSummary,
    /// The `reference` that it was arranged with.
    pub reference: Option<String>,
    /// By seat; `null` for a player who is not the site's, or who was deleted.
    pub external_ids: [Option<String>; 2],
    /// Why the game was forfeited or aborted, if its `result` does not say.
    #[new(default)]
    pub forfeit_code: Option<Cause>,
    /// For a game that was called off before it began: the seats that declined it, or that never came.
    #[new(default)]
    pub called_off_by: Option<Vec<Seat>>,
}

/// For an array that is too long, serde_json would report only a syntax error.
fn two_ids<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Uuid; 2], D::Error> {
    let ids = Vec::<Uuid>::deserialize(deserializer)?;
    ids.as_slice().try_into().map_err(|_| de::Error::invalid_length(ids.len(), &"two player ids"))
}
