use boardwire_games::{IllegalMove, UnknownGame};
use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::player::BadName;

/// Why a request was refused. It is the body of an `error` message and of an HTTP error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error, new)]
#[error("{message}")]
#[schemars(rename = "Refusal")]
#[non_exhaustive]
pub struct Error {
    pub code: ErrorCode,
    /// The cause, in English, fit to show to a person.
    #[new(into)]
    pub message: String,
    /// The room that the request named, as it named it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub room: Option<String>,
    /// With `rate_limited`: how long to wait.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub retry_after_ms: Option<u32>,
    /// With `bad_code`: the line of the source, from 1, where it is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub line: Option<u32>,
}

/// What a program should do about an error depends only on this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    BadMessage,
    UnknownType,
    UnsupportedProtocol,
    HelloRequired,
    BadToken,
    Banned,
    BadName,
    UnknownGame,
    AccountRequired,
    AlreadyPlaying,
    NoSuchRoom,
    RoomFull,
    NotAPlayer,
    NotStarted,
    GameOver,
    WrongTurn,
    NotYourTurn,
    AlreadyMoved,
    OffBoard,
    CellTaken,
    ForbiddenMove,
    RateLimited,
    Unavailable,
    NotAllowed,
    // The rest come only over HTTP.
    BadPassword,
    WrongPassword,
    NameTaken,
    NotFound,
    BadCode,
    LimitReached,
    WrongStage,
    RegistrationClosed,
    WrongRegistrationCode,
    /// A code from a newer release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl From<IllegalMove> for Error {
    fn from(illegal: IllegalMove) -> Error {
        let code = match illegal {
            IllegalMove::GameOver => ErrorCode::GameOver,
            IllegalMove::NotYourTurn => ErrorCode::NotYourTurn,
            IllegalMove::OffBoard { .. } => ErrorCode::OffBoard,
            IllegalMove::CellTaken(_) => ErrorCode::CellTaken,
            IllegalMove::Forbidden(..) => ErrorCode::ForbiddenMove,
            _ => ErrorCode::BadMessage,
        };
        Error::new(code, illegal.to_string())
    }
}

impl From<UnknownGame> for Error {
    fn from(unknown: UnknownGame) -> Error {
        Error::new(ErrorCode::UnknownGame, unknown.to_string())
    }
}

impl From<BadName> for Error {
    fn from(bad: BadName) -> Error {
        Error::new(ErrorCode::BadName, bad.to_string())
    }
}
