//! Listing and declining invitations, outside any game.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use boardwire_client::{Event, Identity};
use boardwire_protocol::api::Invitations;
use boardwire_protocol::request::InRoom;
use boardwire_protocol::{Request, RoomId, printable};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::profile::Profile;
use crate::api_client::ApiClient;
use crate::errors::explain;

const TIMEOUT: Duration = Duration::from_secs(20);

/// There are none for someone who has never played on the server.
pub(crate) async fn list(profile: &Profile) -> Result<Invitations> {
    let Some(token) = profile.known_token() else { return Ok(Invitations::new(Vec::new())) };
    let client = ApiClient::new(profile.server.clone(), Some(token));
    spawn_blocking(move || client.get("invitations", &[])).await?
}

pub(crate) async fn decline(profile: &Profile, room: RoomId) -> Result<()> {
    // The same request would give up a seat that the player has taken.
    let is_invited = list(profile).await?.invitations.iter().any(|invitation| invitation.room == room);
    let token = profile.known_token().filter(|_| is_invited);
    let identity = Identity::token(token.with_context(|| format!("you have no invitation to room {room}"))?);
    let mut client = profile.connect_as(identity).await.map_err(|error| explain(&profile.server, error))?;
    client.send(Request::Leave(InRoom::new(room.to_string())))?;
    let answer = async {
        while !client.is_settled() {
            if let Event::Refused { error, .. } = client.next().await? {
                bail!(printable(&error.message));
            }
        }
        Ok(())
    };
    timeout(TIMEOUT, answer).await.context("the server did not answer")??;
    client.close().await;
    Ok(())
}
