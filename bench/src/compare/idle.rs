//! The resident memory that a connection costs while it does nothing.

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;

use super::rust_client::CONNECTING_AT_ONCE;
use super::server::{Protocol, Server};
use crate::process::ServerProcess;
use crate::socket::receive;
use crate::targets::{Boardwire, Colyseus, Target};

pub(super) async fn kib_per_connection(server: &Server, pairs: usize) -> Result<f64> {
    let process = server.start()?;
    match server.protocol() {
        Protocol::Boardwire => connect::<Boardwire>(&process, pairs).await,
        Protocol::Colyseus => connect::<Colyseus>(&process, pairs).await,
    }
}

async fn connect<T: Target>(server: &ServerProcess, pairs: usize) -> Result<f64> {
    let before = server.resident_kib()?;
    let mut connected = stream::iter(0..pairs)
        .map(|pair| T::connect_two_idle(&server.address, pair))
        .buffer_unordered(CONNECTING_AT_ONCE);
    // Each is read, and so answers pings, lest the server drop the first before the last is open.
    let mut listening = JoinSet::new();
    while let Some(sockets) = connected.try_next().await? {
        for mut socket in sockets {
            listening.spawn(async move { receive(&mut socket).await.map(drop) });
        }
    }
    let grown = server.resident_kib()? - before;
    ensure!(listening.try_join_next().is_none(), "the server did not leave an idle connection alone");
    Ok(grown / (2 * pairs) as f64)
}
