//! A table's shape, and its rows as bytes that are the same from either database.

use sha2::{Digest as _, Sha256};
use sqlx::AssertSqlSafe;

use crate::store::Result;
use crate::store::sql::Row;

pub(super) struct Table {
    pub name: &'static str,
    pub columns: Vec<(String, Kind)>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Integer,
    Real,
    Text,
    Blob,
}

/// A checksum of a set of rows, which does not depend on their order.
#[derive(Default, PartialEq)]
pub(super) struct Digest {
    pub rows: u64,
    sum: u128,
}

impl Table {
    pub(super) fn column_list(&self) -> String {
        Vec::from_iter(self.columns.iter().map(|(name, _)| format!("\"{}\"", name.replace('"', "\"\"")))).join(", ")
    }

    pub(super) fn select_all(&self) -> AssertSqlSafe<String> {
        AssertSqlSafe(format!("SELECT {} FROM {}", self.column_list(), self.name))
    }

    pub(super) fn encode(&self, row: &Row) -> Result<Vec<u8>> {
        let values = self.columns.iter().enumerate().map(|(index, (_, kind))| {
            Ok(match kind {
                Kind::Integer => row.get::<Option<i64>>(index)?.map(|number| number.to_be_bytes().into()),
                Kind::Real => row.get::<Option<f64>>(index)?.map(|number| number.to_be_bytes().into()),
                Kind::Text => row.get::<Option<String>>(index)?.map(String::into_bytes),
                Kind::Blob => row.get(index)?,
            })
        });
        Ok(encode(&values.collect::<Result<Vec<_>>>()?))
    }
}

/// A row of PostgreSQL's binary `COPY`.
pub(super) fn encode(values: &[Option<Vec<u8>>]) -> Vec<u8> {
    let mut row = Vec::from((values.len() as i16).to_be_bytes());
    for value in values {
        row.extend(value.as_ref().map_or(-1, |bytes| bytes.len() as i32).to_be_bytes());
        row.extend_from_slice(value.as_deref().unwrap_or_default());
    }
    row
}

impl Digest {
    pub(super) fn add(&mut self, row: &[u8]) {
        let hash: [u8; 32] = Sha256::digest(row).into();
        self.sum = self.sum.wrapping_add(u128::from_le_bytes(std::array::from_fn(|index| hash[index])));
        self.rows += 1;
    }
}
