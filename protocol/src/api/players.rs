//! Rankings and profiles.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::player::Player;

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
