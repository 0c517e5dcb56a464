//! The connection to NATS, over which each node listens on a subject of its own.

use std::time::Duration;

use anyhow::{Context, anyhow};
use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, RequestErrorKind, ServerAddr, Subscriber};
use futures::StreamExt;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::store::NodeId;

const CONNECT_LIMIT: Duration = Duration::from_secs(3);
const RECONNECT_EVERY: Duration = Duration::from_millis(250);
const ECHO_LIMIT: Duration = Duration::from_secs(1);
/// Packets that wait to be sorted by sender. More are dropped, which their links notice.
const UNREAD_PACKETS: usize = 4_096;

#[derive(Clone)]
pub(super) struct Nats {
    client: Client,
    disconnections: watch::Receiver<()>,
}

impl Nats {
    /// `urls` is separated by commas. Errors leave the credentials out.
    pub(super) async fn connect(urls: &str) -> anyhow::Result<Nats> {
        let server = |url: &str| url.trim().parse().ok().filter(|server: &ServerAddr| !server.host().is_empty());
        let servers: Option<Vec<_>> = urls.split(',').map(server).collect();
        let servers = servers.context("--nats: expected a URL such as nats://127.0.0.1:4222")?;
        let (disconnected, disconnections) = watch::channel(());
        let options = with_credentials(&servers[0])
            .name("boardwire")
            .connection_timeout(CONNECT_LIMIT)
            .ping_interval(CONNECT_LIMIT)
            .subscription_capacity(UNREAD_PACKETS)
            .reconnect_delay_callback(|attempts| RECONNECT_EVERY * u32::from(attempts > 1))
            .event_callback(move |event| {
                if event == Event::Disconnected {
                    disconnected.send_replace(());
                }
                async {}
            });
        let first = format!("{}:{}", servers[0].host(), servers[0].port());
        let client = options.connect(servers).await.map_err(|error| anyhow!("{error}"));
        Ok(Nats { client: client.with_context(|| format!("cannot connect to NATS at {first}"))?, disconnections })
    }

    /// `None` unless a message has just made the round trip.
    pub(super) async fn listen(&self, node: NodeId) -> Option<Subscriber> {
        let listening = async {
            let mut packets = self.client.subscribe(subject(node)).await.ok()?;
            self.publish(node, Vec::new()).await;
            packets.next().await.map(|_| packets)
        };
        timeout(ECHO_LIMIT, listening).await.ok()?
    }

    /// A packet that does not go is no worse than one that NATS loses.
    pub(super) async fn publish(&self, to: NodeId, packet: Vec<u8>) {
        if let Err(error) = self.client.publish(subject(to), packet.into()).await {
            tracing::warn!(%error, "cannot send to another node");
        }
    }

    /// Whether the node is in a term, or `None` if NATS cannot be asked.
    pub(super) async fn is_listening(&self, node: NodeId) -> Option<bool> {
        (self.client.connection_state() == State::Connected).then_some(())?;
        // A node does not answer this, but NATS does if no one is there.
        let answer = timeout(ECHO_LIMIT, self.client.request(subject(node), Vec::new().into())).await;
        Some(!matches!(answer, Ok(Err(error)) if error.kind() == RequestErrorKind::NoResponders))
    }

    pub(super) async fn flush(&self) {
        timeout(ECHO_LIMIT, self.client.flush()).await.ok();
    }

    pub(super) async fn next_disconnection(&self) {
        let mut disconnections = self.disconnections.clone();
        disconnections.mark_unchanged();
        disconnections.changed().await.ok();
    }
}

fn subject(node: NodeId) -> String {
    format!("boardwire.node.{node}")
}

fn with_credentials(server: &ServerAddr) -> ConnectOptions {
    let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    match (server.username().map(decoded), server.password().map(decoded)) {
        (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user, password),
        (Some(token), None) => ConnectOptions::with_token(token),
        (None, _) => ConnectOptions::new(),
    }
}
