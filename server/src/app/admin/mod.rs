//! The operator's commands. They work on the database itself, so they need no port, secret or running server.

mod arguments;
mod copies;
mod players;
mod reports;
mod sanctions;

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;

pub(crate) use arguments::Admin;
pub(crate) use copies::{Backup, Migrate};

use super::database::Database;
use crate::api::websocket::MODERATION_POLL_INTERVAL;
use crate::store::{Restriction, Store};
use arguments::Action;
use players::{find_person, remove_bot, reset_password};
use sanctions::{impose, lift};

impl Admin {
    pub(crate) async fn run(self, database: &Database) -> Result<()> {
        let store = match database {
            Database::Postgres(url) => Store::connect(url).await?,
            Database::File(path) => Store::open_existing(path).await?,
        };
        let concerns_servers = !matches!(
            self.action,
            Action::List | Action::Find { .. } | Action::Reports { .. } | Action::CloseReport { .. }
        );
        let outcome = self.action.run(&store).await;
        store.close().await;
        if outcome.is_ok() && concerns_servers {
            // Running servers poll for changes. Waiting for them means that the change is in force on return.
            tokio::time::sleep(2 * MODERATION_POLL_INTERVAL).await;
        }
        outcome
    }
}

impl Action {
    async fn run(self, store: &Store) -> Result<()> {
        let id = async |typed: &str| find_person(store, typed).await.map(|player| player.id);
        match self {
            Action::Ban { player, details } => impose(store, Restriction::Ban(id(&player).await?), details).await,
            Action::Unban { player } => lift(store, Restriction::Ban(id(&player).await?)).await,
            Action::Mute { player, details } => impose(store, Restriction::Mute(id(&player).await?), details).await,
            Action::Unmute { player } => lift(store, Restriction::Mute(id(&player).await?)).await,
            Action::BanAddress { address, details } => impose(store, Restriction::AddressBan(address), details).await,
            Action::UnbanAddress { address } => lift(store, Restriction::AddressBan(address)).await,
            Action::ResetPassword { account, password_stdin } => reset_password(store, &account, password_stdin).await,
            Action::RemoveBot { bot } => remove_bot(store, &bot).await,
            Action::Reports { number: None } => reports::list(store).await,
            Action::Reports { number: Some(number) } => reports::show(store, number).await,
            Action::CloseReport { numbers } => reports::close(store, &numbers).await,
            Action::List => sanctions::list(store).await,
            Action::Find { name } => players::search(store, &name).await,
        }
    }
}

/// Prints a line without control characters. A closed pipe is no failure, since the work is done.
fn say(line: impl Display) {
    writeln!(std::io::stdout(), "{}", boardwire_protocol::printable(&line.to_string())).ok();
}

/// Like [`say`], but on standard error, so that a script does not take it for the result.
fn remark(line: impl Display) {
    writeln!(std::io::stderr(), "{}", boardwire_protocol::printable(&line.to_string())).ok();
}
