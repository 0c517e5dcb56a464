//! The connections that follow one room.

use std::collections::BTreeMap;
use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::{Message, RoomId};

use crate::net::connection::{Connection, Fanout, RoomSignals};

pub(crate) struct Audience {
    room: RoomId,
    signals: RoomSignals,
    players: Vec<PlayerConnection>,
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
    fn tell(&mut self, text: &str) {
        self.connection.stage(text);
        self.is_owed = true;
    }
}

impl Audience {
    pub(super) fn new(room: RoomId, signals: RoomSignals) -> Audience {
        Audience { room, signals, players: Vec::new(), spectators: BTreeMap::new(), spectators_owed: Fanout::default() }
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

    pub(super) fn keep_until_it_leaves(&mut self, connection: &Connection) {
        self.players.iter_mut().for_each(|player| player.stays |= player.connection.id() == connection.id());
    }

    pub(super) fn remove(&mut self, connection: &Connection) {
        self.flush_deferred_too();
        self.players.retain(|player| player.connection.id() != connection.id());
        self.spectators.remove(&connection.id());
        connection.unfollow(self.room);
    }

    pub(super) fn remove_seat(&mut self, seat: Seat) {
        self.flush_deferred_too();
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
        self.players.iter_mut().for_each(|player| player.tell(&text));
        self.tell_spectators(&text);
    }

    /// Tells those who share one view of the room. `message` is made only if there are any.
    pub(super) fn tell_viewers(&mut self, viewer: Option<Seat>, message: impl Fn() -> Message) {
        match viewer {
            Some(seat) if self.at(seat).next().is_some() => {
                let text = message().encode(None);
                self.players.iter_mut().filter(|player| player.seat == seat).for_each(|player| player.tell(&text));
            }
            None if !self.spectators.is_empty() => self.tell_spectators(&message().encode(None)),
            _ => {}
        }
    }

    fn tell_spectators(&mut self, text: &str) {
        self.spectators.values().for_each(|connection| self.spectators_owed.stage(connection, text));
    }

    /// Holds back this player's staged messages until the next one for them. Returns `false` for a
    /// connection that does not follow the room from a seat.
    pub(super) fn defer(&mut self, connection: &Connection) -> bool {
        let player = self.players.iter_mut().find(|player| player.connection.id() == connection.id());
        player.map(|player| player.is_owed = false).is_some()
    }

    pub(super) fn flush_deferred_too(&mut self) {
        self.players.iter_mut().for_each(|player| player.is_owed = true);
        self.flush();
    }

    pub(super) fn flush(&mut self) {
        for player in &mut self.players {
            if std::mem::take(&mut player.is_owed) {
                player.connection.flush();
            }
        }
        self.spectators_owed.flush();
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
        self.flush_deferred_too();
        self.everyone().for_each(|connection| connection.unfollow(self.room));
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;
    use tokio::net::{TcpListener, TcpStream};

    use super::*;
    use crate::net::connection::Outbox;

    /// Seats a connection, and returns it with the client's end.
    async fn seat(audience: &mut Audience, seat: Seat) -> (Arc<Connection>, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (_, writing) = listener.accept().await.unwrap().0.into_split();
        writing.writable().await.unwrap();
        let connection = Connection::new(Outbox::new(writing));
        audience.add(Some(seat), &connection);
        (connection, client)
    }

    async fn pongs_sent((connection, mut client): (Arc<Connection>, TcpStream)) -> usize {
        drop(connection);
        let mut bytes = Vec::new();
        client.read_to_end(&mut bytes).await.unwrap();
        String::from_utf8_lossy(&bytes).matches("pong").count()
    }

    async fn pongs_after_deferring(then: fn(&mut Audience)) -> [usize; 2] {
        let mut audience = Audience::new(RoomId::from_bits(1), RoomSignals::default());
        let (mover, opponent) = (seat(&mut audience, Seat::First).await, seat(&mut audience, Seat::Second).await);
        audience.tell_everyone(&Message::Pong);
        assert!(audience.defer(&mover.0));
        then(&mut audience);
        audience.flush();
        // Dropping the audience with its players would flush them.
        audience.players.clear();
        [pongs_sent(mover).await, pongs_sent(opponent).await]
    }

    #[tokio::test]
    async fn a_room_that_the_mover_watches_does_not_wait_with_it() {
        let [mut played, mut watched] =
            [1, 2].map(|room| Audience::new(RoomId::from_bits(room), RoomSignals::default()));
        let mover = seat(&mut played, Seat::First).await;
        watched.add(None, &mover.0);
        played.tell_everyone(&Message::Ok);
        assert!(played.defer(&mover.0));
        watched.tell_everyone(&Message::Pong);
        drop(watched);
        played.players.clear();
        assert_eq!(pongs_sent(mover).await, 1);
    }

    #[tokio::test]
    async fn a_deferred_message_goes_with_the_next_one_or_when_the_wait_or_the_stay_is_over() {
        assert_eq!(pongs_after_deferring(|_| {}).await, [0, 1]);
        assert_eq!(pongs_after_deferring(|audience| audience.tell_everyone(&Message::Pong)).await, [2, 2]);
        assert_eq!(pongs_after_deferring(Audience::flush_deferred_too).await, [1, 1]);
        assert_eq!(pongs_after_deferring(|audience| audience.remove_seat(Seat::First)).await, [1, 1]);
    }
}
