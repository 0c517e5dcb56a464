//! A thin layer over rusqlite and sqlx's PostgreSQL driver: a statement and its values go in, and rows come out.

mod row;
mod session;
mod statement;
mod value;

pub(super) use row::{Row, read_rows};
pub(super) use session::DbSession;
pub(super) use statement::{Statement, placeholders, sql};

/// A value that is stored as JSON text.
pub(super) struct Json<T>(pub T);

#[derive(Clone, Copy)]
pub(super) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// For the few words of a query that must differ.
    pub(super) fn pick<T>(self, sqlite: T, postgres: T) -> T {
        match self {
            Dialect::Sqlite => sqlite,
            Dialect::Postgres => postgres,
        }
    }

    /// What `LIMIT` takes when only an `OFFSET` is wanted.
    pub(super) fn unlimited(self) -> &'static str {
        self.pick("-1", "ALL")
    }
}
