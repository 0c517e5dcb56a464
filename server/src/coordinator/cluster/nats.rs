//! The connection to NATS, over which each node listens on a subject of its own.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, Request, RequestErrorKind, ServerAddr, Subscriber};
use futures::StreamExt;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::timeout;

use super::lifecycle::JoinError;
use crate::store::NodeId;

const CONNECT_LIMIT: Duration = Duration::from_secs(3);
const RECONNECT_EVERY: Duration = Duration::from_millis(250);
const ECHO_LIMIT: Duration = Duration::from_secs(1);
/// Packets that wait to be sorted by sender. More are dropped, which their links notice.
const UNREAD_PACKETS: usize = 4_096;
/// Twice a full packet. The longest frame, a `state` with the longest chat for a node's whole audience, is within it.
const LEAST_MAX_PAYLOAD: usize = 512 * 1024;

#[derive(Clone)]
pub(super) struct Nats {
    client: Client,
    disconnections: watch::Receiver<()>,
    /// NATS reports a refused message separately, as an event, so the latest such report is kept here.
    latest_complaint: Arc<Mutex<Option<String>>>,
}

/// A subscription that is never read. NATS drops it with the node's connection, which shows that its process has died.
pub(super) struct SignOfLife {
    _subscription: Subscriber,
}

impl Nats {
    /// `urls` is separated by commas. Errors leave the credentials out.
    pub(super) async fn connect(urls: &str) -> anyhow::Result<Nats> {
        let servers = read_servers(urls)?;
        let ((disconnected, disconnections), latest_complaint) = (watch::channel(()), Arc::<Mutex<_>>::default());
        let complaint = latest_complaint.clone();
        let options = with_credentials(&servers)?
            .name("boardwire")
            .connection_timeout(CONNECT_LIMIT)
            .ping_interval(CONNECT_LIMIT)
            .subscription_capacity(UNREAD_PACKETS)
            .reconnect_delay_callback(|attempts| RECONNECT_EVERY * u32::from(attempts > 1))
            .event_callback(move |event| {
                match event {
                    Event::Disconnected => disconnected.send_replace(()),
                    Event::ServerError(error) => *complaint.lock() = Some(error.to_string()),
                    _ => {}
                }
                async {}
            });
        let addresses = Vec::from_iter(servers.iter().map(|it| format!("{}:{}", it.host(), it.port()))).join(" or ");
        let client = options.connect(servers).await.map_err(|error| anyhow!("{error}"));
        let client = client.with_context(|| format!("cannot connect to NATS at {addresses}"))?;
        Ok(Nats { client, disconnections, latest_complaint })
    }

    /// Fails unless a message has just made the round trip. Each lease session asks, since it may have another server.
    pub(super) async fn listen(&self, node: NodeId) -> Result<(Subscriber, SignOfLife), JoinError> {
        *self.latest_complaint.lock() = None;
        let listening = async {
            let sign = SignOfLife { _subscription: self.client.subscribe(life_subject(node)).await.ok()? };
            let mut packets = self.client.subscribe(subject(node)).await.ok()?;
            self.publish(node, Vec::new()).await;
            packets.next().await.map(|_| (packets, sign))
        };
        let Ok(Some(subscriptions)) = timeout(ECHO_LIMIT, listening).await else {
            return Err(match self.latest_complaint.lock().take() {
                Some(cause) if cause.contains("Permissions Violation") => {
                    JoinError("NATS must let this user publish and subscribe to boardwire.node.*", Some(cause))
                }
                cause => JoinError("cannot reach NATS", cause),
            });
        };
        let max_payload = self.client.max_payload();
        if max_payload < LEAST_MAX_PAYLOAD {
            let cause = format!("it is {max_payload} bytes, and must be at least {LEAST_MAX_PAYLOAD}");
            return Err(JoinError("NATS's max_payload is too small", Some(cause)));
        }
        Ok(subscriptions)
    }

    /// A packet that does not go is no worse than one that NATS loses.
    pub(super) async fn publish(&self, to: NodeId, packet: Vec<u8>) {
        if let Err(error) = self.client.publish(subject(to), packet.into()).await {
            tracing::warn!(%error, "cannot send to another node");
        }
    }

    /// Whether the node is in a lease session, or `None` if NATS cannot be asked.
    pub(super) async fn is_listening(&self, node: NodeId) -> Option<bool> {
        self.has_subscriber(subject(node)).await
    }

    /// Whether NATS says that the node's [`SignOfLife`] is gone.
    pub(super) async fn has_lost(&self, node: NodeId) -> bool {
        self.has_subscriber(life_subject(node)).await == Some(false)
    }

    async fn has_subscriber(&self, wanted: String) -> Option<bool> {
        (self.client.connection_state() == State::Connected).then_some(())?;
        // A node does not answer this, but NATS does if no one is there.
        // The answer comes to a subject like a node's, so that it needs no further permission.
        let request = Request::new().inbox(subject(NodeId::random()));
        let answer = timeout(ECHO_LIMIT, self.client.send_request(wanted, request)).await;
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

fn life_subject(node: NodeId) -> String {
    format!("{}-alive", subject(node))
}

fn read_servers(urls: &str) -> anyhow::Result<Vec<ServerAddr>> {
    let server = |text: &str| {
        let server: ServerAddr = text.trim().parse().ok()?;
        let url = server.clone().into_inner();
        // Otherwise part of a password would be taken for the host, and be shown as such.
        let ends_with_its_host = matches!(url.path(), "" | "/") && url.query().is_none() && url.fragment().is_none();
        (ends_with_its_host && url.host_str().is_some_and(|host| !host.is_empty())).then_some(server)
    };
    urls.split(',').map(server).collect::<Option<_>>().context(
        "--nats: expected a URL such as nats://127.0.0.1:4222, with any , / ? # in a password as %2C %2F %3F %23",
    )
}

/// The client has one set for all servers, those that it learns of from the others included.
fn with_credentials(servers: &[ServerAddr]) -> anyhow::Result<ConnectOptions> {
    let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    let given = servers.iter().map(|server| (server.username().map(decoded), server.password().map(decoded)));
    let mut given: Vec<_> = given.filter(|credentials| *credentials != (None, None)).collect();
    given.dedup();
    ensure!(given.len() <= 1, "--nats: the URLs have different credentials, but all the servers must take the same");
    Ok(match given.pop().unwrap_or_default() {
        (user, Some(password)) => ConnectOptions::with_user_and_password(user.unwrap_or_default(), password),
        (Some(token), None) => ConnectOptions::with_token(token),
        (None, None) => ConnectOptions::new(),
    })
}
