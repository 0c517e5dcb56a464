//! Reading a socket, and stamping each request with the time that clocks go by.

use std::collections::VecDeque;
use std::time::Duration;

use boardwire_protocol::close;
use futures::StreamExt;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use super::Socket;
use super::heartbeat::Pulse;
use super::requests::RequestHandler;
use crate::support::metrics::count_limited;
use crate::support::time::Timestamp;

/// Reading ahead stops at either of these.
const MAX_AHEAD: usize = 32;
const MAX_BYTES_AHEAD: usize = 8 * 1024;
const FLOOD_PAUSE: Duration = Duration::from_millis(100);

enum Heard {
    Request(Utf8Bytes),
    Binary,
    /// A ping, or a pong that no one asked for.
    Control,
    /// With the code to close with.
    End(u16),
}

type Backlog = VecDeque<(Heard, Timestamp)>;

/// Returns the code to close with.
pub(super) async fn read(socket: &mut Socket, handler: &mut RequestHandler<'_>, pulse: &Pulse) -> u16 {
    let (mut backlog, mut is_welcomed) = (Backlog::new(), false);
    loop {
        let (heard, at) = match backlog.pop_front() {
            Some(earlier) => earlier,
            None => hear(socket, pulse).await,
        };
        match heard {
            Heard::Request(text) => tokio::select! {
                biased;
                () = handler.receive(text, at) => {}
                // Begun, and so allocated, only if the request has to wait.
                () = async { Box::pin(read_ahead(socket, &mut backlog, pulse)).await } => {}
            },
            Heard::Binary => handler.refuse_binary(at),
            Heard::Control => handler.note_control_frame(at),
            Heard::End(code) => return code,
        }
        if let Some(meter) = &mut socket.get_mut().meter
            && !handler.budget.was_refused
        {
            meter.note_message();
        }
        if !is_welcomed && handler.session.connection.identity().is_some() {
            is_welcomed = true;
            pulse.ping(handler.session.connection);
        }
        if handler.budget.calls_for_a_pause() {
            Box::pin(tokio::time::sleep(FLOOD_PAUSE)).await;
        }
        // Lets other tasks run, however fast the requests come.
        tokio::task::consume_budget().await;
    }
}

/// Keeps reading while a request waits for the server, so that the wait is not charged to a move that is behind it.
/// Never returns.
async fn read_ahead(socket: &mut Socket, backlog: &mut Backlog, pulse: &Pulse) {
    let size = |(heard, _): &(Heard, _)| match heard {
        Heard::Request(text) => text.len(),
        Heard::Binary | Heard::Control => 0,
        Heard::End(_) => MAX_BYTES_AHEAD,
    };
    while backlog.len() < MAX_AHEAD && backlog.iter().map(size).sum::<usize>() < MAX_BYTES_AHEAD {
        backlog.push_back(hear(socket, pulse).await);
    }
    let _deafness = pulse.stop_listening();
    std::future::pending().await
}

/// Cancelling it loses nothing.
async fn hear(socket: &mut Socket, pulse: &Pulse) -> (Heard, Timestamp) {
    loop {
        let (message, at) = (socket.next().await, Timestamp::now());
        pulse.note_heard(at);
        let heard = match message {
            Some(Ok(Message::Text(text))) => Heard::Request(text),
            Some(Ok(Message::Binary(_))) => Heard::Binary,
            Some(Ok(Message::Pong(payload))) if pulse.note_pong(&payload, at, &socket.get_ref().connection) => continue,
            Some(Ok(Message::Close(_))) | None => Heard::End(CloseCode::Normal.into()),
            Some(Ok(_)) => Heard::Control,
            Some(Err(Error::Capacity(_))) => {
                count_limited("max_message_size");
                Heard::End(close::TOO_BIG)
            }
            Some(Err(Error::Utf8(_))) => Heard::End(CloseCode::Invalid.into()),
            Some(Err(_)) => Heard::End(CloseCode::Protocol.into()),
        };
        return (heard, at);
    }
}
