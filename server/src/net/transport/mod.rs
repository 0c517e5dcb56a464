//! A client's TCP connection, with or without TLS: whole while it speaks HTTP, and in halves as a WebSocket.

mod certificates;
mod halves;

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

pub(crate) use certificates::Certificates;
pub(crate) use halves::{Reader, Writer};

use crate::support::metrics::count_limited;
use crate::support::time::{Sleep, sleep};

/// By default the kernel buffers megabytes for each connection, which the server's memory budgets would not count.
#[cfg(target_os = "linux")]
const MAX_UNSENT_IN_KERNEL: u32 = 256 << 10;

type Stream = Either<TcpStream, Box<TlsStream<TcpStream>>>;

pub(crate) struct ClientStream {
    stream: Stream,
    /// Counts the descriptor for as long as it is open.
    file: OwnedSemaphorePermit,
    /// How long a write may wait for the client to read.
    write_timeout: Duration,
    stalled: Option<Sleep>,
}

impl ClientStream {
    /// With certificates, this waits for the client's handshake.
    pub(crate) async fn open(
        socket: TcpStream,
        file: OwnedSemaphorePermit,
        certificates: Option<&Certificates>,
        write_timeout: Duration,
    ) -> io::Result<ClientStream> {
        socket.set_nodelay(true)?;
        // Some sandboxed kernels lack the option, and a connection works without it.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&socket).set_tcp_notsent_lowat(MAX_UNSENT_IN_KERNEL).ok();
        let stream = match certificates {
            Some(certificates) => Either::Right(Box::new(Box::pin(certificates.acceptor().accept(socket)).await?)),
            None => Either::Left(socket),
        };
        Ok(ClientStream { stream, file, write_timeout, stalled: None })
    }

    pub(crate) fn split(self) -> (Reader, Writer) {
        match self.stream {
            Either::Left(socket) => halves::split(socket, None, self.file),
            Either::Right(stream) => {
                let (socket, session) = stream.into_inner();
                halves::split(socket, Some(session), self.file)
            }
        }
    }

    fn unless_stalled<T>(
        &mut self,
        context: &mut Context,
        write: impl FnOnce(Pin<&mut Stream>, &mut Context) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        let written = write(Pin::new(&mut self.stream), context);
        if written.is_ready() {
            self.stalled = None;
            return written;
        }
        ready!(Pin::new(self.stalled.get_or_insert_with(|| sleep(self.write_timeout))).poll(context));
        count_limited("body_timeout");
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for ClientStream {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for ClientStream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.unless_stalled(context, |stream, context| stream.poll_write(context, bytes))
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        all: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        self.unless_stalled(context, |stream, context| stream.poll_write_vectored(context, all))
    }

    /// Otherwise hyper would first copy each response into a buffer of its own.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.unless_stalled(context, AsyncWrite::poll_flush)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.unless_stalled(context, AsyncWrite::poll_shutdown)
    }
}
