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
    /// The cause, for a program to act on.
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

/// The kind of an error. What a program should do about an error depends only on this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The request is malformed, or a field is missing, mistyped or out of range.
    BadMessage,
    /// There is no request of that `type`.
    UnknownType,
    /// The server does not speak the version that `hello` named.
    UnsupportedProtocol,
    /// Only `ping` may come before `hello`.
    HelloRequired,
    /// The token is missing, unknown or revoked.
    BadToken,
    /// The player or their address is banned.
    Banned,
    /// The name is not one that a player may have.
    BadName,
    /// No game has that id.
    UnknownGame,
    /// A guest asked for something that needs an account, such as a rated game.
    AccountRequired,
    /// The player may not take another seat, or their game is still in play.
    AlreadyPlaying,
    /// No room has that id.
    NoSuchRoom,
    /// The room has no free seat.
    RoomFull,
    /// The caller has no seat in the room.
    NotAPlayer,
    /// The room is still waiting for its game to start.
    NotStarted,
    /// The game has finished.
    GameOver,
    /// The move's `turn` or the step's number is not the current one, or the move was taken back.
    WrongTurn,
    /// The caller's seat is not to move.
    NotYourTurn,
    /// The caller has already chosen another move for this turn.
    AlreadyMoved,
    /// The cell is not on the board.
    OffBoard,
    /// The cell already holds a stone.
    CellTaken,
    /// Renju forbids black to play on the cell.
    ForbiddenMove,
    /// The game file or the opening rule does not allow the move or the step.
    IllegalMove,
    /// There were too many requests. Send it again after `retry_after_ms`.
    RateLimited,
    /// The server cannot answer now, and the request may or may not have worked. Send it again.
    Unavailable,
    /// The caller may not do this. The message says why.
    NotAllowed,
    /// Over HTTP: the new password is not acceptable.
    BadPassword,
    /// Over HTTP: the name and the password do not match an account.
    WrongPassword,
    /// Over HTTP: the name is already in use.
    NameTaken,
    /// What was asked for does not exist, or is not the caller's.
    NotFound,
    /// Over HTTP: the bot's code does not compile.
    BadCode,
    /// Over HTTP: there are already as many as are allowed, as of an account's bots.
    LimitReached,
    /// Over HTTP: the tournament is not open, or not ready to start.
    WrongStage,
    /// Over HTTP: the server takes no new accounts.
    RegistrationClosed,
    /// Over HTTP: the registration code is wrong or missing.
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
            IllegalMove::NotLegal
            | IllegalMove::NoPasses
            | IllegalMove::EarlyPass
            | IllegalMove::StepExpected
            | IllegalMove::MoveExpected
            | IllegalMove::NoSuchChoice
            | IllegalMove::CellCount(_)
            | IllegalMove::OutsideArea(_)
            | IllegalMove::NotOffered
            | IllegalMove::AlikeOffers => ErrorCode::IllegalMove,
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
