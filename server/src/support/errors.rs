//! Errors that more than one part of the server gives.

use std::ops::RangeInclusive;

use boardwire_protocol::{Error, ErrorCode, printable};

use super::metrics::count_limited;

/// Longer text is refused unread, since scanning megabytes would hold up games.
const MAX_LINE_BYTES: usize = 64 << 10;

pub(crate) fn bad_message(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::BadMessage, message)
}

pub(crate) fn within(field: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32, Error> {
    let outside = || bad_message(format!("{field} must be from {} to {}", range.start(), range.end()));
    range.contains(&value).then_some(value).ok_or_else(outside)
}

/// The text as one trimmed, printable line, unless that is too long.
pub(crate) fn one_line(field: &str, text: &str, max_chars: usize) -> Result<String, Error> {
    let line = (text.len() <= MAX_LINE_BYTES).then(|| printable(text).trim().to_owned());
    let line = line.filter(|line| line.chars().count() <= max_chars);
    line.ok_or_else(|| bad_message(format!("{field} has at most {max_chars} characters")))
}

/// Checks an id that the caller chose, which is stored and compared exactly as it is. PostgreSQL's text takes no NUL.
pub(crate) fn check_identifier(field: &str, text: &str, max_chars: usize) -> Result<(), Error> {
    let is_valid = (1..=max_chars).contains(&text.chars().count()) && !text.contains('\0');
    is_valid.then_some(()).ok_or_else(|| bad_message(format!("{field} has 1 to {max_chars} characters, and no NUL")))
}

pub(crate) fn not_allowed(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::NotAllowed, message)
}

pub(crate) fn upgrade_under_way(feature: &str) -> Error {
    not_allowed(format!("{feature} cannot be used until every node of this cluster has been upgraded"))
}

pub(crate) fn limit_reached(message: String) -> Error {
    Error::new(ErrorCode::LimitReached, message)
}

pub(crate) fn no_such_bot() -> Error {
    Error::new(ErrorCode::NotFound, "you have no bot with that id")
}

pub(crate) fn no_such_player() -> Error {
    Error::new(ErrorCode::NotFound, "there is no such player")
}

pub(crate) fn no_such_tournament() -> Error {
    Error::new(ErrorCode::NotFound, "there is no tournament with that id")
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

/// For corrupt stored data. Unlike other failures of the store, retrying will not help.
pub(crate) fn unreadable() -> Error {
    Error::new(ErrorCode::Unavailable, "the server cannot read what it stored about that")
}

pub(crate) fn unavailable() -> Error {
    Error::new(ErrorCode::Unavailable, "the server cannot do that just now; try again")
}

pub(crate) fn rate_limited(message: impl Into<String>, retry_after_ms: u32) -> Error {
    let mut error = Error::new(ErrorCode::RateLimited, message);
    error.retry_after_ms = Some(retry_after_ms);
    error
}

/// A client has exceeded a rate limit. Also counts it in the metrics, under the name `limit`.
pub(crate) fn too_often(limit: &'static str, what: &str, wait_ms: u32) -> Error {
    count_limited(limit);
    rate_limited(format!("too many {what}; try again in {} s", wait_ms.div_ceil(1000)), wait_ms)
}

/// The server is overloaded, through no fault of this client. Counted like [`too_often`].
pub(crate) fn busy(limit: &'static str, message: &str, wait_ms: u32) -> Error {
    count_limited(limit);
    let mut error = Error::new(ErrorCode::Unavailable, format!("{message}; try again shortly"));
    error.retry_after_ms = Some(wait_ms);
    error
}

pub(crate) fn too_many_connections() -> Error {
    too_often("max_connections_per_address", "connections from your address", 5_000)
}
