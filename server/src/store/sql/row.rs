//! Reading the columns of a row from either database.

use boardwire_games::GameId;
use boardwire_protocol::RoomId;
use serde::de::DeserializeOwned;
use serde::de::value::{Error as NameError, StringDeserializer};
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{ColumnIndex, Decode, Postgres, Row as _, Sqlite, Type};
use uuid::Uuid;

use super::Json;
use crate::store::error::corrupt;
use crate::support::time::UnixMs;

pub(in crate::store) enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Row {
    /// By the column's name or position.
    pub(in crate::store) fn get<T: Column>(
        &self,
        column: impl ColumnIndex<SqliteRow> + ColumnIndex<PgRow>,
    ) -> sqlx::Result<T> {
        T::read(match self {
            Row::Sqlite(row) => row.try_get(column)?,
            Row::Postgres(row) => row.try_get(column)?,
        })
    }

    /// Reads a column that holds the name of an enum's variant.
    pub(in crate::store) fn variant<T: DeserializeOwned>(&self, column: &str) -> sqlx::Result<T> {
        T::deserialize(StringDeserializer::<NameError>::new(self.get(column)?)).map_err(corrupt)
    }
}

pub(in crate::store) trait Column: Sized {
    type Stored: for<'r> Decode<'r, Sqlite> + Type<Sqlite> + for<'r> Decode<'r, Postgres> + Type<Postgres>;

    fn read(stored: Self::Stored) -> sqlx::Result<Self>;
}

macro_rules! read_from {
    ($($stored:ty { $($type:ty => $convert:expr,)* })*) => {$($(
        impl Column for $type {
            type Stored = $stored;

            fn read(stored: $stored) -> sqlx::Result<Self> {
                let convert: fn($stored) -> sqlx::Result<Self> = $convert;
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

    fn read(stored: Self::Stored) -> sqlx::Result<Self> {
        stored.map(T::read).transpose()
    }
}

impl<T: DeserializeOwned> Column for Json<T> {
    type Stored = String;

    fn read(stored: String) -> sqlx::Result<Self> {
        serde_json::from_str(&stored).map(Json).map_err(corrupt)
    }
}
