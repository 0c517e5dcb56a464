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
            None if !names_a_database(&text.to_ascii_lowercase()) => Ok(Database::File(text.into())),
            _ => Err("expected the path of an SQLite file, or postgres://USER@HOST/DATABASE"),
        }
    }

    /// For a server, which creates or migrates it.
    pub(crate) async fn open(&self) -> anyhow::Result<Store> {
        match self {
            Database::File(path) => Store::open(path).await,
            Database::Postgres(url) => Store::connect(url).await,
        }
    }
}

/// Other programs take these for something other than a file of that name.
fn names_a_database(text: &str) -> bool {
    const BEGINNINGS: [&str; 8] =
        ["sqlite:", "postgres:", "postgresql:", "host=", "dbname=", "user=", "password=", "service="];
    let is_such = |word: &str| BEGINNINGS.iter().any(|beginning| word.starts_with(beginning));
    matches!(text.trim(), "" | ":memory:") || text.split([' ', ';']).any(is_such)
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Database::File(path) => path.display().fmt(f),
            Database::Postgres(url) => without_credentials(url).fmt(f),
        }
    }
}
