//! The WebSocket at `/ws`: the sockets that are open, and the task that reads and watches over each.

mod byte_rate;
mod closing;
mod heartbeat;
mod message_rate;
mod moderation;
mod progress;
mod reading;
mod requests;
mod stream;
mod upgrade;

use std::collections::HashMap;
use std::sync::Arc;

use boardwire_protocol::close;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

pub(crate) use moderation::ENFORCED_EVERY;
pub(crate) use upgrade::upgrade;

use crate::net::connection::{Connection, Failure};
use crate::net::limits::{Address, Limits, Place, Places};
use crate::sessions::Service;
use crate::support::metrics::{Counted, count_limited};
use closing::say_farewell;
use heartbeat::Pulse;
use requests::RequestHandler;
use stream::Transport;

/// Each may hold `--max-unsent-size`, which would be too much for all of an address's sockets.
const FAR_BEHIND_PER_ADDRESS: usize = 64;

type Socket = WebSocketStream<Transport>;

pub(crate) struct Sockets {
    service: Arc<Service>,
    limits: Arc<Limits>,
    places: Arc<Places>,
    places_far_behind: Arc<Places>,
    open: Mutex<Open>,
    emptied: Notify,
}

/// Every socket, from before its `hello`. A signal for all of them to await would be a lock for every move to take.
#[derive(Default)]
struct Open {
    connections: HashMap<u64, (Arc<Connection>, Address)>,
    stopping: bool,
}

/// Keeps a socket listed and counted until it is dropped.
struct Entry {
    sockets: Arc<Sockets>,
    connection: Arc<Connection>,
    place: Place,
    _counted: Counted,
}

impl Sockets {
    pub(crate) fn new(service: Arc<Service>, limits: Arc<Limits>) -> Arc<Sockets> {
        let places = limits.connection_places(limits.max_sockets());
        let places_far_behind = limits.places(usize::MAX, FAR_BEHIND_PER_ADDRESS);
        let sockets = Arc::new(Sockets {
            service,
            limits,
            places,
            places_far_behind,
            open: Mutex::default(),
            emptied: Notify::new(),
        });
        tokio::spawn(sockets.clone().keep_enforcing());
        sockets
    }

    /// Tells every client, and any that comes later, that the server is restarting. Ends when all have gone.
    pub(crate) async fn close_all(&self) {
        let connections: Vec<_> = {
            let mut open = self.open.lock();
            open.stopping = true;
            open.connections.values().cloned().collect()
        };
        connections.into_iter().for_each(|(connection, _)| connection.close(close::RESTARTING));
        while !self.open.lock().connections.is_empty() {
            self.emptied.notified().await;
        }
    }

    fn enter(self: Arc<Sockets>, connection: Arc<Connection>, place: Place) -> Entry {
        let mut open = self.open.lock();
        open.connections.insert(connection.id(), (connection.clone(), place.holder()));
        if open.stopping {
            connection.close(close::RESTARTING);
        }
        drop(open);
        Entry { sockets: self, connection, place, _counted: Counted::connection() }
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let mut open = self.sockets.open.lock();
        open.connections.remove(&self.connection.id());
        if open.connections.is_empty() {
            self.sockets.emptied.notify_one();
        }
    }
}

async fn serve(entry: Entry, mut socket: Box<Socket>) {
    let connection = &*entry.connection;
    let code = {
        let (mut handler, pulse) = (RequestHandler::new(&entry), Pulse::new());
        tokio::select! {
            biased;
            () = connection.wait_until_closed() => CloseCode::Away.into(),
            // Before reading, which a flood of requests could otherwise keep to itself.
            failure = connection.outbox().keep_flowing() => match failure {
                Failure::TooSlow => {
                    count_limited("max_unsent_size");
                    close::TOO_SLOW
                }
                Failure::Broken => CloseCode::Away.into(),
            },
            code = reading::read(&mut socket, &mut handler, &pulse) => code,
            code = pulse.watch(connection, &entry.sockets.limits.settings.times) => code,
        }
    };
    connection.close(code);
    tracing::debug!(
        player = connection.identity().map(|identity| tracing::field::display(identity.player.id)),
        address = %entry.place.holder(),
        code = connection.close_code(),
        lag_ms = connection.lag_ms(),
        "socket closed"
    );
    Box::pin(say_farewell(socket.get_mut())).await;
}
