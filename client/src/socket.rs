//! One WebSocket connection, and whether it is still alive.

use std::future::poll_fn;
use std::io::ErrorKind;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use boardwire_protocol::{Message, printable};
use futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message as Frame};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::address::ServerAddress;
use crate::decode::decode;
use crate::error::Error;

/// After this much silence the server is pinged, and after as much again it is given up on. Together they leave most
/// of a 30-second move for reconnecting.
const SILENCE_LIMIT: Duration = Duration::from_secs(5);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
const READ_BUFFER_BYTES: usize = 1024;
/// A game file's `state` can pass 2 MiB, with its history, view, picture and legal moves all at their limits.
const MAX_MESSAGE_BYTES: usize = 4 << 20;

pub(crate) struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    quiet_since: Instant,
    /// Reset only when it fires, which costs less than a new timer for each message.
    alarm: Pin<Box<Sleep>>,
    ping: Ping,
}

#[derive(PartialEq)]
enum Ping {
    Needless,
    Due,
    Sent,
}

impl Socket {
    pub(crate) async fn open(server: &ServerAddress) -> Result<Socket, Error> {
        // This fails only if the application has already chosen a provider, which is then the one to use.
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_write_buffer_size(MAX_MESSAGE_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let no_delay = true;
        let connected = connect_async_with_config(server.socket_url(), Some(config), no_delay).await;
        let (stream, _) = connected.map_err(|error| match error {
            tungstenite::Error::Io(error) if error.raw_os_error().is_some() => Error::Unreachable(error),
            other => explain(other),
        })?;
        Ok(Socket { stream, quiet_since: Instant::now(), alarm: Box::pin(sleep(SILENCE_LIMIT)), ping: Ping::Needless })
    }

    /// Sends whatever `outgoing` yields while waiting for the next message. Cancelling it loses nothing.
    pub(crate) async fn exchange(
        &mut self,
        mut outgoing: impl FnMut() -> Option<String>,
    ) -> Result<(Option<i64>, Message), Error> {
        loop {
            let frame_or_alarm = poll_fn(|context| match self.poll_frame(context, &mut outgoing) {
                Poll::Ready(frame) => Poll::Ready(Some(frame)),
                Poll::Pending => self.alarm.as_mut().poll(context).map(|()| None),
            });
            let Some(frame) = frame_or_alarm.await.transpose().map_err(explain)? else {
                self.check_silence()?;
                continue;
            };
            (self.quiet_since, self.ping) = (Instant::now(), Ping::Needless);
            match frame {
                Frame::Text(text) => return decode(&text),
                Frame::Close(frame) => return Err(Error::Closed(frame.map_or(1005, |frame| frame.code.into()))),
                _ => {}
            }
        }
    }

    pub(crate) async fn close(mut self) {
        // The server treats a broken connection like a closed one, so a failure here changes nothing.
        let _ = timeout(CLOSE_TIMEOUT, self.stream.close(None)).await;
    }

    fn check_silence(&mut self) -> Result<(), Error> {
        if self.quiet_since.elapsed() >= SILENCE_LIMIT {
            if self.ping != Ping::Needless {
                return Err(Error::Network("the server stopped answering".into()));
            }
            (self.quiet_since, self.ping) = (Instant::now(), Ping::Due);
        }
        self.alarm.as_mut().reset(self.quiet_since + SILENCE_LIMIT);
        Ok(())
    }

    fn poll_frame(
        &mut self,
        context: &mut Context<'_>,
        outgoing: &mut impl FnMut() -> Option<String>,
    ) -> Poll<Result<Frame, tungstenite::Error>> {
        // A failed write waits for the read, which may yet find the close code that explains it.
        let written = self.write(context, outgoing);
        match self.stream.poll_next_unpin(context) {
            Poll::Ready(frame) => Poll::Ready(frame.unwrap_or(Err(tungstenite::Error::ConnectionClosed))),
            Poll::Pending => written.map_or_else(|error| Poll::Ready(Err(error)), |()| Poll::Pending),
        }
    }

    fn write(
        &mut self,
        context: &mut Context<'_>,
        outgoing: &mut impl FnMut() -> Option<String>,
    ) -> Result<(), tungstenite::Error> {
        while self.stream.poll_ready_unpin(context)?.is_ready() {
            let frame = if self.ping == Ping::Due {
                self.ping = Ping::Sent;
                Frame::Ping(Default::default())
            } else if let Some(text) = outgoing() {
                Frame::text(text)
            } else {
                break;
            };
            self.stream.start_send_unpin(frame)?;
        }
        let _flushed_or_woken_later = self.stream.poll_flush_unpin(context)?;
        Ok(())
    }
}

fn explain(error: tungstenite::Error) -> Error {
    use tungstenite::error::ProtocolError;
    match error {
        tungstenite::Error::Io(error) if error.get_ref().is_some_and(|cause| cause.is::<rustls::Error>()) => {
            Error::Tls(printable(&error.to_string()))
        }
        // This is how the lack of any certificate to trust is reported.
        tungstenite::Error::Io(error) if error.kind() == ErrorKind::NotFound => Error::Tls(error.to_string()),
        tungstenite::Error::Io(error) => Error::Network(error.to_string()),
        tungstenite::Error::Http(response) if let Some(refusal) = refusal_in(response.body()) => {
            Error::Refused(refusal)
        }
        tungstenite::Error::Http(response) if response.status().is_server_error() || response.status() == 429 => {
            Error::Network(format!("HTTP {}", response.status()))
        }
        tungstenite::Error::Http(response) => Error::NotBoardwire(format!("HTTP {}", response.status())),
        tungstenite::Error::ConnectionClosed
        | tungstenite::Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => {
            Error::Network("the connection broke".into())
        }
        tungstenite::Error::Protocol(error) => Error::NotBoardwire(printable(&error.to_string())),
        other => Error::Network(printable(&other.to_string())),
    }
}

fn refusal_in(body: &Option<Vec<u8>>) -> Option<boardwire_protocol::Error> {
    serde_json::from_slice(body.as_deref()?).ok()
}
