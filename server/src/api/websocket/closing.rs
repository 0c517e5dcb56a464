//! Closing a socket so that its client learns why.

use std::time::Duration;

use boardwire_protocol::close;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Control};

use super::stream::{SocketStream, control_frame};

/// How long a closing connection has to take its last messages and the close code.
const CLOSE_LIMIT: Duration = Duration::from_secs(20);
const DRAIN_LIMIT: Duration = Duration::from_secs(1);

pub(super) async fn send_close(transport: &mut SocketStream) {
    let code = transport.connection.close_code().unwrap_or(CloseCode::Away.into());
    let frame = control_frame(Control::Close, &[&code.to_be_bytes(), reason(code).as_bytes()].concat());
    timeout(CLOSE_LIMIT, transport.connection.outbox().finish(&frame)).await.ok();
    // Closing with input unread would reset the connection, and the client could lose the close code.
    timeout(DRAIN_LIMIT, tokio::io::copy(&mut transport.reader, &mut tokio::io::sink())).await.ok();
}

fn reason(code: u16) -> &'static str {
    match code {
        close::NO_HELLO => "hello did not come in time",
        close::TOO_BIG => "the message is too big",
        close::RESTARTING => "restarting",
        close::FULL => "too many connections",
        close::TOKEN_REVOKED => "the token was revoked",
        close::BANNED => "banned",
        close::TOO_SLOW => "too far behind in reading",
        _ => "",
    }
}
