//! The halves of a WebSocket's connection. Any task may write without waiting, so TLS is done here, under a lock that
//! the halves share, and not by a stream that only one task could drive.

use std::io::{self, ErrorKind, IoSlice, Read, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use parking_lot::Mutex;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::OwnedSemaphorePermit;
use tokio_rustls::rustls::ServerConnection;

type Tls = Option<Arc<Mutex<ServerConnection>>>;

pub(crate) struct Reader {
    socket: OwnedReadHalf,
    tls: Tls,
}

pub(crate) struct Writer {
    socket: OwnedWriteHalf,
    tls: Tls,
    _file: OwnedSemaphorePermit,
}

pub(super) fn split(socket: TcpStream, tls: Option<ServerConnection>, file: OwnedSemaphorePermit) -> (Reader, Writer) {
    let ((reading, writing), tls) = (socket.into_split(), tls.map(|session| Arc::new(Mutex::new(session))));
    (Reader { socket: reading, tls: tls.clone() }, Writer { socket: writing, tls, _file: file })
}

impl AsyncRead for Reader {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let Some(tls) = &self.tls else { return Pin::new(&mut self.socket).poll_read(context, buffer) };
        let (mut session, socket) = (tls.lock(), self.socket.as_ref());
        loop {
            match session.reader().read(buffer.initialize_unfilled()) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => return Poll::Ready(read.map(|count| buffer.advance(count))),
            }
            ready!(socket.poll_read_ready(context))?;
            match session.read_tls(&mut NonBlocking(socket)) {
                Ok(_) => _ = session.process_new_packets().map_err(io::Error::other)?,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Poll::Ready(Err(error)),
            }
        }
    }
}

impl Writer {
    /// Removes the bytes that it writes from `unsent`. After `WouldBlock` call it again even if that is empty, since
    /// TLS buffers.
    pub(crate) fn write(&self, unsent: &mut Vec<u8>) -> io::Result<()> {
        let Some(tls) = &self.tls else {
            while !unsent.is_empty() {
                // Tokio's record of whether the socket has room is a cache miss, and matters only once it has none.
                let sent = socket2::SockRef::from(self.socket.as_ref()).send(unsent);
                unsent.drain(..sent.or_else(|_| self.socket.try_write(unsent))?);
            }
            return Ok(());
        };
        let mut session = tls.lock();
        loop {
            while session.wants_write() {
                session.write_tls(&mut NonBlocking(self.socket.as_ref()))?;
            }
            if unsent.is_empty() {
                return Ok(());
            }
            match session.writer().write(unsent)? {
                0 => return Err(ErrorKind::WriteZero.into()),
                taken => drop(unsent.drain(..taken)),
            }
        }
    }

    pub(crate) async fn writable(&self) -> io::Result<()> {
        self.socket.writable().await
    }

    /// Ends the stream now, though others may hold this half a little longer.
    pub(crate) fn shut_down(&self) {
        if let Some(tls) = &self.tls {
            tls.lock().send_close_notify();
            self.write(&mut Vec::new()).ok();
        }
        socket2::SockRef::from(self.socket.as_ref()).shutdown(std::net::Shutdown::Write).ok();
    }
}

#[cfg(test)]
impl From<OwnedWriteHalf> for Writer {
    fn from(socket: OwnedWriteHalf) -> Writer {
        Writer { socket, tls: None, _file: Arc::new(tokio::sync::Semaphore::new(1)).try_acquire_owned().unwrap() }
    }
}

struct NonBlocking<'a>(&'a TcpStream);

impl Read for NonBlocking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.try_read(buffer)
    }
}

impl Write for NonBlocking<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_write(bytes)
    }

    fn write_vectored(&mut self, all: &[IoSlice]) -> io::Result<usize> {
        self.0.try_write_vectored(all)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
