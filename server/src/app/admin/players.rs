//! The commands on players: finding them, resetting a password and removing a hosted bot.

use std::io::{BufRead, IsTerminal, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use boardwire_protocol::Player;
use uuid::Uuid;

use super::{remark, say};
use crate::accounts::{hash_new_password, name_key};
use crate::domain::room::Occupant;
use crate::net::limits::sanctions::to_the_second;
use crate::store::Store;
use crate::support::time::UnixMs;
use crate::support::token;

const PLAYERS_SHOWN: usize = 50;
/// 80 bits.
const GENERATED_PASSWORD_CHARS: usize = 20;
const MAX_PASSWORD_INPUT_BYTES: u64 = 4_096;

/// Text that parses as an id is never matched as a name, or a player could pose as another by taking their id as a
/// name.
async fn look_up(store: &Store, typed: &str) -> Result<Option<(Player, UnixMs)>> {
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
    ensure!(Occupant::new(&player, None).level().is_none(), "{} is one of the server's own bots", describe(&player));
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

/// Prints the exact match first, since other commands would act on it, and then the newest partial matches.
pub(super) async fn search(store: &Store, typed: &str) -> Result<()> {
    let (exact, key) = (look_up(store, typed).await?, name_key(typed));
    let mut found = store.search_players(|name| name_key(name).contains(&key), PLAYERS_SHOWN + 1).await?;
    found.retain(|other| Some(other) != exact.as_ref());
    found.splice(..0, exact);
    ensure!(!found.is_empty(), "no player's name contains {typed:?}");
    for (player, created_at) in found.iter().take(PLAYERS_SHOWN) {
        say(format_args!("{}  {}  {:10}  {:?}", player.id, to_the_second(*created_at), kind(player), player.name));
    }
    if found.len() > PLAYERS_SHOWN {
        remark(format_args!("There are more; these are the newest {PLAYERS_SHOWN}."));
    }
    Ok(())
}

fn kind(player: &Player) -> &'static str {
    match player {
        Player { guest: true, .. } => "guest",
        Player { owner: Some(_), .. } => "hosted bot",
        Player { bot: true, .. } => "bot",
        _ => "account",
    }
}

/// Standard output gets a generated password and nothing else.
pub(super) async fn reset_password(store: &Store, typed: &str, from_stdin: bool) -> Result<()> {
    let account = find_person(store, typed).await?;
    ensure!(!account.guest, "{} is a guest, and has no password", describe(&account));
    let password = if from_stdin { read_password()? } else { token::generate()[..GENERATED_PASSWORD_CHARS].to_owned() };
    let hash = hash_new_password(&password).map_err(|error| anyhow!(error.message))?;
    ensure!(store.reset_password(account.id, hash, UnixMs::now()).await?, "the account has just been deleted");
    remark(format_args!("{} is logged out everywhere, and has a new password.", describe(&account)));
    if !from_stdin {
        say(password);
    }
    Ok(())
}

fn read_password() -> Result<String> {
    let (stdin, mut bytes) = (std::io::stdin(), Vec::new());
    if stdin.is_terminal() {
        remark("Type the new password, which will be visible:");
    }
    stdin.lock().take(MAX_PASSWORD_INPUT_BYTES).read_until(b'\n', &mut bytes).context("cannot read standard input")?;
    let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
    let text = boardwire_games::text::decode_strict(line).ok().context("the password is not UTF-8")?;
    Ok(text.trim_end_matches('\r').into())
}
