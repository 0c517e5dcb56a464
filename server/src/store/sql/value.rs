//! Rust values as the four types that both schemas use.

use boardwire_games::GameId;
use boardwire_protocol::RoomId;
use rusqlite::types::{ToSql, ToSqlOutput};
use serde::Serialize;
use uuid::Uuid;

use super::Json;
use crate::support::time::UnixMs;
use crate::support::token::TokenHash;

/// A null has a type too, since PostgreSQL fixes the types of a statement when it first sees it.
pub(in crate::store) enum Value {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Blob(Option<Vec<u8>>),
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Value::Integer(value) => value.to_sql(),
            Value::Real(value) => value.to_sql(),
            Value::Text(value) => value.to_sql(),
            Value::Blob(value) => value.to_sql(),
        }
    }
}

pub(in crate::store) trait Bind: Sized {
    fn value(this: Option<Self>) -> Value;
}

macro_rules! bind_as {
    ($($variant:ident { $($type:ty => $convert:expr,)* })*) => {$($(
        impl Bind for $type {
            fn value(this: Option<Self>) -> Value {
                Value::$variant(this.map($convert))
            }
        }
    )*)*};
}

bind_as! {
    Integer {
        i64 => i64::from,
        i32 => i64::from,
        u32 => i64::from,
        bool => i64::from,
        usize => |count| count as i64,
        UnixMs => |time| time.0,
    }
    Real {
        f64 => f64::from,
    }
    Text {
        String => String::from,
        &String => String::from,
        &str => String::from,
        RoomId => |room| room.as_str().into(),
        GameId => |game| game.as_str().into(),
    }
    Blob {
        Vec<u8> => Vec::from,
        Uuid => |id| id.as_bytes().into(),
        TokenHash => |hash| hash.0.into(),
    }
}

impl<T: Bind> Bind for Option<T> {
    fn value(this: Option<Self>) -> Value {
        T::value(this.flatten())
    }
}

impl<T: Serialize> Bind for Json<T> {
    fn value(this: Option<Self>) -> Value {
        Value::Text(this.map(|json| serde_json::to_string(&json.0).expect("stored JSON has only string keys")))
    }
}
