//! Finding the player whom an operator means, and removing a hosted bot.

use anyhow::{Context, Result, bail, ensure};
use boardwire_protocol::Player;
use uuid::Uuid;

use super::say;
use crate::accounts::name_key;
use crate::store::Store;
use crate::support::time::UnixMs;

/// An id is never also taken for a name, or a player could call themselves after another's.
pub(super) async fn look_up(store: &Store, typed: &str) -> Result<Option<(Player, UnixMs)>> {
    let id = typed.trim().parse::<uuid::fmt::Hyphenated>().ok().map(Uuid::from);
    Ok(store.find_player(id, &if id.is_some() { String::new() } else { name_key(typed) }).await?)
}

/// An account or a guest.
pub(super) async fn find_person(store: &Store, typed: &str) -> Result<Player> {
    let (player, _) = look_up(store, typed).await?.with_context(|| {
        format!("no account is called {typed:?}, and no player has that id; `admin find NAME` shows guests' ids")
    })?;
    if let Some(owner) = player.owner {
        bail!("{} is a hosted bot; use remove-bot, or name its owner, {owner}", describe(&player));
    }
    let has_a_password = store.account(&name_key(&player.name)).await?.is_some();
    ensure!(player.guest || has_a_password, "{} is one of the server's own bots", describe(&player));
    Ok(player)
}

pub(super) async fn remove_bot(store: &Store, typed: &str) -> Result<()> {
    let (bot, _) = look_up(store, typed).await?.with_context(|| {
        format!("there is no hosted bot {typed:?}; give OWNER/TITLE or an id, which `admin find NAME` shows")
    })?;
    if !store.remove_bot(bot.id, UnixMs::now()).await? {
        bail!("{} {}", describe(&bot), if bot.owner.is_some() { "is removed already" } else { "is not a hosted bot" });
    }
    say(format_args!("Removed {}.", describe(&bot)));
    Ok(())
}

pub(super) fn describe(player: &Player) -> String {
    format!("{:?} ({})", player.name, player.id)
}
