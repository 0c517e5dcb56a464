//! The server's life: start up, serve, and stop in good order.

use std::io::Write;
use std::net::SocketAddr;

use std::time::Duration;

use anyhow::Context;
use axum::serve::ListenerExt;
use boardwire_protocol::close;
use tokio::net::{TcpListener, TcpSocket};

use crate::hosting::Host;
use crate::http;
use crate::hub::Caps;
use crate::options::{Options, Switch};
use crate::service::Service;
use crate::store::Store;

use crate::tournament::Tournaments;

/// Everyone reconnects at once after a restart.
const LISTEN_BACKLOG: u32 = 4_096;
/// Time for the sockets' tasks to send their close codes.
const FAREWELL: Duration = Duration::from_millis(200);

pub(crate) async fn run(options: Options) -> anyhow::Result<()> {
    let stopped = stop_signal().context("cannot handle signals")?;
    // The usual soft limit of 1,024 descriptors would be about as many players.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the open-file limit");
    }
    let metrics = crate::metrics::install()?;
    let host = Host::new(options.hosted_bots == Switch::On, options.bot_processes.into());
    let store = Store::open(&options.database).await?;
    let listener = listen(&options.listen).await.with_context(|| format!("cannot listen on {}", options.listen))?;
    let caps = Caps { aborts_cost_a_wait: options.rate_limits == Switch::On, ..Caps::default() };
    let service = Service::start(store, host, caps).await?;
    let tournaments = Tournaments::resume(service.clone()).await.context("cannot read the stored tournaments")?;
    tracing::info!(database = %options.database.display(),  "ready");
    if let Some(advice) = boardwire_web::LEFT_OUT {
        tracing::warn!("{advice}");
    }
    announce(listener.local_addr()?);

    let site = http::router(service.clone(), tournaments, metrics).into_make_service_with_connect_info::<SocketAddr>();
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    tokio::select! {
        served = axum::serve(listener, site).into_future() => served?,
        () = service.keep_up() => {}
        () = stopped => {}
    }
    tracing::info!("stopping; games resume on the next start");
    service.connections().iter().for_each(|connection| connection.close(close::RESTARTING));
    tokio::join!(service.stop(), tokio::time::sleep(FAREWELL));
    Ok(())
}

async fn listen(address: &str) -> anyhow::Result<TcpListener> {
    let resolved = tokio::net::lookup_host(address).await.context("expected HOST:PORT, such as 127.0.0.1:8080")?;
    // For `localhost`, IPv4 is the one that every client tries.
    let address = resolved.min_by_key(SocketAddr::is_ipv6).context("that host has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket.listen(LISTEN_BACKLOG)?)
}

fn announce(address: SocketAddr) {
    if address.ip().is_loopback() {
        let port = address.port();
        tracing::info!("only this machine can connect; to let other machines in, start with --listen 0.0.0.0:{port}");
    }
    writeln!(std::io::stdout(), "listening on http://{address}").ok();
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // Handled, so that a file-size limit fails a write as a full disk does instead of killing the process.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
