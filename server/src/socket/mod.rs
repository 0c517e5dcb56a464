//! The WebSocket at `/ws`: the upgrade, and the task that reads, writes and watches over one connection.

mod hello;
mod session;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use boardwire_protocol::close;
use futures::stream::{SplitSink, SplitStream};
use futures::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use crate::connection::Connection;
use crate::hub::Hub;
use crate::metrics::Counted;
use session::Session;

const MAX_MESSAGE_BYTES: usize = 64 * 1024;
const PING_EVERY: Duration = Duration::from_secs(15);
const SILENCE_LIMIT: Duration = Duration::from_secs(35);
/// How long a closing connection has to take its last messages and the close code.
const FAREWELL_LIMIT: Duration = Duration::from_secs(20);
const DRAIN_LIMIT: Duration = Duration::from_secs(1);

type Socket = WebSocketStream<TokioIo<Upgraded>>;

pub(crate) async fn upgrade(State(hub): State<Arc<Hub>>, mut request: Request) -> Response {
    let headers = request.headers();
    let is_websocket =
        lists(headers, header::UPGRADE, "websocket") && lists(headers, header::SEC_WEBSOCKET_VERSION, "13");
    let Some(key) = headers.get(header::SEC_WEBSOCKET_KEY).filter(|_| is_websocket) else {
        let wanted = [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, "13")];
        return (StatusCode::UPGRADE_REQUIRED, wanted, "This address takes WebSocket connections.\n").into_response();
    };
    let accept = [(header::SEC_WEBSOCKET_ACCEPT, derive_accept_key(key.as_bytes()))];

    let upgrading = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        if let Ok(upgraded) = upgrading.await {
            let (sink, stream) =
                WebSocketStream::from_raw_socket(TokioIo::new(upgraded), Role::Server, Some(config())).await.split();
            tokio::spawn(serve(hub, sink, stream));
        }
    });
    let switching = [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket")];
    (StatusCode::SWITCHING_PROTOCOLS, switching, accept).into_response()
}

fn lists(headers: &HeaderMap, name: HeaderName, token: &str) -> bool {
    let mut values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.any(|value| value.split(',').any(|item| item.trim().eq_ignore_ascii_case(token)))
}

fn config() -> WebSocketConfig {
    // The default read buffer of 128 KiB would be nearly all of a connection's memory, and is cleared on every read.
    WebSocketConfig::default()
        .read_buffer_size(1024)
        .write_buffer_size(16 * 1024)
        .max_write_buffer_size(256 * 1024)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES))
}

async fn serve(hub: Arc<Hub>, mut sink: SplitSink<Socket, Message>, mut stream: SplitStream<Socket>) {
    let (connection, _counted) = (Connection::new(), Counted::connection());
    let last_heard = Mutex::new(Instant::now());
    let code = {
        let mut session = Session::new(hub, connection.clone());
        tokio::select! {
            biased;
            () = connection.wait_until_closed() => CloseCode::Away.into(),
            // Before reading, which a flood of requests could otherwise keep to itself.
            _ = write(&mut sink, &connection) => CloseCode::Away.into(),
            code = read(&mut stream, &mut session, &last_heard) => code,
            () = ping_until_silent(&connection, &last_heard) => CloseCode::Away.into(),
        }
    };
    connection.close(code);
    Box::pin(timeout(FAREWELL_LIMIT, say_farewell(sink, stream, &connection))).await.ok();
}

/// Returns the code to close with.
async fn read(stream: &mut SplitStream<Socket>, session: &mut Session, last_heard: &Mutex<Instant>) -> u16 {
    loop {
        let message = match stream.next().await {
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
        // Lets the answers out, however fast the requests come.
        tokio::task::consume_budget().await;
    }
}

async fn write(sink: &mut SplitSink<Socket, Message>, connection: &Connection) -> Result<(), Error> {
    loop {
        connection.wait_for_output().await;
        flush(sink, connection).await?;
    }
}

/// Everything that is waiting goes out in one system call.
async fn flush(sink: &mut SplitSink<Socket, Message>, connection: &Connection) -> Result<(), Error> {
    while let Some(frame) = connection.take_unsent() {
        sink.feed(frame).await?;
    }
    sink.flush().await
}

async fn ping_until_silent(connection: &Connection, last_heard: &Mutex<Instant>) {
    let mut next_ping = Instant::now() + PING_EVERY;
    loop {
        let (now, given_up_at) = (Instant::now(), *last_heard.lock() + SILENCE_LIMIT);
        if now >= given_up_at {
            return;
        }
        if now >= next_ping {
            connection.send_frame(Message::Ping(Bytes::new()));
            next_ping = now + PING_EVERY;
        }
        sleep_until(next_ping.min(given_up_at)).await;
    }
}

async fn say_farewell(mut sink: SplitSink<Socket, Message>, stream: SplitStream<Socket>, connection: &Connection) {
    let frame = connection.close_code().map(|code| CloseFrame { code: code.into(), reason: "".into() });
    // Both fail if the client closed first, and then the flush sends tungstenite's own answer to that.
    flush(&mut sink, connection).await.ok();
    sink.feed(Message::Close(frame)).await.ok();
    sink.flush().await.ok();
    let Ok(mut socket) = sink.reunite(stream) else { return };
    // Closing with input unread would reset the connection, and the client could lose the close code.
    let transport = socket.get_mut();
    transport.shutdown().await.ok();
    timeout(DRAIN_LIMIT, tokio::io::copy(transport, &mut tokio::io::sink())).await.ok();
}
