//! Errors that more than one part of the server gives.

use boardwire_protocol::{Error, ErrorCode};

pub(crate) fn bad_message(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::BadMessage, message)
}

pub(crate) fn bad_token() -> Error {
    Error::new(ErrorCode::BadToken, "that token is unknown, revoked or expired")
}

pub(crate) fn no_such_room() -> Error {
    Error::new(ErrorCode::NoSuchRoom, "there is no room with that code")
}

pub(crate) fn not_a_player() -> Error {
    Error::new(ErrorCode::NotAPlayer, "you are not playing in this room")
}

pub(crate) fn account_required() -> Error {
    Error::new(ErrorCode::AccountRequired, "rated games need an account")
}

pub(crate) fn unavailable() -> Error {
    Error::new(ErrorCode::Unavailable, "the server cannot do that just now; try again")
}

pub(crate) fn rate_limited(message: impl Into<String>, retry_after_ms: u32) -> Error {
    let mut error = Error::new(ErrorCode::RateLimited, message);
    error.retry_after_ms = Some(retry_after_ms);
    error
}
