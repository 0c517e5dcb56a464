//! Reads a socket, and stamps each request with its time of arrival, which is what the game clocks charge.

use std::collections::VecDeque;
use std::time::Duration;

use boardwire_protocol::close;
use futures::StreamExt;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use super::Socket;
use super::heartbeat::Heartbeat;
use super::requests::RequestHandler;
use crate::support::metrics::count_limited;
use crate::support::time::Timestamp;

/// Reading ahead stops at either of these.
const MAX_AHEAD: usize = 32;
const MAX_BYTES_AHEAD: usize = 8 * 1024;
const FLOOD_PAUSE: Duration = Duration::from_millis(100);

enum Incoming {
    Request(Utf8Bytes),
    Binary,
    /// A ping, or a pong that no one asked for.
    Control,
    /// With the code to close with.
    End(u16),
}

type ReadAhead = VecDeque<(Incoming, Timestamp)>;

/// Returns the code to close with.
pub(super) async fn read(socket: &mut Socket, handler: &mut RequestHandler<'_>, heartbeat: &Heartbeat) -> u16 {
    let (mut backlog, mut is_welcomed) = (ReadAhead::new(), false);
    loop {
        let (incoming, at) = match backlog.pop_front() {
            Some(earlier) => earlier,
            None => next_incoming(socket, heartbeat).await,
        };
        match incoming {
            Incoming::Request(text) => tokio::select! {
                biased;
                () = handler.receive(text, at) => {}
                // Lazy, so that it allocates only if the request has to wait.
                () = async { Box::pin(read_ahead(socket, &mut backlog, heartbeat)).await } => {}
            },
            Incoming::Binary => handler.refuse_binary(at),
            Incoming::Control => handler.note_control_frame(at),
            Incoming::End(code) => return code,
        }
        if let Some(meter) = &mut socket.get_mut().meter
            && !handler.budget.was_refused
        {
            meter.note_message();
        }
        if !is_welcomed && handler.session.connection.identity().is_some() {
            is_welcomed = true;
            heartbeat.ping(handler.session.connection);
        }
        if handler.budget.needs_pause() {
            Box::pin(tokio::time::sleep(FLOOD_PAUSE)).await;
        }
        // Lets other tasks run, however fast the requests come.
        tokio::task::consume_budget().await;
    }
}

/// Keeps reading while a request waits for the server, so that the wait is not charged to a move that is behind it.
/// Never returns.
async fn read_ahead(socket: &mut Socket, backlog: &mut ReadAhead, heartbeat: &Heartbeat) {
    let size = |(incoming, _): &(Incoming, _)| match incoming {
        Incoming::Request(text) => text.len(),
        Incoming::Binary | Incoming::Control => 0,
        Incoming::End(_) => MAX_BYTES_AHEAD,
    };
    while backlog.len() < MAX_AHEAD && backlog.iter().map(size).sum::<usize>() < MAX_BYTES_AHEAD {
        backlog.push_back(next_incoming(socket, heartbeat).await);
    }
    let _not_reading = heartbeat.stop_reading();
    std::future::pending().await
}

/// Cancel-safe.
async fn next_incoming(socket: &mut Socket, heartbeat: &Heartbeat) -> (Incoming, Timestamp) {
    loop {
        let (message, at) = (socket.next().await, Timestamp::now());
        heartbeat.note_heard(at);
        let incoming = match message {
            Some(Ok(Message::Text(text))) => Incoming::Request(text),
            Some(Ok(Message::Binary(_))) => Incoming::Binary,
            Some(Ok(Message::Pong(payload))) if heartbeat.note_pong(&payload, at, &socket.get_ref().connection) => {
                continue;
            }
            Some(Ok(Message::Close(_))) | None => Incoming::End(CloseCode::Normal.into()),
            Some(Ok(_)) => Incoming::Control,
            Some(Err(Error::Capacity(_))) => {
                count_limited("max_message_size");
                Incoming::End(close::TOO_BIG)
            }
            Some(Err(Error::Utf8(_))) => Incoming::End(CloseCode::Invalid.into()),
            Some(Err(_)) => Incoming::End(CloseCode::Protocol.into()),
        };
        return (incoming, at);
    }
}
