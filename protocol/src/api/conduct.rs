//! Reporting a player to the server's operator.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A complaint about a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct NewReport {
    /// A player's id, or an account's name.
    pub player: String,
    /// Where it happened. The room's chat is kept with the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub room: Option<String>,
    /// What happened, in 1 to 500 characters.
    pub reason: String,
}

/// A report that awaits the operator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Report {
    /// The number by which the operator knows it.
    pub id: i64,
}
