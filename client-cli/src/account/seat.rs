//! The warning before a command that would cut a player off from their game.

use std::time::Duration;

use anyhow::{Result, ensure};
use boardwire_client::{Client, Identity, ServerAddress};
use boardwire_protocol::message::Welcome;
use boardwire_protocol::printable;
use tokio::time::timeout;

use super::prompts::Prompts;
use crate::plain::warn;
use crate::runtime::block_on;

/// Logging out must still work when the server does not answer.
const TIMEOUT: Duration = Duration::from_secs(3);

/// On a terminal it also asks whether to go on. A script is only warned.
pub(super) fn warn_if_seated(server: &ServerAddress, token: &str, effect: &str, prompts: &mut Prompts) -> Result<()> {
    let Ok(Welcome { player, rooms, .. }) = block_on(welcome(server, token)) else { return Ok(()) };
    let Some(room) = rooms.first() else { return Ok(()) };
    let name = printable(&player.name);
    warn(&format!("{name} is in a game, in room {room}. {effect}, and a player who is away for 60 seconds loses."));
    ensure!(prompts.agrees("Go on anyway?")?, "nothing was changed");
    Ok(())
}

async fn welcome(server: &ServerAddress, token: &str) -> Result<Welcome> {
    let client = timeout(TIMEOUT, Client::connect(server.clone(), Identity::token(token.into()))).await??;
    let welcome = client.welcome().clone();
    client.close().await;
    Ok(welcome)
}
