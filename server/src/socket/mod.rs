//! The WebSocket at `/ws`: the upgrade, and the task that reads and watches over one connection.

mod hello;
mod session;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use boardwire_protocol::close;
use futures::StreamExt;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use hyper_util::server::conn::auto::upgrade::downcast;
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Control, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::connection::{Connection, Failure, Outbox, push_frame};
use crate::metrics::Counted;
use crate::service::Service;
use session::Session;
use transport::Transport;

const MAX_MESSAGE_BYTES: usize = 64 * 1024;
const PING_EVERY: Duration = Duration::from_secs(15);
const SILENCE_LIMIT: Duration = Duration::from_secs(35);
/// How long a closing connection has to take its last messages and the close code.
const FAREWELL_LIMIT: Duration = Duration::from_secs(20);
const DRAIN_LIMIT: Duration = Duration::from_secs(1);

type Socket = WebSocketStream<Transport>;

pub(crate) async fn upgrade(State(service): State<Arc<Service>>, mut request: Request) -> Response {
    let headers = request.headers();
    let is_websocket =
        lists(headers, header::UPGRADE, "websocket") && lists(headers, header::SEC_WEBSOCKET_VERSION, "13");
    let Some(key) = headers.get(header::SEC_WEBSOCKET_KEY).filter(|_| is_websocket) else {
        let wanted = [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, "13")];
        return (StatusCode::UPGRADE_REQUIRED, wanted, "This address takes WebSocket connections.\n").into_response();
    };
    let accept = [(header::SEC_WEBSOCKET_ACCEPT, derive_accept_key(key.as_bytes()))];

    tokio::spawn(open(service, hyper::upgrade::on(&mut request)));
    let switching = [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket")];
    (StatusCode::SWITCHING_PROTOCOLS, switching, accept).into_response()
}

async fn open(service: Arc<Service>, upgrading: OnUpgrade) -> Option<()> {
    let parts = downcast::<TokioIo<TcpStream>>(upgrading.await.ok()?).ok()?;
    let (reading, writing) = parts.io.into_inner().into_split();
    let connection = Connection::new(Outbox::new(writing));
    let transport = Transport { reading, connection: connection.clone() };
    let socket =
        WebSocketStream::from_partially_read(transport, parts.read_buf.to_vec(), Role::Server, Some(config())).await;
    // A new task, so that none of this stays allocated for the life of the connection.
    tokio::spawn(serve(service, connection, Box::new(socket)));
    Some(())
}

fn lists(headers: &HeaderMap, name: HeaderName, token: &str) -> bool {
    let mut values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.any(|value| value.split(',').any(|item| item.trim().eq_ignore_ascii_case(token)))
}

fn config() -> WebSocketConfig {
    // The default read buffer of 128 KiB would be nearly all of a connection's memory, and is cleared on every read.
    WebSocketConfig::default()
        .read_buffer_size(1024)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES))
}

async fn serve(service: Arc<Service>, connection: Arc<Connection>, mut socket: Box<Socket>) {
    let (last_heard, _counted) = (Mutex::new(Instant::now()), Counted::connection());
    let code = {
        let mut session = Session::new(service, connection.clone());
        tokio::select! {
            biased;
            () = connection.wait_until_closed() => CloseCode::Away.into(),
            // Before reading, which a flood of requests could otherwise keep to itself.
            failure = connection.outbox().keep_flowing() => match failure {
                Failure::TooSlow => close::TOO_SLOW,
                Failure::Broken => CloseCode::Away.into(),
            },
            code = read(&mut socket, &mut session, &last_heard) => code,
            () = ping_until_silent(&connection, &last_heard) => CloseCode::Away.into(),
        }
    };
    connection.close(code);
    Box::pin(say_farewell(socket, &connection)).await;
}

/// Returns the code to close with.
async fn read(socket: &mut Socket, session: &mut Session, last_heard: &Mutex<Instant>) -> u16 {
    loop {
        let message = match socket.next().await {
            Some(Ok(Message::Close(_))) | None => return CloseCode::Normal.into(),
            Some(Ok(message)) => message,
            Some(Err(Error::Capacity(_))) => return close::TOO_BIG,
            Some(Err(Error::Utf8(_))) => return CloseCode::Invalid.into(),
            Some(Err(_)) => return CloseCode::Protocol.into(),
        };
        *last_heard.lock() = Instant::now();
        match message {
            Message::Text(text) => session.receive(text).await,
            Message::Binary(_) => session.refuse_binary(),
            _ => {}
        }
        // Lets other tasks run, however fast the requests come.
        tokio::task::consume_budget().await;
    }
}

async fn ping_until_silent(connection: &Connection, last_heard: &Mutex<Instant>) {
    let mut next_ping = Instant::now() + PING_EVERY;
    loop {
        let (now, given_up_at) = (Instant::now(), *last_heard.lock() + SILENCE_LIMIT);
        if now >= given_up_at {
            return;
        }
        if now >= next_ping {
            connection.outbox().send_frames(&control_frame(Control::Ping, &[]));
            next_ping = now + PING_EVERY;
        }
        sleep_until(next_ping.min(given_up_at)).await;
    }
}

async fn say_farewell(mut socket: Box<Socket>, connection: &Connection) {
    let code = connection.close_code().unwrap_or(CloseCode::Away.into());
    timeout(FAREWELL_LIMIT, connection.outbox().finish(&control_frame(Control::Close, &code.to_be_bytes()))).await.ok();
    // Closing with input unread would reset the connection, and the client could lose the close code.
    timeout(DRAIN_LIMIT, tokio::io::copy(socket.get_mut(), &mut tokio::io::sink())).await.ok();
}

fn control_frame(kind: Control, payload: &[u8]) -> Vec<u8> {
    let mut frame = Vec::new();
    push_frame(&mut frame, OpCode::Control(kind), payload);
    frame
}
