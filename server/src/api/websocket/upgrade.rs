//! From an HTTP request to a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use boardwire_protocol::{Message, close};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::byte_rate::ByteMeter;
use super::stream::{SocketStream, send_close};
use super::{Sockets, serve};
use crate::net::connection::{Connection, Outbox};
use crate::net::limits::{Address, Slot, SlotsFull};
use crate::net::transport::ClientStream;
use crate::support::errors::too_many_connections;
use crate::support::metrics::count_limited;

pub(crate) async fn upgrade(
    State(sockets): State<Arc<Sockets>>,
    Extension(client): Extension<Address>,
    mut request: Request,
) -> Response {
    let headers = request.headers();
    let is_websocket =
        has_token(headers, header::UPGRADE, "websocket") && has_token(headers, header::SEC_WEBSOCKET_VERSION, "13");
    let Some(key) = headers.get(header::SEC_WEBSOCKET_KEY).filter(|_| is_websocket) else {
        let wanted = [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, "13")];
        return (StatusCode::UPGRADE_REQUIRED, wanted, "This address takes WebSocket connections.\n").into_response();
    };
    let accept = [(header::SEC_WEBSOCKET_ACCEPT, derive_accept_key(key.as_bytes()))];

    // A client over the limit is still upgraded, because a web page can read a close code but not an HTTP status.
    let slot = sockets.slots.take(client);
    tokio::spawn(open(sockets, client, slot, hyper::upgrade::on(&mut request)));
    let switching = [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket")];
    (StatusCode::SWITCHING_PROTOCOLS, switching, accept).into_response()
}

fn has_token(headers: &HeaderMap, name: HeaderName, token: &str) -> bool {
    let mut values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.any(|value| value.split(',').any(|item| item.trim().eq_ignore_ascii_case(token)))
}

async fn open(
    sockets: Arc<Sockets>,
    client: Address,
    slot: Result<Slot, SlotsFull>,
    upgrading: OnUpgrade,
) -> Option<()> {
    let parts = upgrading.await.ok()?.downcast::<TokioIo<ClientStream>>().ok()?;
    let ((reader, writer), settings) = (parts.io.into_inner().split(), &sockets.limits.settings);
    let outbox = Outbox::bounded(writer, settings.max_unsent_size, sockets.slots_far_behind.clone(), client);
    let connection = Connection::new(outbox);
    let meter = sockets.limits.rates_are_on().then(|| ByteMeter::new(settings.max_message_size));
    let stream = SocketStream { reader, meter, connection: connection.clone() };
    match slot {
        Ok(slot) => {
            let (unread, config) = (parts.read_buf.to_vec(), Some(config(settings.max_message_size)));
            let socket = WebSocketStream::from_partially_read(stream, unread, Role::Server, config).await;
            // A new task, so that none of this stays allocated for the life of the connection.
            tokio::spawn(serve(sockets.register(connection, slot), Box::new(socket)));
        }
        Err(full) => refuse(stream, full).await,
    }
    Some(())
}

fn config(max_message_size: usize) -> WebSocketConfig {
    // The default read buffer of 128 KiB would be nearly all of a connection's memory, and is cleared on every read.
    WebSocketConfig::default()
        .read_buffer_size(1024)
        .max_message_size(Some(max_message_size))
        .max_frame_size(Some(max_message_size))
}

async fn refuse(mut stream: SocketStream, full: SlotsFull) {
    match full {
        SlotsFull::InAll => count_limited("max_connections"),
        SlotsFull::AtAddress => stream.connection.send(&Message::Error(too_many_connections())),
    }
    stream.connection.close(close::FULL);
    send_close(&mut stream).await;
}
