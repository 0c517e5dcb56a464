//! What an operator can look up.

use anyhow::{Result, ensure};
use boardwire_protocol::Player;

use super::players::look_up;
use super::sanctions::{state, subject};
use super::{remark, say};
use crate::accounts::name_key;
use crate::net::limits::sanctions::{terms, to_the_second};
use crate::store::Store;
use crate::support::time::UnixMs;

const PLAYERS_SHOWN: usize = 50;

pub(super) async fn sanctions(store: &Store) -> Result<()> {
    let in_force = store.sanctions(UnixMs::now()).await?;
    if in_force.is_empty() {
        remark("No ban or mute is in force.");
    }
    for sanction in in_force {
        let (since, restriction) = (to_the_second(sanction.since), sanction.restriction);
        say(format_args!(
            "{since}  {:6}  {}{}",
            state(restriction),
            subject(store, restriction).await?,
            terms(&sanction)
        ));
    }
    Ok(())
}

/// The one that a command would take the text to mean comes first, and then the newest.
pub(super) async fn players(store: &Store, typed: &str) -> Result<()> {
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
