//! Everything that outlives the process, in one SQLite file. A write has been synced to disk when it returns.

mod accounts;
mod bot_games;
mod bots;
mod chat;
mod history;
mod journal;
mod listing;
mod open;
mod players;
mod purge;
mod ratings;
mod records;
mod standings;
mod sweep;
#[cfg(test)]
mod tests;
mod tournament_games;
mod tournaments;
mod writer;

use std::fs::File;

use serde::de::value::{Error as NameError, StrDeserializer};
use sqlx::sqlite::SqliteRow;
use sqlx::{Row, SqlitePool};

pub(crate) use accounts::Account;
pub(crate) use bots::{BotLabel, BotQueue, StoredBot};
pub(crate) use listing::RecordFilter;
pub(crate) use players::{Form, Past};
pub(crate) use tournaments::Edit;

use sweep::LiveRooms;
use writer::Writer;

/// Upkeep writes this many rows at a time, so that moves never wait long behind it.
const PIECE: usize = 200;

pub(crate) struct Store {
    writer: Writer,
    readers: SqlitePool,
    live_rooms: LiveRooms,
    /// Held for as long as the store is open, to keep a second server out.
    _lock: File,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(String);

type Result<T> = std::result::Result<T, StoreError>;

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        StoreError(error.as_database_error().map_or_else(|| error.to_string(), |inner| inner.message().to_owned()))
    }
}

/// Clients get no detail: it is in the operator's log.
impl From<StoreError> for boardwire_protocol::Error {
    fn from(error: StoreError) -> boardwire_protocol::Error {
        tracing::debug!(%error, "refused a request because of the database");
        crate::refusal::unavailable()
    }
}

/// Reads a column that holds the name of a game, a room or the like.
fn from_name<T: serde::de::DeserializeOwned>(row: &SqliteRow, column: &str) -> sqlx::Result<T> {
    T::deserialize(StrDeserializer::<NameError>::new(row.try_get(column)?)).map_err(corrupt)
}

/// For a stored value that does not parse.
fn corrupt(error: impl std::error::Error + Send + Sync + 'static) -> sqlx::Error {
    sqlx::Error::Decode(Box::new(error))
}
