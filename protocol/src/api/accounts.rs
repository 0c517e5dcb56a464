//! Registering and logging in.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::player::Player;

/// Registers or logs in.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Credentials {
    /// The account's name.
    pub name: String,
    /// 8 to 256 characters.
    pub password: String,
    /// On registering: marks the account as a program's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub bot: Option<bool>,
    /// On registering: the code that the server asks for, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub code: Option<String>,
}

/// Changes the caller's password.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct PasswordChange {
    /// The current password.
    pub password: String,
    /// 8 to 256 characters.
    pub new_password: String,
}

/// Confirms that the account is to be deleted.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Confirmation {
    /// The account's current password.
    pub password: String,
}

/// The owner of a token.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct CurrentPlayer {
    /// The player as others see them.
    #[serde(flatten)]
    pub player: Player,
    /// Present, and `true`, for an account that a site's back end signs in. It has no password.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external: Option<bool>,
}

/// A logged-in account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Session {
    /// The account's player.
    pub player: Player,
    /// For `hello`, and for `Authorization: Bearer`.
    pub token: String,
}
