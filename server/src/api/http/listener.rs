//! Accepts TCP connections, refuses those over the limits, and serves HTTP on the rest.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::http::{Request, header};
use axum::response::IntoResponse;
use boardwire_protocol::Error;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::ApiError;
use crate::net::limits::{Limits, Slot, Slots};
use crate::net::transport::{Certificates, ClientStream};
use crate::support::errors::{busy, too_many_connections};
use crate::support::time::{HttpTimer, sleep, timeout};

/// Everyone reconnects at once after a restart.
const BACKLOG: u32 = 4_096;
const MAX_HEADER_BYTES: usize = 64 * 1024;
/// This many refused connections at a time are told why. Any more are just closed.
const REFUSALS_AT_ONCE: usize = 16;
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_MS: u32 = 5_000;
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);

pub(crate) struct Listener {
    socket: TcpListener,
    pub address: SocketAddr,
    certificates: Option<Arc<Certificates>>,
}

/// What a listener's connections share.
struct Port {
    routes: TowerToHyperService<Router>,
    limits: Arc<Limits>,
    certificates: Option<Arc<Certificates>>,
    files: Arc<Semaphore>,
    spare_files: Arc<Semaphore>,
    slots: Arc<Slots>,
}

impl Listener {
    pub(crate) async fn bind(address: &str, certificates: Option<Arc<Certificates>>) -> Result<Listener> {
        let socket = listen(address).await.with_context(|| format!("cannot listen on {address}"))?;
        Ok(Listener { address: socket.local_addr()?, socket, certificates })
    }

    pub(crate) fn url(&self) -> String {
        format!("{}://{}", if self.certificates.is_some() { "https" } else { "http" }, self.address)
    }

    /// Never returns. Each request carries its client's [`Address`](crate::net::limits::Address) as an extension.
    pub(crate) async fn serve(self, routes: Router, limits: Arc<Limits>, connections: usize) {
        // Otherwise a restart would let banned clients in for a moment.
        limits.sanctions.wait_until_read().await;
        let port = Arc::new(Port {
            routes: TowerToHyperService::new(routes),
            certificates: self.certificates,
            files: Arc::new(Semaphore::new(connections)),
            spare_files: Arc::new(Semaphore::new(REFUSALS_AT_ONCE)),
            slots: limits.connection_slots(usize::MAX),
            limits,
        });
        let mut is_failing = false;
        loop {
            match self.socket.accept().await {
                Ok((socket, peer)) => {
                    is_failing = false;
                    port.receive(socket, peer.ip());
                }
                Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
                // The connection stays in the backlog, so trying again at once would fail again at once.
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        tracing::warn!(%error, "cannot accept connections; they wait, and games go on");
                    }
                    sleep(ACCEPT_RETRY_DELAY).await;
                }
            }
        }
    }
}

async fn listen(address: &str) -> Result<TcpListener> {
    let resolved = tokio::net::lookup_host(address).await.context("expected HOST:PORT, such as 127.0.0.1:8080")?;
    // For `localhost`, IPv4 is the one that every client tries.
    let address = resolved.min_by_key(SocketAddr::is_ipv6).context("that host has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket.listen(BACKLOG)?)
}

impl Port {
    fn receive(self: &Arc<Port>, socket: TcpStream, peer: IpAddr) {
        let port = self.clone();
        match self.admit(peer) {
            Ok((file, slot)) => drop(tokio::spawn(async move {
                port.serve(socket, file, peer).await;
                drop(slot);
            })),
            Err(refusal) => {
                let Ok(file) = self.spare_files.clone().try_acquire_owned() else { return };
                tokio::spawn(async move { timeout(REFUSAL_TIMEOUT, port.refuse(socket, file, refusal)).await });
            }
        }
    }

    fn admit(&self, peer: IpAddr) -> Result<(OwnedSemaphorePermit, Option<Slot>), Error> {
        let slot = (!self.limits.proxies.include(peer)).then(|| self.slots.take(peer.into()));
        let slot = slot.transpose().map_err(|_| too_many_connections())?;
        let file = self.files.clone().try_acquire_owned();
        Ok((file.map_err(|_| busy("open_files", "the server is full", RETRY_MS))?, slot))
    }

    /// Ends when the connection closes or becomes a WebSocket.
    async fn serve(&self, socket: TcpStream, file: OwnedSemaphorePermit, peer: IpAddr) -> Option<()> {
        let answer = service_fn(|mut request: Request<Incoming>| {
            let client = self.limits.proxies.client(peer, request.headers());
            request.extensions_mut().insert(client);
            self.routes.call(request)
        });
        let stream = self.open(socket, file).await?;
        self.http().serve_connection(stream, answer).with_upgrades().await.ok()
    }

    async fn refuse(&self, socket: TcpStream, file: OwnedSemaphorePermit, refusal: Error) -> Option<()> {
        let answer = service_fn(|_| {
            let headers = [(header::CONNECTION, "close"), (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")];
            std::future::ready(Ok::<_, Infallible>((headers, ApiError::from(refusal.clone())).into_response()))
        });
        let stream = self.open(socket, file).await?;
        self.http().serve_connection(stream, answer).await.ok()
    }

    async fn open(&self, socket: TcpStream, file: OwnedSemaphorePermit) -> Option<TokioIo<ClientStream>> {
        let times = &self.limits.settings.times;
        let opening = ClientStream::open(socket, file, self.certificates.as_deref(), times.body_timeout);
        timeout(times.header_timeout, opening).await.ok()?.ok().map(TokioIo::new)
    }

    fn http(&self) -> http1::Builder {
        let mut http = http1::Builder::new();
        // The timeout starts again after each answer, so it also closes an idle connection.
        http.timer(HttpTimer).header_read_timeout(self.limits.settings.times.header_timeout);
        http.max_buf_size(MAX_HEADER_BYTES);
        http
    }
}
