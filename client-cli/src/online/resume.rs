//! What guests and accounts share when they return to a game.

use std::time::Duration;

use boardwire_client::{Client, Event};
use boardwire_protocol::RoomId;
use tokio::time::timeout;

use super::goal::Goal;
use crate::view::{Game, Notification};

pub(super) const RESUMED_NOTICE: &str = "Back in your game.";
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(2);

/// A game in which the client's player has a seat.
pub(super) async fn look_up(client: &mut Client, room: RoomId) -> Option<Game> {
    client.send(Goal::Watch(room).request()).ok()?;
    while !client.is_settled() {
        if let Event::Refused { .. } = timeout(LOOKUP_TIMEOUT, client.next()).await.ok()?.ok()? {
            return None;
        }
    }
    Game::new(client.room(room)?.clone()).ok().filter(|game| !game.is_spectator())
}

pub(super) fn save_failed_notice(error: &std::io::Error) -> Notification {
    Notification::Notice(format!(
        "If this program is killed it cannot return to its game, because saving failed: {error}."
    ))
}
