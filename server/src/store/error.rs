//! Why a call failed, and whether its write can have happened all the same.

use sqlx::postgres::{PgDatabaseError, PgSeverity};

use crate::support::errors::{unavailable, unreadable};

const READ_ONLY_SQL_TRANSACTION: &str = "25006";

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct StoreError {
    pub(super) kind: Failure,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Failure {
    /// The write would have broken a unique index.
    Conflict,
    /// The connection broke or fell silent, and no commit had been asked for.
    Disconnected,
    /// The write may have happened: the connection broke during the commit, or the commit may not be on the standby.
    InDoubt,
    /// The connection leads to a server that takes no writes, as a primary does after a switchover.
    ReadOnly,
    /// Other calls had all the connections that this one could use.
    Busy,
    /// What is stored does not parse.
    Unreadable,
    Other,
}

impl StoreError {
    pub(super) fn new(kind: Failure, message: impl Into<String>) -> StoreError {
        StoreError { kind, message: message.into() }
    }

    pub(super) fn other(message: &str) -> StoreError {
        StoreError::new(Failure::Other, message)
    }

    pub(super) fn closed() -> StoreError {
        StoreError::other("the database is closed")
    }

    /// Whether the write may have committed, or may yet. After any other error it certainly has not.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.kind == Failure::InDoubt
    }

    pub(super) fn spoiled_the_connection(&self) -> bool {
        matches!(self.kind, Failure::Disconnected | Failure::InDoubt | Failure::ReadOnly)
    }

    pub(super) fn while_committing(self) -> StoreError {
        if self.kind == Failure::Disconnected { StoreError { kind: Failure::InDoubt, ..self } } else { self }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        use sqlx::Error::{Database, Decode, Io, Protocol, Tls};
        match error {
            Database(inner) => {
                let kind = match inner.try_downcast_ref().map(PgDatabaseError::severity) {
                    Some(PgSeverity::Fatal | PgSeverity::Panic) => Failure::Disconnected,
                    _ if inner.is_unique_violation() => Failure::Conflict,
                    _ if inner.code().is_some_and(|code| code == READ_ONLY_SQL_TRANSACTION) => Failure::ReadOnly,
                    _ => Failure::Other,
                };
                StoreError::new(kind, inner.message())
            }
            Io(_) | Tls(_) | Protocol(_) => StoreError::new(Failure::Disconnected, error.to_string()),
            Decode(_) => StoreError::new(Failure::Unreadable, error.to_string()),
            _ => StoreError::new(Failure::Other, error.to_string()),
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        use rusqlite::ffi::{SQLITE_CONSTRAINT_PRIMARYKEY, SQLITE_CONSTRAINT_UNIQUE};
        let kind = match error.sqlite_error().map(|inner| inner.extended_code) {
            Some(SQLITE_CONSTRAINT_PRIMARYKEY | SQLITE_CONSTRAINT_UNIQUE) => Failure::Conflict,
            _ => Failure::Other,
        };
        StoreError::new(kind, error.to_string())
    }
}

/// Clients get no detail: it is in the operator's log.
impl From<StoreError> for boardwire_protocol::Error {
    fn from(error: StoreError) -> boardwire_protocol::Error {
        tracing::debug!(%error, "refused a request because of the database");
        if error.kind == Failure::Unreadable { unreadable() } else { unavailable() }
    }
}

/// For a stored value that does not parse.
pub(super) fn corrupt(error: impl std::error::Error) -> StoreError {
    StoreError::new(Failure::Unreadable, format!("a stored value cannot be read: {error}"))
}
