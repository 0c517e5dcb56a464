//! The WebSocket at `/ws`: the sockets that are open, and the task that reads and watches over each.

mod byte_rate;
mod create;
mod heartbeat;
mod message_rate;
mod moderation;
mod reading;
mod requests;
mod stream;
mod upgrade;

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;

use boardwire_protocol::close;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

pub(crate) use moderation::MODERATION_POLL_INTERVAL;
pub(crate) use upgrade::upgrade;

use crate::net::connection::{Connection, SendFailure};
use crate::net::limits::{Address, Limits, Slot, Slots};
use crate::sessions::Services;
use crate::support::metrics::{Counted, count_limited};
use crate::support::prefetch::{Extent, prefetching};
use heartbeat::Heartbeat;
use requests::RequestHandler;
use stream::{SocketStream, send_close};

/// How many of an address's sockets may have a large backlog. If all held `--max-unsent-size`, it would be too much.
const FAR_BEHIND_PER_ADDRESS: usize = 64;

type Socket = WebSocketStream<SocketStream>;

pub(crate) struct Sockets {
    services: Arc<Services>,
    limits: Arc<Limits>,
    slots: Arc<Slots>,
    slots_far_behind: Arc<Slots>,
    open: Mutex<Open>,
    emptied: Notify,
}

/// Every socket, even before its `hello`. Shutdown walks this list, since awaiting one shared signal instead would make
/// every move take its lock.
#[derive(Default)]
struct Open {
    connections: HashMap<u64, (Arc<Connection>, Address)>,
    stopping: bool,
}

/// Keeps a socket listed and counted until it is dropped.
struct OpenSocket {
    sockets: Arc<Sockets>,
    connection: Arc<Connection>,
    slot: Slot,
    _counted: Counted,
}

impl Sockets {
    pub(crate) fn new(services: Arc<Services>, limits: Arc<Limits>) -> Arc<Sockets> {
        let slots = limits.connection_slots(limits.max_sockets());
        let slots_far_behind = limits.slots(usize::MAX, FAR_BEHIND_PER_ADDRESS);
        let sockets = Arc::new(Sockets {
            services,
            limits,
            slots,
            slots_far_behind,
            open: Mutex::default(),
            emptied: Notify::new(),
        });
        tokio::spawn(sockets.clone().keep_applying_moderation());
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

    fn register(self: Arc<Sockets>, connection: Arc<Connection>, slot: Slot) -> OpenSocket {
        let mut open = self.open.lock();
        open.connections.insert(connection.id(), (connection.clone(), slot.holder()));
        if open.stopping {
            connection.close(close::RESTARTING);
        }
        drop(open);
        OpenSocket { sockets: self, connection, slot, _counted: Counted::connection() }
    }
}

impl Drop for OpenSocket {
    fn drop(&mut self) {
        let mut open = self.sockets.open.lock();
        open.connections.remove(&self.connection.id());
        if open.connections.is_empty() {
            self.sockets.emptied.notify_one();
        }
    }
}

async fn serve(open: OpenSocket, mut socket: Box<Socket>) {
    let connection = &*open.connection;
    let uses = [Extent::of(connection), Extent::of(&*socket)];
    let code = prefetching(pin!(converse(&open, &mut socket)), uses).await;
    connection.close(code);
    tracing::debug!(
        player = connection.identity().map(|identity| tracing::field::display(identity.player.id)),
        address = %open.slot.holder(),
        code = connection.close_code(),
        lag_ms = connection.lag_ms(),
        "socket closed"
    );
    Box::pin(send_close(socket.get_mut())).await;
}

/// Returns the code to close with.
async fn converse(open: &OpenSocket, socket: &mut Socket) -> u16 {
    let (connection, mut handler, heartbeat) = (&*open.connection, RequestHandler::new(open), Heartbeat::new());
    tokio::select! {
        biased;
        () = connection.wait_until_closed() => CloseCode::Away.into(),
        // Polled before reading, so that a flood of requests cannot starve it.
        failure = connection.outbox().drain_when_writable() => match failure {
            SendFailure::TooSlow => {
                count_limited("max_unsent_size");
                close::TOO_SLOW
            }
            SendFailure::Broken => CloseCode::Away.into(),
        },
        code = reading::read(socket, &mut handler, &heartbeat) => code,
        code = heartbeat.watch(connection, &open.sockets.limits.settings.times) => code,
    }
}
