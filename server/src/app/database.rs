use std::fmt;
use std::path::PathBuf;

use super::secret::without_credentials;
use crate::store::Store;

#[derive(Clone)]
pub(crate) enum Database {
    File(PathBuf),
    Postgres(String),
}

impl Database {
    pub(super) fn parse(text: &str) -> Result<Database, &'static str> {
        match text.split_once("://").map(|(scheme, _)| scheme.trim().to_ascii_lowercase()).as_deref() {
            Some("postgres" | "postgresql") => Ok(Database::Postgres(text.into())),
            None if !is_connection_string(&text.to_ascii_lowercase()) => Ok(Database::File(text.into())),
            _ => Err("expected the path of an SQLite file, or postgres://USER@HOST/DATABASE"),
        }
    }

    /// Creates or migrates the database if need be.
    pub(crate) async fn open(&self) -> anyhow::Result<Store> {
        match self {
            Database::File(path) => Store::open(path).await,
            Database::Postgres(url) => Store::connect(url).await,
        }
    }
}

/// Whether the text looks like a connection string, which must not silently become a file of that name.
fn is_connection_string(text: &str) -> bool {
    const PREFIXES: [&str; 8] =
        ["sqlite:", "postgres:", "postgresql:", "host=", "dbname=", "user=", "password=", "service="];
    let has_prefix = |word: &str| PREFIXES.iter().any(|prefix| word.starts_with(prefix));
    matches!(text.trim(), "" | ":memory:") || text.split([' ', ';']).any(has_prefix)
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Database::File(path) => path.display().fmt(f),
            Database::Postgres(url) => without_credentials(url).fmt(f),
        }
    }
}
