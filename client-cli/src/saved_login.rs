//! The logins kept for a server: a person's and a bot's, so that someone can play their own bot.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use boardwire_client::ServerAddress;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::state_folder;

pub(crate) struct SavedLogin<'a> {
    pub server: &'a ServerAddress,
    pub bot: bool,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    /// Two addresses can share a folder's name, and a token must go only to the one that issued it.
    server: String,
    token: String,
}

impl SavedLogin<'_> {
    pub(crate) fn token(&self) -> Result<Option<String>> {
        let Some(path) = self.path().ok().filter(|path| path.exists()) else { return Ok(None) };
        let contents: Contents =
            fs::read(&path).and_then(|json| Ok(serde_json::from_slice(&json)?)).with_context(|| {
                format!("run `boardwire login` again or add --guest, because {} cannot be read", path.display())
            })?;
        Ok((contents.server == self.server.to_string()).then_some(contents.token))
    }

    pub(crate) fn save(&self, token: &str) -> io::Result<()> {
        let folder = state_folder::of(self.server)?;
        state_folder::create(&folder)?;
        // It is private from the moment it is made, and replaces the old one whole.
        let mut file = NamedTempFile::new_in(&folder)?;
        file.write_all(&serde_json::to_vec(&Contents { server: self.server.to_string(), token: token.into() })?)?;
        file.as_file().sync_all()?;
        Ok(file.persist(self.path()?).map(drop)?)
    }

    /// Removes the saved login only if it holds `token`, and not when `--token` named another.
    pub(crate) fn forget(&self, token: &str) -> Result<()> {
        if self.token().ok().flatten().as_deref() != Some(token) {
            return Ok(());
        }
        let path = self.path()?;
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    }

    fn path(&self) -> io::Result<PathBuf> {
        Ok(state_folder::of(self.server)?.join(if self.bot { "bot-login.json" } else { "login.json" }))
    }
}
