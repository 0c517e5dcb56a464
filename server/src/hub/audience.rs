//! The connections that follow one room.

use std::collections::HashMap;
use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::{Message, RoomId};

use crate::connection::{Connection, Doorbell};

const FLUSHES_AT_A_STRETCH: usize = 32;

pub(super) struct Audience {
    room: RoomId,
    doorbell: Doorbell,
    players: Vec<PlayerConnection>,
    spectators: HashMap<u64, Arc<Connection>>,
    /// Who has messages waiting for a flush.
    players_are_owed: bool,
    spectators_owed: Vec<Arc<Connection>>,
}

struct PlayerConnection {
    seat: Seat,
    connection: Arc<Connection>,
    /// It asked to watch the finished game, so it stays when its player moves on.
    stays: bool,
}

impl Audience {
    pub(super) fn new(room: RoomId, doorbell: Doorbell) -> Audience {
        Audience {
            room,
            doorbell,
            players: Vec::new(),
            spectators: HashMap::new(),
            players_are_owed: false,
            spectators_owed: Vec::new(),
        }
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
        self.flush();
        self.players.retain(|player| player.connection.id() != connection.id());
        self.spectators.remove(&connection.id());
        connection.unfollow(self.room);
    }

    pub(super) fn remove_seat(&mut self, seat: Seat) {
        self.flush();
        let removed = self.players.extract_if(.., |player| player.seat == seat && !player.stays);
        removed.for_each(|player| player.connection.unfollow(self.room));
    }

    pub(super) fn remove_closed(&mut self) {
        self.players.retain(|player| player.connection.close_code().is_none());
        self.spectators.retain(|_, connection| connection.close_code().is_none());
    }

    /// Nothing that is told goes out before [`Audience::flush`].
    pub(super) fn tell_everyone(&mut self, message: &Message) {
        let text = message.encode(None);
        self.players.iter().for_each(|player| _ = player.connection.outbox.stage(&text));
        self.players_are_owed = true;
        self.tell_spectators(&text);
    }

    /// Tells those who share one view of the room. `message` is made only if there are any.
    pub(super) fn tell_viewers(&mut self, viewer: Option<Seat>, message: impl Fn() -> Message) {
        match viewer {
            Some(seat) if self.at(seat).next().is_some() => {
                let text = message().encode(None);
                self.at(seat).for_each(|connection| _ = connection.outbox.stage(&text));
                self.players_are_owed = true;
            }
            None if !self.spectators.is_empty() => self.tell_spectators(&message().encode(None)),
            _ => {}
        }
    }

    fn tell_spectators(&mut self, text: &str) {
        self.spectators_owed.extend(self.spectators.values().filter(|it| it.outbox.stage(text)).cloned());
    }

    /// Players hear at once. A crowd hears from a task of its own that often makes way, so it delays no game.
    pub(super) fn flush(&mut self) {
        if std::mem::take(&mut self.players_are_owed) {
            self.players.iter().for_each(|player| player.connection.outbox.flush());
        }
        if self.spectators_owed.len() <= FLUSHES_AT_A_STRETCH {
            return self.spectators_owed.drain(..).for_each(|connection| connection.outbox.flush());
        }
        let crowd = std::mem::take(&mut self.spectators_owed);
        tokio::spawn(async move {
            for stretch in crowd.chunks(FLUSHES_AT_A_STRETCH) {
                stretch.iter().for_each(|connection| connection.outbox.flush());
                tokio::task::yield_now().await;
            }
        });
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
        self.flush();
        self.everyone().for_each(|connection| connection.unfollow(self.room));
    }
}
