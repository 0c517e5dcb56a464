use std::collections::VecDeque;

use boardwire_protocol::message::Welcome;
use boardwire_protocol::{Message, Request};

use crate::address::ServerAddress;
use crate::error::Error;
use crate::handshake::handshake;
use crate::identity::Identity;
use crate::outbox::CAPACITY;
use crate::socket::Socket;

/// A single connection that passes on every message as it came, for programs that test a server or hold thousands.
///
/// Unlike a [`Client`](crate::Client) it keeps no rooms, asks for no acknowledgements and does not reconnect. It sends
/// and answers pings only while [`next`](Connection::next) is awaited.
pub struct Connection {
    socket: Box<Socket>,
    unsent: VecDeque<String>,
}

impl Connection {
    /// Connects and says `hello`.
    pub async fn open(server: &ServerAddress, identity: &Identity) -> Result<(Connection, Welcome), Error> {
        // Boxed, or the handshake's kilobytes would stay part of the caller's task for life.
        let (socket, welcome) = Box::pin(handshake(server, identity)).await?;
        Ok((Connection { socket: Box::new(socket), unsent: VecDeque::new() }, welcome))
    }

    /// Queues a request, to be sent once and with no `id`.
    pub fn send(&mut self, request: &Request) -> Result<(), Error> {
        if self.unsent.len() >= CAPACITY {
            return Err(Error::Backlog);
        }
        self.unsent.push_back(request.encode(None));
        Ok(())
    }

    /// Waits for the next message. It can be cancelled without losing anything. An error is final.
    pub async fn next(&mut self) -> Result<Message, Error> {
        Ok(self.socket.exchange(|| self.unsent.pop_front()).await?.1)
    }

    /// Closes the connection. Requests that are still queued are not sent.
    pub async fn close(self) {
        Box::pin(self.socket.close()).await;
    }
}
