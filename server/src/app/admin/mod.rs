//! The operator's commands. They work on the database itself, so they need no port, secret or running server.

mod arguments;
mod copies;
mod listing;
mod network;
mod password;
mod players;
mod sanctions;

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;

pub(crate) use arguments::Admin;
pub(crate) use copies::{Backup, Migrate};

use super::database::Database;
use crate::api::websocket::ENFORCED_EVERY;
use crate::store::{Restriction, Store};
use arguments::Action;
use players::{find_person, remove_bot};
use sanctions::{impose, lift};

impl Admin {
    pub(crate) async fn run(self, database: &Database) -> Result<()> {
        let store = match database {
            Database::Postgres(url) => Store::connect(url).await?,
            Database::File(path) => Store::visit(path).await?,
        };
        let only_reads = matches!(self.action, Action::List | Action::Find { .. });
        let outcome = self.action.take(&store).await;
        store.close().await;
        if outcome.is_ok() && !only_reads {
            // So that it has taken effect when the command returns.
            tokio::time::sleep(2 * ENFORCED_EVERY).await;
        }
        outcome
    }
}

impl Action {
    async fn take(self, store: &Store) -> Result<()> {
        let id = async |typed: &str| find_person(store, typed).await.map(|player| player.id);
        match self {
            Action::Ban { player, terms } => impose(store, Restriction::Ban(id(&player).await?), terms).await,
            Action::Unban { player } => lift(store, Restriction::Ban(id(&player).await?)).await,
            Action::Mute { player, terms } => impose(store, Restriction::Mute(id(&player).await?), terms).await,
            Action::Unmute { player } => lift(store, Restriction::Mute(id(&player).await?)).await,
            Action::BanAddress { address, terms } => impose(store, Restriction::AddressBan(address), terms).await,
            Action::UnbanAddress { address } => lift(store, Restriction::AddressBan(address)).await,
            Action::ResetPassword { account, password_stdin } => password::reset(store, &account, password_stdin).await,
            Action::RemoveBot { bot } => remove_bot(store, &bot).await,
            Action::List => listing::sanctions(store).await,
            Action::Find { name } => listing::players(store, &name).await,
        }
    }
}

/// Prints a line that cannot command a terminal. A closed pipe is no failure, since the work is done.
fn say(line: impl Display) {
    writeln!(std::io::stdout(), "{}", boardwire_protocol::printable(&line.to_string())).ok();
}

/// The same on standard error, for what a script should not take for the answer.
fn remark(line: impl Display) {
    writeln!(std::io::stderr(), "{}", boardwire_protocol::printable(&line.to_string())).ok();
}
