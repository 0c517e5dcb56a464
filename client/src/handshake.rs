//! Connecting and saying `hello`, the first time and again.

use std::time::Duration;

use boardwire_protocol::message::Welcome;
use boardwire_protocol::{Message, Player, Request};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::address::ServerAddress;
use crate::error::Error;
use crate::identity::Identity;
use crate::socket::Socket;

const TIMEOUT: Duration = Duration::from_secs(10);
/// How long a socket may take to open before another is tried beside it.
const STAGGER: Duration = Duration::from_secs(3);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// How long a first `hello` is repeated for. A cluster takes about half of this to get over a failure.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub(crate) type HandshakeResult = Result<(Socket, Welcome), Error>;

pub(crate) async fn handshake(server: &ServerAddress, identity: &Identity) -> HandshakeResult {
    let attempt = async {
        let mut socket = open_staggered(server).await?;
        let mut hello = Some(Request::Hello(identity.hello()).encode(None));
        loop {
            match socket.exchange(|| hello.take()).await?.1 {
                Message::Welcome(welcome) => return Ok((socket, welcome)),
                Message::Error(refusal) => return Err(Error::Refused(refusal)),
                _ => {}
            }
        }
    };
    timeout(TIMEOUT, attempt).await.unwrap_or_else(|_| Err(Error::Network("no answer in 10 seconds".into())))
}

/// A proxy can accept a connection and drop its data, which looks the same as a slow network. So an attempt that hangs
/// holds up no later one, and one that is only slow may still win.
async fn open_staggered(server: &ServerAddress) -> Result<Socket, Error> {
    let mut attempts = FuturesUnordered::new();
    loop {
        attempts.push(Socket::open(server));
        if let Ok(Some(opened)) = timeout(STAGGER, attempts.next()).await {
            return opened;
        }
    }
}

/// Retries for a while if the server says that it is busy, but not if it has never answered.
pub(crate) async fn handshake_with_retry(server: &ServerAddress, identity: &Identity) -> HandshakeResult {
    let (deadline, mut backoff, mut is_there) = (Instant::now() + LONGEST_WAIT, Backoff(FIRST_PAUSE), false);
    loop {
        let error = match handshake(server, identity).await {
            Err(error) if error.is_passing() => error,
            greeted => return greeted,
        };
        is_there |= matches!(error, Error::Refused(_) | Error::Closed(_));
        let pause = backoff.next() + error.wait_asked_for();
        if !is_there || Instant::now() + pause > deadline {
            return Err(error);
        }
        sleep(pause).await;
    }
}

/// Keeps trying to come back as `player`, until it works or the server refuses for good.
pub(crate) async fn reconnect(server: ServerAddress, player: Player, mut identity: Identity) -> HandshakeResult {
    // A server may forget a guest, who then has nothing to lose by starting afresh under the same name.
    let name = player.name.parse().ok().filter(|_| player.guest);
    let mut afresh =
        name.map(if player.bot { Identity::bot } else { Identity::guest }).map(|new| identity.replaced_by(new));
    let mut backoff = Backoff(FIRST_PAUSE);
    let mut last_began = Instant::now();
    loop {
        // The time that an attempt hung for counts towards the pause.
        sleep_until(last_began + backoff.next()).await;
        last_began = Instant::now();
        match handshake(&server, &identity).await {
            Err(error) if error.is_bad_token() => identity = afresh.take().ok_or(error)?,
            Err(error) if error.is_passing() => sleep(error.wait_asked_for()).await,
            greeted => return greeted,
        }
    }
}

struct Backoff(Duration);

impl Backoff {
    fn next(&mut self) -> Duration {
        let pause = self.0;
        self.0 = LONGEST_PAUSE.min(pause * 2);
        // The jitter keeps a restarted server's clients from all arriving at once.
        pause.mul_f64(rand::random_range(0.5..1.0))
    }
}
