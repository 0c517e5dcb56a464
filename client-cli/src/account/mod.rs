//! Registering, logging in and out, changing a password and deleting an account.

mod prompts;
mod registration;
mod seat;

use anyhow::{Context, Result, bail};
use boardwire_client::{Error, ServerAddress};
use boardwire_protocol::api::{Confirmation, Credentials, PasswordChange, Session};
use boardwire_protocol::{Name, Player, printable};
use ureq::http::Method;

use crate::api::Api;
use crate::args::{AccountCommand, Options, WhichLogin};
use crate::errors::explain;
use crate::plain::print_line;
use crate::saved_login::SavedLogin;
use prompts::Prompts;
use registration::register;
use seat::warn_if_seated;

pub(crate) fn run(command: AccountCommand, options: &Options) -> Result<()> {
    let server = &options.server(None);
    let mut prompts = Prompts::new();
    let mut name = |given: Option<Name>| given.or_else(|| options.name.clone()).map_or_else(|| prompts.name(), Ok);
    match command {
        AccountCommand::Register { account, bot, code } => {
            let needs_code = registration::needs_code(server)?;
            let mut credentials = Credentials::new(name(account)?.into(), prompts.new_password()?);
            credentials.bot = bot.then_some(true);
            credentials.code = if needs_code && code.is_none() { Some(prompts.code()?) } else { code };
            warn_of_replacing(&SavedLogin { server, bot }, &mut prompts)?;
            register(server, &credentials, options)
        }
        AccountCommand::Login { account } => {
            let credentials = Credentials::new(name(account)?.into(), prompts.password("Password")?);
            warn_of_replacing(&SavedLogin { server, bot: false }, &mut prompts)?;
            let session = Api::new(server, None).send(Method::POST, "sessions", &credentials);
            start_session(server, session.map_err(|error| explain(server, error))?, "Logged in as")
        }
        AccountCommand::Logout { which, everywhere } => {
            Login::find(server, which, options)?.log_out(everywhere, &mut prompts)
        }
        AccountCommand::Passwd(which) => Login::find(server, which, options)?.change_password(&mut prompts),
        AccountCommand::DeleteAccount(which) => Login::find(server, which, options)?.delete_account(&mut prompts),
    }
}

fn warn_of_replacing(saved: &SavedLogin, prompts: &mut Prompts) -> Result<()> {
    let Ok(Some(token)) = saved.token() else { return Ok(()) };
    warn_if_seated(saved.server, &token, "Another account cannot return to it", prompts)
}

fn start_session(server: &ServerAddress, session: Session, done: &str) -> Result<()> {
    let Session { player, token, .. } = session;
    // Saving comes first, since there may be nobody reading the output.
    let saved = SavedLogin { server, bot: player.bot }.save(&token);
    print_line(&format!("{done} {} at {server}.", printable(&player.name)))?;
    if player.bot {
        print_line(&format!("API token: {}", printable(&token)))?;
    }
    saved.context("the login could not be saved")?;
    print_line(if player.bot {
        "`boardwire bot` now plays as this account. `boardwire logout --bot` revokes the token."
    } else {
        "You stay logged in. For a rated game, try `boardwire play gomoku --rated`."
    })
}

struct Login<'a> {
    saved: SavedLogin<'a>,
    token: String,
    api: Api,
}

impl<'a> Login<'a> {
    fn find(server: &'a ServerAddress, WhichLogin { bot }: WhichLogin, options: &Options) -> Result<Login<'a>> {
        let Some(token) = options.token(server, bot)? else {
            match (bot, options.token(server, true)) {
                (true, _) => bail!("no bot is logged in to {server}"),
                (_, Ok(Some(_))) => bail!("only a bot is logged in to {server}; add --bot if you mean it"),
                _ => bail!("you are not logged in to {server}"),
            }
        };
        Ok(Login { saved: SavedLogin { server, bot }, api: Api::new(server, Some(token.clone())), token })
    }

    fn explain(&self, error: Error) -> anyhow::Error {
        explain(self.saved.server, error)
    }

    /// Called first, so that an expired token is found before any password is typed.
    fn name(&self) -> Result<String> {
        let player: Player = self.api.get("accounts/current", &[]).map_err(|error| self.explain(error))?;
        Ok(printable(&player.name))
    }

    fn log_out(self, everywhere: bool, prompts: &mut Prompts) -> Result<()> {
        let server = self.saved.server;
        warn_if_seated(server, &self.token, "Logging out disconnects it", prompts)?;
        if everywhere {
            self.api.act::<()>(Method::DELETE, "sessions").map_err(|error| self.explain(error))?;
            self.saved.forget(&self.token)?;
            return print_line(&format!("Logged out of {server} everywhere."));
        }
        // Whoever is leaving a shared computer must not stay logged in because the server is down.
        self.saved.forget(&self.token)?;
        match self.api.act::<()>(Method::DELETE, "sessions/current") {
            Err(error) if !error.is_bad_token() => bail!(
                "the token is not saved here now, but {server} did not revoke it: {error}. To revoke it later, log in \
                 and run `boardwire logout --everywhere`"
            ),
            _ => print_line(&format!("Logged out of {server}.")),
        }
    }

    fn change_password(self, prompts: &mut Prompts) -> Result<()> {
        let name = self.name()?;
        warn_if_seated(self.saved.server, &self.token, "A new password disconnects its other logins", prompts)?;
        let change = PasswordChange::new(prompts.password("Current password")?, prompts.new_password()?);
        self.api.send::<()>(Method::PUT, "accounts/current/password", &change).map_err(|error| self.explain(error))?;
        print_line(&format!("Changed the password of {name}, and ended its other logins."))
    }

    fn delete_account(self, prompts: &mut Prompts) -> Result<()> {
        let name = self.name()?;
        print_line(&format!(
            "This deletes {name} for good, with its bots, chat and places in the rankings. Its games stay, made anonymous, \
             with the ratings that they were played at."
        ))?;
        let confirmation = Confirmation::new(prompts.password("Password")?);
        self.api.send::<()>(Method::DELETE, "accounts/current", &confirmation).map_err(|error| self.explain(error))?;
        self.saved.forget(&self.token)?;
        print_line(&format!("Deleted {name}."))
    }
}
