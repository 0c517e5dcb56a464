//! Gets one bot a connection, each time on the next server.

use std::time::Duration;

use anyhow::{Result, anyhow};
use boardwire_client::{Connection, Error, Identity, ServerAddress};
use boardwire_protocol::message::Welcome;
use tokio::time::{Instant, timeout};

use super::limits;
use super::run::Run;
use super::servers::LONGEST_OUTAGE;

/// How long a server has to answer `hello` when there is another to try.
const TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub(super) enum ConnectAttempt {
    Connected(Connection, Box<Welcome>),
    TryAgainIn(Duration),
}

pub(super) struct Connector {
    /// A guest has none until it is first welcomed.
    token: Option<String>,
    server: usize,
    next_server: usize,
    has_arrived: bool,
    first_tried_at: Option<Instant>,
    failures: usize,
}

impl Connector {
    /// Bots with consecutive numbers start on different servers.
    pub(super) fn new(number: usize, token: Option<String>) -> Connector {
        Connector { token, server: 0, next_server: number, has_arrived: false, first_tried_at: None, failures: 0 }
    }

    /// The server that it tried last.
    pub(super) fn server<'a>(&self, run: &'a Run) -> &'a ServerAddress {
        &run.servers.all()[self.server]
    }

    /// Makes one attempt. An error ends the run.
    pub(super) async fn connect(&mut self, run: &Run) -> Result<ConnectAttempt> {
        let _permit = run.handshakes.acquire().await?;
        self.first_tried_at.get_or_insert_with(Instant::now);
        self.server = run.servers.first_from(self.next_server, Instant::now());
        self.next_server = self.server + 1;
        let (connection, welcome) = match self.open(run).await {
            Ok(opened) => opened,
            Err(error) => return self.failed(error, run).map(ConnectAttempt::TryAgainIn),
        };
        self.token = Some(welcome.token.clone());
        if !std::mem::replace(&mut self.has_arrived, true) {
            run.absent.send_modify(|absent| *absent -= 1);
            run.stats.borrow_mut().has_connected = true;
        }
        Ok(ConnectAttempt::Connected(connection, Box::new(welcome)))
    }

    async fn open(&self, run: &Run) -> Result<(Connection, Welcome), Error> {
        let identity = self.token.clone().map_or_else(|| Identity::bot(run.name.clone()), Identity::token);
        let time_limit = if run.servers.are_several() { TIMEOUT } else { Duration::MAX };
        let opened = timeout(time_limit, Connection::open(self.server(run), &identity)).await;
        opened.unwrap_or_else(|_| Err(Error::Network(format!("no answer in {} seconds", TIMEOUT.as_secs()))))
    }

    /// Returns how long to pause.
    fn failed(&mut self, error: Error, run: &Run) -> Result<Duration> {
        self.failures += 1;
        if !self.has_arrived && !self.may_yet_arrive(&error, run) {
            return Err(limits::explain(self.server(run), error, run.args.connections() - *run.absent.borrow()));
        } else if !error.is_passing() {
            return Err(anyhow!("a bot could not come back: {error}"));
        } else if let Some(explain_exhaustion) = limits::explain_exhaustion(&error) {
            return Err(explain_exhaustion);
        }
        let (mut stats, now) = (run.stats.borrow_mut(), Instant::now());
        stats.record_disruption(now);
        run.servers.failed(self.server, now);
        let mut asked_for_ms = 0;
        if let Error::Refused(refusal) = error {
            stats.refused(refusal.code);
            asked_for_ms = refusal.retry_after_ms.unwrap_or(0);
        } else {
            stats.error("reconnect_failed");
        }
        let has_tried_all = self.failures.is_multiple_of(run.servers.all().len());
        let pause = if has_tried_all { RETRY_PAUSE.mul_f64(rand::random()) } else { Duration::ZERO };
        Ok(pause + Duration::from_millis(asked_for_ms.into()))
    }

    /// An outage is waited out, but not a wrong address or a limit.
    fn may_yet_arrive(&self, error: &Error, run: &Run) -> bool {
        let could_pass = match error {
            Error::Tls(_) | Error::NotBoardwire(_) => false,
            Error::Unreachable(_) => run.stats.borrow().has_connected || self.has_others_to_wait_for(run),
            _ => error.is_passing() && !limits::is_rate_limit(error),
        };
        could_pass && self.first_tried_at.is_none_or(|at| at.elapsed() < LONGEST_OUTAGE)
    }

    fn has_others_to_wait_for(&self, run: &Run) -> bool {
        self.failures < run.servers.all().len() || run.stats.borrow().has_heard_of_an_outage()
    }
}
