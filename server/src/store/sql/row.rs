//! Reading the columns of a row from either database.

use std::sync::Arc;

use boardwire_games::GameId;
use boardwire_protocol::RoomId;
use rusqlite::types::{FromSql, Value};
use serde::de::DeserializeOwned;
use serde::de::value::{Error as NameError, StringDeserializer};
use sqlx::postgres::PgRow;
use sqlx::{ColumnIndex, Decode, Postgres, Row as _, Type};
use uuid::Uuid;

use super::Json;
use crate::store::Result;
use crate::store::StoreError;
use crate::store::error::corrupt;
use crate::support::time::UnixMs;

pub(in crate::store) enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// A copy, since rusqlite's own rows cannot leave their connection's thread.
pub(in crate::store) struct SqliteRow {
    names: Arc<[String]>,
    values: Vec<Value>,
}

/// Runs a statement whose values are bound.
pub(in crate::store) fn read_rows<'s>(
    statement: &'s mut rusqlite::Statement,
) -> impl Iterator<Item = rusqlite::Result<Row>> + use<'s> {
    let names: Arc<[String]> = statement.column_names().map(String::from).collect();
    statement.raw_query().mapped(move |row| {
        let values = (0..names.len()).map(|index| row.get(index)).collect::<rusqlite::Result<_>>()?;
        Ok(Row::Sqlite(SqliteRow { names: names.clone(), values }))
    })
}

/// A column's name or position.
pub(in crate::store) trait ColumnKey: ColumnIndex<PgRow> {
    fn position(&self, names: &[String]) -> Option<usize>;
}

impl ColumnKey for usize {
    fn position(&self, names: &[String]) -> Option<usize> {
        (*self < names.len()).then_some(*self)
    }
}

impl ColumnKey for &str {
    /// Of two columns with one name, the last is meant, as on PostgreSQL.
    fn position(&self, names: &[String]) -> Option<usize> {
        names.iter().rposition(|name| name == self)
    }
}

impl Row {
    pub(in crate::store) fn get<T: Column>(&self, column: impl ColumnKey) -> Result<T> {
        T::read(match self {
            Row::Sqlite(SqliteRow { names, values }) => {
                let missing = || StoreError::other(&format!("there is no column {column:?}"));
                FromSql::column_result((&values[column.position(names).ok_or_else(missing)?]).into())
                    .map_err(corrupt)?
            }
            Row::Postgres(row) => row.try_get(column)?,
        })
    }

    /// Reads a column that holds the name of an enum's variant.
    pub(in crate::store) fn variant<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        T::deserialize(StringDeserializer::<NameError>::new(self.get(column)?)).map_err(corrupt)
    }
}

pub(in crate::store) trait Column: Sized {
    type Stored: FromSql + for<'r> Decode<'r, Postgres> + Type<Postgres>;

    fn read(stored: Self::Stored) -> Result<Self>;
}

macro_rules! read_from {
    ($($stored:ty { $($type:ty => $convert:expr,)* })*) => {$($(
        impl Column for $type {
            type Stored = $stored;

            fn read(stored: $stored) -> Result<Self> {
                let convert: fn($stored) -> Result<Self> = $convert;
                convert(stored)
            }
        }
    )*)*};
}

read_from! {
    i64 {
        i64 => Ok,
        i32 => |number| number.try_into().map_err(corrupt),
        u32 => |number| number.try_into().map_err(corrupt),
        usize => |number| number.try_into().map_err(corrupt),
        bool => |number| Ok(number != 0),
        UnixMs => |number| Ok(UnixMs(number)),
    }
    f64 {
        f64 => Ok,
    }
    String {
        String => Ok,
        RoomId => |text| text.parse().map_err(corrupt),
        GameId => |text| text.parse().map_err(corrupt),
    }
    Vec<u8> {
        Vec<u8> => Ok,
        Uuid => |bytes| Uuid::from_slice(&bytes).map_err(corrupt),
    }
}

impl<T: Column> Column for Option<T> {
    type Stored = Option<T::Stored>;

    fn read(stored: Self::Stored) -> Result<Self> {
        stored.map(T::read).transpose()
    }
}

impl<T: DeserializeOwned> Column for Json<T> {
    type Stored = String;

    fn read(stored: String) -> Result<Self> {
        serde_json::from_str(&stored).map(Json).map_err(corrupt)
    }
}
