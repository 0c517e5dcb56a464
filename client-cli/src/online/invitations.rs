//! Listing and declining invitations, outside any game.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use boardwire_client::{Client, Event, Identity};
use boardwire_protocol::message::Invitation;
use boardwire_protocol::request::InRoom;
use boardwire_protocol::{Request, RoomId, printable};
use tokio::time::timeout;

use super::profile::Profile;
use crate::errors::explain;

const TIMEOUT: Duration = Duration::from_secs(20);

/// There are none for someone who has never played on the server.
pub(crate) async fn list(profile: &Profile) -> Result<Vec<Invitation>> {
    let Some(client) = connect(profile).await? else { return Ok(Vec::new()) };
    let invitations = client.invitations().into();
    client.close().await;
    Ok(invitations)
}

pub(crate) async fn decline(profile: &Profile, room: RoomId) -> Result<()> {
    // The same request would give up a seat that the player has taken.
    let is_invited = |client: &Client| client.invitations().iter().any(|invitation| invitation.room == room);
    let mut client =
        connect(profile).await?.filter(is_invited).with_context(|| format!("you have no invitation to room {room}"))?;
    ask(&mut client, Request::Leave(InRoom::new(room.to_string()))).await?;
    client.close().await;
    Ok(())
}

async fn connect(profile: &Profile) -> Result<Option<Client>> {
    let Some(token) = profile.known_token() else { return Ok(None) };
    let mut client =
        profile.connect_as(Identity::token(token)).await.map_err(|error| explain(&profile.server, error))?;
    // The invitations follow `welcome`, ahead of any answer.
    ask(&mut client, Request::Ping).await?;
    Ok(Some(client))
}

async fn ask(client: &mut Client, request: Request) -> Result<()> {
    client.send(request)?;
    let answer = async {
        while !client.is_settled() {
            if let Event::Refused { error, .. } = client.next().await? {
                bail!(printable(&error.message));
            }
        }
        Ok(())
    };
    timeout(TIMEOUT, answer).await.context("the server did not answer")?
}
