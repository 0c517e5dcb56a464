//! The options that every command takes.

use anyhow::{Result, ensure};
use boardwire_client::{Invite, ServerAddress};
use boardwire_games::{Rows, normalize_typed};
use boardwire_protocol::Name;
use clap::ArgMatches;
use clap::parser::ValueSource;

use crate::plain::warn;
use crate::saved_login::SavedLogin;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The server: host:port, or an http, https, ws or wss URL. `load` takes several
    #[arg(long, global = true, env = "BOARDWIRE_SERVER", default_value = "127.0.0.1:8080")]
    server: Vec<ServerAddress>,
    #[arg(skip)]
    server_was_typed: bool,
    /// The name that others see [default: your login name]
    #[arg(long, global = true, env = "BOARDWIRE_NAME")]
    pub name: Option<Name>,
    /// Act as this token's owner, in place of the saved login
    #[arg(long, global = true, env = "BOARDWIRE_TOKEN", hide_env_values = true, allow_hyphen_values = true)]
    token: Option<String>,
    #[arg(skip)]
    token_was_typed: bool,
    /// Ignore any login or token
    #[arg(long, global = true)]
    pub guest: bool,
    /// Read and print lines instead of using the whole screen, as when piped
    #[arg(long, global = true)]
    pub plain: bool,
    /// Where row 1 is in gomoku and renju: top or bottom [default: bottom on the full screen; top in plain mode and files]
    #[arg(long, global = true, env = "BOARDWIRE_ROWS", value_name = "EDGE", value_parser = parse_rows)]
    pub rows: Option<Rows>,
}

impl Options {
    pub(super) fn note_what_was_typed(&mut self, matches: &ArgMatches) {
        let was_typed = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
        (self.server_was_typed, self.token_was_typed) = (was_typed("server"), was_typed("token"));
    }

    /// The token to use at `server`, as a person or as a bot. `None` means as a guest.
    pub(crate) fn token(&self, server: &ServerAddress, bot: bool) -> Result<Option<String>> {
        if self.guest {
            return Ok(None);
        }
        if self.token_was_typed && self.token.as_deref().is_some_and(|token| token.trim().is_empty()) {
            warn("--token is empty, and is ignored");
        }
        // A pasted link must not carry the environment's token off to whichever server it names.
        let is_meant = self.token_was_typed || *server == self.server[0];
        match self.token.as_deref().map(str::trim).filter(|token| is_meant && !token.is_empty()) {
            Some(token) => {
                let is_well_formed = token.bytes().all(|byte| byte.is_ascii_graphic());
                ensure!(
                    is_well_formed,
                    "--token or BOARDWIRE_TOKEN holds a space or other character that no token has"
                );
                Ok(Some(token.into()))
            }
            None => SavedLogin { server, bot }.token(),
        }
    }

    /// A link names its own server. Only `--server` overrides it, for a link made where the server has another name.
    pub(crate) fn server(&self, invite: Option<&Invite>) -> ServerAddress {
        let linked = invite.and_then(|invite| invite.server.as_ref()).filter(|_| !self.server_was_typed);
        linked.unwrap_or(&self.server[0]).clone()
    }

    /// There is at least one.
    pub(crate) fn servers(&self) -> &[ServerAddress] {
        &self.server
    }

    pub(crate) fn name_or_default(&self) -> Name {
        let login = || ["USER", "USERNAME"].iter().find_map(|variable| std::env::var(variable).ok()?.parse().ok());
        self.name.clone().or_else(login).unwrap_or_else(|| "Player".parse().expect("it is a valid name"))
    }
}

fn parse_rows(typed: &str) -> Result<Rows, &'static str> {
    match normalize_typed(typed).as_str() {
        "top" => Ok(Rows::Top),
        "bottom" => Ok(Rows::Bottom),
        _ => Err("row 1 is at the top or the bottom"),
    }
}
