//! Blocking and reporting a player. Each call waits for the server, and returns what to tell the user.

use anyhow::Result;
use boardwire_protocol::api::{NewReport, Report};
use boardwire_protocol::{Player, RoomId};
use ureq::http::Method;

use crate::api_client::ApiClient;
use crate::wording::label;

pub(crate) fn block(client: &ApiClient, player: &Player) -> Result<String> {
    client.act::<()>(Method::PUT, &format!("blocks/{}", player.id))?;
    Ok(format!("Blocked {}: no chat, challenges or pairing in the queue.", label(player)))
}

pub(crate) fn unblock(client: &ApiClient, player: &Player) -> Result<String> {
    client.act::<()>(Method::DELETE, &format!("blocks/{}", player.id))?;
    Ok(format!("Unblocked {}.", label(player)))
}

pub(crate) fn report(client: &ApiClient, player: &Player, room: Option<RoomId>, reason: String) -> Result<String> {
    let mut report = NewReport::new(player.id.to_string(), reason);
    report.room = room.map(|room| room.to_string());
    client.send::<Report>(Method::POST, "reports", &report)?;
    Ok(format!("Reported {} to the server's operator.", label(player)))
}
