//! Connecting with a token. Every process is then the same player, and the server knows which games they are in.

use anyhow::{Result, bail, ensure};
use boardwire_client::Client;
use boardwire_protocol::printable;

use super::backend::OnlineBackend;
use super::goal::Goal;
use super::profile::Profile;
use super::resume::{RESUMED_NOTICE, look_up};
use crate::view::Notification;

pub(super) async fn connect_for(profile: &Profile, goal: Goal) -> Result<OnlineBackend> {
    let mut client = profile.connect().await?;
    let (player, rooms) = (client.welcome().player.clone(), client.welcome().rooms.clone());
    let name = printable(&player.name);
    ensure!(
        player.bot || !profile.bot,
        "{name} is a person, and the computer plays only as a bot; run `boardwire register --bot`, or add --guest"
    );
    if !matches!(goal, Goal::Watch(_)) {
        for &room in &rooms {
            if look_up(&mut client, room).await.is_some_and(|game| goal.matches_room(game.state())) {
                return Ok(backend(client, goal, vec![Notification::Notice(RESUMED_NOTICE.into())]).in_room(room));
            }
        }
        if let Some(room) = rooms.first().filter(|_| !player.bot) {
            bail!("{name} already has a seat in another room; to finish or leave it, run `boardwire join {room}`");
        }
    }
    client.send(goal.request())?;
    let is_surprise = profile.name_was_given && profile.name.as_str().to_lowercase() != name.to_lowercase();
    let notification =
        is_surprise.then(|| Notification::Notice(format!("Logged in as {name}. For another name, add --guest.")));
    Ok(backend(client, goal, Vec::from_iter(notification)))
}

pub(super) async fn find_any_game(profile: &Profile) -> Result<Option<OnlineBackend>> {
    let client = profile.connect().await?;
    let room = client.welcome().rooms.first().copied();
    Ok(room
        .map(|room| backend(client, Goal::Join(room), vec![Notification::Notice(RESUMED_NOTICE.into())]).in_room(room)))
}

fn backend(client: Client, goal: Goal, notifications: Vec<Notification>) -> OnlineBackend {
    OnlineBackend::new(client, goal.location(), goal, None, notifications)
}
