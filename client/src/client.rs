use boardwire_games::opening::Choice;
use boardwire_games::{Cell, Move};
use boardwire_protocol::message::{Invitation, Welcome};
use boardwire_protocol::request::{MakeMove, TakeStep};
use boardwire_protocol::{Request, RoomId};
use futures::future::{BoxFuture, OptionFuture};
use tokio::time::{Instant, sleep_until};

use crate::address::ServerAddress;
use crate::error::Error;
use crate::event::Event;
use crate::handshake::{HandshakeResult, handshake_with_retry, reconnect};
use crate::identity::Identity;
use crate::room::Room;
use crate::session::Session;
use crate::socket::Socket;

/// One player's presence on a server, across as many connections as it takes.
///
/// It has no task of its own: it sends, answers pings and reconnects only while [`next`](Client::next) is awaited.
pub struct Client {
    server: ServerAddress,
    identity: Identity,
    welcome: Welcome,
    session: Session,
    link: Link,
}

enum Link {
    Up(Box<Socket>),
    Reconnecting(BoxFuture<'static, HandshakeResult>),
    /// The server has refused for good to let this player reconnect.
    Ended,
}

impl Client {
    /// Connects and says `hello`. A server that answers that it is busy, full or restarting is tried for up to 30
    /// seconds. One that does not answer is tried once, since the likeliest fault is a wrong address.
    pub async fn connect(server: ServerAddress, identity: Identity) -> Result<Client, Error> {
        let (socket, welcome) = handshake_with_retry(&server, &identity).await?;
        Ok(Client { server, identity, welcome, session: Session::default(), link: Link::Up(Box::new(socket)) })
    }

    /// The address that this client connects to.
    pub fn server(&self) -> &ServerAddress {
        &self.server
    }

    /// The server's answer to the latest `hello`: the player, their token and the rooms they were in.
    pub fn welcome(&self) -> &Welcome {
        &self.welcome
    }

    /// A room that this client sits in or watches, from its first `state` until it is left.
    pub fn room(&self, id: RoomId) -> Option<&Room> {
        self.session.room(id)
    }

    /// The seats that are reserved for this player, oldest first. `join` accepts one, and `leave` declines it.
    pub fn invitations(&self) -> &[Invitation] {
        &self.session.invitations
    }

    /// False while the client is reconnecting, and after a final error.
    pub fn is_connected(&self) -> bool {
        matches!(self.link, Link::Up(_))
    }

    /// Whether every request has been answered.
    pub fn is_settled(&self) -> bool {
        self.session.outbox.requests().next().is_none()
    }

    /// Queues a request. It is sent as often as it takes to get an answer. The client fills in `key` and `takebacks`
    /// where they are left out, so that a repeat has no further effect.
    pub fn send(&mut self, request: Request) -> Result<(), Error> {
        self.session.send(request)
    }

    /// Queues a move for the room's current turn.
    pub fn play(&mut self, room: RoomId, chosen: Move) -> Result<(), Error> {
        let turn = self.room(room).ok_or(Error::UnknownRoom)?.state().turn;
        self.send(Request::Move(MakeMove::new(room.to_string(), turn.into(), chosen)))
    }

    /// Queues the awaited step of the room's opening rule: one of [`Room::step_options`], with as many cells as it asks for.
    pub fn take_step(&mut self, room: RoomId, choice: Choice, cells: &[Cell]) -> Result<(), Error> {
        self.send_step(room, Some(choice), Some(cells.into()))
    }

    /// Has the server's engine take the awaited step, which only a bot may ask for.
    pub fn delegate_step(&mut self, room: RoomId) -> Result<(), Error> {
        self.send_step(room, None, None)
    }

    /// Waits for the next event. It can be cancelled, as in `select!`, without losing anything. An error is final.
    pub async fn next(&mut self) -> Result<Event, Error> {
        loop {
            let socket = match &mut self.link {
                Link::Up(socket) => socket,
                Link::Reconnecting(attempts) => {
                    let greeted = attempts.await;
                    return self.reconnected(greeted);
                }
                Link::Ended => return Err(Error::Network("the connection has ended".into())),
            };
            let outbox = &mut self.session.outbox;
            let retry = OptionFuture::from(outbox.next_due_after(Instant::now()).map(sleep_until));
            let received = tokio::select! {
                received = socket.exchange(|| outbox.take_due(Instant::now())) => received,
                Some(()) = retry => continue,
            };
            match received {
                Ok((re, message)) => {
                    if let Some(event) = self.session.receive(re, message, Instant::now()) {
                        return Ok(event);
                    }
                }
                Err(cause) => return self.disconnected(cause),
            }
        }
    }

    /// Closes the connection. Requests that are not yet [settled](Client::is_settled) may be lost.
    pub async fn close(self) {
        if let Link::Up(socket) = self.link {
            socket.close().await;
        }
    }

    fn send_step(&mut self, room: RoomId, choice: Option<Choice>, cells: Option<Vec<Cell>>) -> Result<(), Error> {
        let step = self.room(room).ok_or(Error::UnknownRoom)?.steps_taken();
        self.send(Request::Step(TakeStep::new(room.to_string(), step, choice, cells)))
    }

    fn disconnected(&mut self, cause: Error) -> Result<Event, Error> {
        self.session.stop_times();
        // A message that cannot be read, or that is too big, would only come round again.
        let would_recur = matches!(cause, Error::NotBoardwire(_) | Error::Closed(boardwire_protocol::close::TOO_BIG));
        if would_recur || !cause.is_passing() {
            self.link = Link::Ended;
            return Err(cause);
        }
        let identity = self.identity.replaced_by(Identity::token(self.welcome.token.clone()));
        let attempts = reconnect(self.server.clone(), self.welcome.player.clone(), identity);
        self.link = Link::Reconnecting(Box::pin(attempts));
        Ok(Event::Disconnected(cause))
    }

    fn reconnected(&mut self, greeted: HandshakeResult) -> Result<Event, Error> {
        self.link = Link::Ended;
        let (socket, welcome) = greeted?;
        self.session.resume(&welcome)?;
        (self.link, self.welcome) = (Link::Up(Box::new(socket)), welcome);
        Ok(Event::Reconnected)
    }
}
