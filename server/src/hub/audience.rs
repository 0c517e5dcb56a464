//! The connections that follow one room.

use std::collections::HashMap;
use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::{Message, RoomId};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::connection::{Connection, Doorbell};

pub(super) struct Audience {
    room: RoomId,
    doorbell: Doorbell,
    players: Vec<PlayerConnection>,
    spectators: HashMap<u64, Arc<Connection>>,
}

struct PlayerConnection {
    seat: Seat,
    connection: Arc<Connection>,
    /// It asked to watch the finished game, so it stays when its player moves on.
    stays: bool,
}

impl Audience {
    pub(super) fn new(room: RoomId, doorbell: Doorbell) -> Audience {
        Audience { room, doorbell, players: Vec::new(), spectators: HashMap::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty() && self.spectators.is_empty()
    }

    /// Whether the connection follows the room from this seat, or as a spectator.
    pub(super) fn has(&self, viewer: Option<Seat>, connection: &Connection) -> bool {
        match viewer {
            Some(seat) => self.at(seat).any(|other| other.id() == connection.id()),
            None => self.spectators.contains_key(&connection.id()),
        }
    }

    /// The caller sends the `state` that its events start from.
    pub(super) fn add(&mut self, viewer: Option<Seat>, connection: &Arc<Connection>) {
        self.remove(connection);
        if connection.follow(self.room, &self.doorbell) {
            match viewer {
                Some(seat) => {
                    self.players.push(PlayerConnection { seat, connection: connection.clone(), stays: false })
                }
                None => drop(self.spectators.insert(connection.id(), connection.clone())),
            }
        }
    }

    pub(super) fn keep_until_it_leaves(&mut self, connection: &Connection) {
        self.players.iter_mut().for_each(|player| player.stays |= player.connection.id() == connection.id());
    }

    pub(super) fn remove(&mut self, connection: &Connection) {
        self.players.retain(|player| player.connection.id() != connection.id());
        self.spectators.remove(&connection.id());
        connection.unfollow(self.room);
    }

    pub(super) fn remove_seat(&mut self, seat: Seat) {
        let removed = self.players.extract_if(.., |player| player.seat == seat && !player.stays);
        removed.for_each(|player| player.connection.unfollow(self.room));
    }

    pub(super) fn remove_closed(&mut self) {
        self.players.retain(|player| player.connection.close_code().is_none());
        self.spectators.retain(|_, connection| connection.close_code().is_none());
    }

    pub(super) fn tell_everyone(&self, message: &Message) {
        tell(self.everyone(), || message.encode(None));
    }

    /// Tells those who share one view of the room. `message` is made only if there are any.
    pub(super) fn tell_viewers(&self, viewer: Option<Seat>, message: impl Fn() -> Message) {
        let text = || message().encode(None);
        match viewer {
            Some(seat) => tell(self.at(seat), text),
            None => tell(self.spectators.values(), text),
        }
    }

    fn at(&self, seat: Seat) -> impl Iterator<Item = &Arc<Connection>> {
        self.players.iter().filter(move |player| player.seat == seat).map(|player| &player.connection)
    }

    fn everyone(&self) -> impl Iterator<Item = &Arc<Connection>> {
        self.players.iter().map(|player| &player.connection).chain(self.spectators.values())
    }
}

impl Drop for Audience {
    fn drop(&mut self) {
        self.everyone().for_each(|connection| connection.unfollow(self.room));
    }
}

/// Encodes once, and shares the bytes.
fn tell<'a>(connections: impl Iterator<Item = &'a Arc<Connection>>, encode: impl Fn() -> String) {
    let mut text: Option<Utf8Bytes> = None;
    for connection in connections {
        connection.send_text(text.get_or_insert_with(|| encode().into()).clone());
    }
}
