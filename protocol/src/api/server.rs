//! What a server says about itself.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The server's settings that a client should show or keep to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ServerInfo {
    /// The release, such as `0.1.0`.
    pub version: String,
    /// Who may register an account.
    pub registration: Registration,
    /// The most characters in a chat line.
    pub chat_length: u32,
    /// Who may chat.
    #[serde(default)]
    #[new(default)]
    pub chat: ChatAccess,
}

/// Who may chat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChatAccess {
    /// Guests and accounts may.
    #[default]
    Everyone,
    /// Guests may only read.
    Accounts,
    /// No one may.
    Off,
    /// A rule from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Who may register an account. Guests may always play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Registration {
    /// Anyone may.
    Open,
    /// Those who know the operator's code may.
    Code,
    /// No one may.
    Closed,
    /// A way from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
