//! The connections that follow one room.

use std::collections::BTreeMap;
use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::{Message, RoomId};

use crate::domain::supports::Supports;
use crate::net::connection::{Connection, Fanout, RoomSignals};
use crate::support::prefetch::Extent;

pub(crate) struct Audience {
    room: RoomId,
    signals: RoomSignals,
    players: Vec<PlayerConnection>,
    /// The seat, in `players`, of the player who started on the first.
    opener: Seat,
    spectators: BTreeMap<u64, Arc<Connection>>,
    /// Those who have messages waiting for a flush.
    spectators_owed: Fanout,
}

struct PlayerConnection {
    seat: Seat,
    connection: Arc<Connection>,
    /// It asked to watch the finished game, so it stays when its player moves on.
    stays: bool,
    /// It has messages that the next flush should send.
    is_owed: bool,
}

impl PlayerConnection {
    /// `text` is the message, encoded.
    fn tell(&mut self, message: &Message, text: &str) {
        if let Some(text) = self.connection.without_blocked_chat(message, None, text) {
            self.connection.stage(&text);
            self.is_owed = true;
        }
    }
}

impl Audience {
    pub(super) fn new(room: RoomId, opener: Seat, signals: RoomSignals) -> Audience {
        Audience {
            room,
            signals,
            players: Vec::new(),
            opener,
            spectators: BTreeMap::new(),
            spectators_owed: Fanout::default(),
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

    /// Whether an open connection follows the room from this seat.
    pub(super) fn has_anyone_at(&self, seat: Seat) -> bool {
        self.at(seat).any(|connection| connection.close_code().is_none())
    }

    /// What any open connection at this seat supports.
    pub(super) fn supports_at(&self, seat: Seat) -> Supports {
        self.at(seat).filter(|it| it.close_code().is_none()).map(|it| it.supports()).collect()
    }

    /// The caller sends the `state` that its events start from.
    pub(crate) fn add(&mut self, viewer: Option<Seat>, connection: &Arc<Connection>) {
        self.remove(connection);
        if connection.follow(self.room, &self.signals) {
            match viewer {
                Some(seat) => self.players.push(PlayerConnection {
                    seat,
                    connection: connection.clone(),
                    stays: false,
                    is_owed: false,
                }),
                None => drop(self.spectators.insert(connection.id(), connection.clone())),
            }
        }
    }

    /// Keeps the connections with their players when an opening rule has exchanged the seats.
    pub(super) fn follow_the_opener(&mut self, opener: Seat) {
        if std::mem::replace(&mut self.opener, opener) != opener {
            self.players.iter_mut().for_each(|player| player.seat = player.seat.other());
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
        self.players.iter_mut().for_each(|player| player.tell(message, &text));
        self.tell_spectators(message, &text);
    }

    /// Tells those who share one view of the room. `message` is made only if there are any.
    pub(super) fn tell_viewers(&mut self, viewer: Option<Seat>, message: impl Fn() -> Message) {
        match viewer {
            Some(seat) if self.at(seat).next().is_some() => {
                let message = message();
                let text = message.encode(None);
                self.players.iter_mut().filter(|it| it.seat == seat).for_each(|player| player.tell(&message, &text));
            }
            None if !self.spectators.is_empty() => {
                let message = message();
                self.tell_spectators(&message, &message.encode(None));
            }
            _ => {}
        }
    }

    fn tell_spectators(&mut self, message: &Message, text: &str) {
        for connection in self.spectators.values() {
            if let Some(text) = connection.without_blocked_chat(message, None, text) {
                self.spectators_owed.stage(connection, &text);
            }
        }
    }

    pub(super) fn flush(&mut self) {
        for player in &mut self.players {
            if std::mem::take(&mut player.is_owed) {
                player.connection.flush();
            }
        }
        self.spectators_owed.flush();
    }

    pub(super) fn prefetch(&self) {
        self.seated().for_each(|connection| Extent::of(&**connection).prefetch());
    }

    /// The least among the seat's connections, so that a second, slow one buys no time.
    pub(super) fn lag_ms(&self, seat: Seat) -> u32 {
        self.at(seat).map(|connection| connection.lag_ms()).min().unwrap_or(0)
    }

    fn at(&self, seat: Seat) -> impl Iterator<Item = &Arc<Connection>> {
        self.players.iter().filter(move |player| player.seat == seat).map(|player| &player.connection)
    }

    pub(super) fn seated(&self) -> impl Iterator<Item = &Arc<Connection>> {
        self.players.iter().map(|player| &player.connection)
    }

    fn everyone(&self) -> impl Iterator<Item = &Arc<Connection>> {
        self.seated().chain(self.spectators.values())
    }
}

impl Drop for Audience {
    fn drop(&mut self) {
        self.flush();
        self.everyone().for_each(|connection| connection.unfollow(self.room));
    }
}
