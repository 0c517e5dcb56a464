//! The byte stream under a WebSocket, and closing it so that the client learns why.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use boardwire_protocol::close;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Control, OpCode};

use super::byte_rate::ByteMeter;
use crate::net::connection::{Connection, push_frame};
use crate::net::transport::Reader;

/// How long a closing connection has to take its last messages and the close code.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(20);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

/// The stream that tungstenite reads. All that it writes is pongs, and those join the connection's outbox.
pub(super) struct SocketStream {
    pub reader: Reader,
    /// `None` when rate limits are off.
    pub meter: Option<ByteMeter>,
    pub connection: Arc<Connection>,
}

impl AsyncRead for SocketStream {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let SocketStream { reader, meter, .. } = &mut *self;
        let Some(meter) = meter else { return Pin::new(reader).poll_read(context, buffer) };
        ready!(meter.poll_ready(context));
        let before = buffer.filled().len();
        let read = Pin::new(reader).poll_read(context, buffer);
        meter.charge(buffer.filled().len() - before);
        read
    }
}

impl AsyncWrite for SocketStream {
    /// Takes everything that it is offered, so no frame is ever split by another.
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, frames: &[u8]) -> Poll<io::Result<usize>> {
        self.connection.outbox().send_frames(frames);
        Poll::Ready(Ok(frames.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

pub(super) fn control_frame(kind: Control, payload: &[u8]) -> Vec<u8> {
    let mut frame = Vec::new();
    push_frame(&mut frame, OpCode::Control(kind), payload);
    frame
}

pub(super) async fn send_close(stream: &mut SocketStream) {
    let code = stream.connection.close_code().unwrap_or(CloseCode::Away.into());
    let frame = control_frame(Control::Close, &[&code.to_be_bytes(), close_reason(code).as_bytes()].concat());
    timeout(CLOSE_TIMEOUT, stream.connection.outbox().finish(&frame)).await.ok();
    // Closing with input unread would reset the connection, and the client could lose the close code.
    timeout(DRAIN_TIMEOUT, tokio::io::copy(&mut stream.reader, &mut tokio::io::sink())).await.ok();
}

fn close_reason(code: u16) -> &'static str {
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
