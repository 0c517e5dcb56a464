//! Keeps one player or spectator connected, through real faults and the deliberate ones of `--churn`.

use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use anyhow::anyhow;
use boardwire_client::{Connection, Error};
use boardwire_protocol::message::Welcome;
use boardwire_protocol::{ErrorCode, Message, Request};
use tokio::time::{Instant, sleep, sleep_until};

use super::connector::{ConnectAttempt, Connector};
use super::run::Run;
use super::watchdog::Watchdog;

const RETRY_PAUSE_MS: u32 = 500;
/// Around this long, the server sometimes sees the old connection close first and sometimes the new one open.
const LONGEST_CHURN_PAUSE: Duration = Duration::from_millis(10);

/// What a bot does with its connection. It has no I/O of its own.
pub(super) trait Role {
    /// The connection is about to be replaced.
    fn disconnected(&mut self);
    fn connected(&mut self, welcome: &Welcome);
    fn handle_message(&mut self, message: &Message, now: Instant);
    /// The server could not take a request, so whatever is outstanding has to be sent again.
    fn ask_again(&mut self);
    fn next_request(&mut self, now: Instant) -> Option<Request>;
    /// When there will be a request even if nothing is heard.
    fn wake_at(&self, now: Instant) -> Option<Instant>;
    /// Whether a server that works would be about to say something.
    fn expects_news(&self) -> bool;
    fn is_in_game(&self) -> bool;
    /// Whether it may leave once the run is stopping.
    fn is_idle(&self) -> bool;
}

pub(super) struct Bot<R> {
    run: Rc<Run>,
    connector: Connector,
    role: R,
    connection: Option<Connection>,
    /// The server asked for no requests before this.
    held_until: Option<Instant>,
    /// The last connection was lost, and not dropped on purpose.
    is_recovering: bool,
}

/// Why a bot stopped using a connection that was still open.
enum DisconnectReason {
    Done,
    Churn,
    Silence,
}

impl<R: Role> Bot<R> {
    pub(super) fn new(run: Rc<Run>, connector: Connector, role: R) -> Self {
        Bot { run, connector, role, connection: None, held_until: None, is_recovering: false }
    }

    pub(super) async fn live(mut self, arrival: Instant) {
        let run = self.run.clone();
        tokio::select! {
            biased;
            () = async { sleep_until(arrival).await; self.work().await } => {}
            // Restarting the work makes the role see that the run is stopping, whatever it was waiting for.
            () = run.stopping() => self.work().await,
        }
        if let Some(connection) = self.connection {
            connection.close().await;
        }
    }

    /// Returns when the bot has nothing more to do. Cancelling it loses nothing.
    async fn work(&mut self) {
        while !self.is_done() {
            let pause = if self.connection.is_some() { self.use_connection().await } else { self.connect().await };
            match pause {
                Ok(pause) if pause.is_zero() => {}
                Ok(pause) => sleep(pause).await,
                Err(fault) => return self.run.fail(fault),
            }
        }
    }

    fn is_done(&self) -> bool {
        self.role.is_idle() && self.run.is_stopping()
    }

    /// Returns how long to pause before going on.
    async fn connect(&mut self) -> anyhow::Result<Duration> {
        let (connection, welcome) = match self.connector.connect(&self.run).await? {
            ConnectAttempt::Connected(connection, welcome) => (connection, welcome),
            ConnectAttempt::TryAgainIn(pause) => return Ok(pause),
        };
        if std::mem::take(&mut self.is_recovering) {
            self.run.stats.borrow_mut().record_disruption(Instant::now());
        }
        self.role.connected(&welcome);
        self.connection = Some(connection);
        Ok(Duration::ZERO)
    }

    /// Uses the connection for as long as it lasts or is needed, and returns how long to pause after that.
    async fn use_connection(&mut self) -> anyhow::Result<Duration> {
        let longest_pause = match self.exchange().await {
            Ok(DisconnectReason::Done) => return Ok(Duration::ZERO),
            Ok(DisconnectReason::Churn) => {
                self.run.stats.borrow_mut().drops += 1;
                LONGEST_CHURN_PAUSE
            }
            Ok(DisconnectReason::Silence) => self.lost("silent"),
            Err(error @ Error::NotBoardwire(_)) => {
                return Err(anyhow!("cannot use {}: {error}", self.connector.server(&self.run)));
            }
            Err(Error::Closed(code)) => self.lost(&format!("closed_{code}")),
            Err(_) => self.lost("disconnected"),
        };
        self.connection = None;
        self.role.disconnected();
        Ok(longest_pause.mul_f64(rand::random()))
    }

    fn lost(&mut self, code: &str) -> Duration {
        let mut stats = self.run.stats.borrow_mut();
        stats.error(code);
        stats.record_disruption(Instant::now());
        self.is_recovering = true;
        Duration::from_millis(RETRY_PAUSE_MS.into())
    }

    async fn exchange(&mut self) -> Result<DisconnectReason, Error> {
        let mut now = Instant::now();
        let next_drop = self.run.args.churn.filter(|_| !self.run.is_stopping()).map(|rate| now + time_to_drop(rate));
        // Leaving the only server would not help, and would add to the load that is slowing it.
        let mut watchdog = self.run.servers.are_several().then(|| Watchdog::new(now));
        let mut alarm = pin!(sleep_until(now));
        while !self.is_done() {
            // A `queue` on a dropped connection could be overtaken by its repeat, and lead to two games.
            let drop_at = next_drop.filter(|_| self.role.is_in_game());
            let Some(connection) = self.connection.as_mut().filter(|_| drop_at.is_none_or(|at| now < at)) else {
                return Ok(DisconnectReason::Churn);
            };
            if self.held_until.take_if(|until| *until <= now).is_some() {
                self.role.ask_again();
            }
            while self.held_until.is_none()
                && let Some(request) = self.role.next_request(now)
            {
                connection.send(&request)?;
            }
            let wake_at = self.held_until.or_else(|| self.role.wake_at(now)).into_iter().chain(drop_at);
            let wake_at = wake_at.chain(watchdog.as_ref().map(Watchdog::next_check)).min();
            if let Some(at) = wake_at.filter(|&at| at != alarm.deadline()) {
                alarm.as_mut().reset(at);
            }
            let message = tokio::select! {
                biased;
                message = connection.next() => Some(message?),
                () = &mut alarm, if wake_at.is_some() => None,
            };
            now = Instant::now();
            if let Some(message) = message {
                if let Some(watchdog) = &mut watchdog {
                    watchdog.reset(now);
                }
                self.handle_message(&message, now);
            } else if let Some(watchdog) = &mut watchdog
                && watchdog.has_timed_out(self.held_until.is_none() && self.role.expects_news(), now)
            {
                return Ok(DisconnectReason::Silence);
            }
        }
        Ok(DisconnectReason::Done)
    }

    fn handle_message(&mut self, message: &Message, now: Instant) {
        match message {
            Message::Error(error) if matches!(error.code, ErrorCode::Unavailable | ErrorCode::RateLimited) => {
                let mut stats = self.run.stats.borrow_mut();
                stats.refused(error.code);
                stats.record_disruption(now);
                let pause = Duration::from_millis(error.retry_after_ms.unwrap_or(RETRY_PAUSE_MS).into());
                self.held_until = Some(now + pause);
            }
            _ => self.role.handle_message(message, now),
        }
    }
}

/// Exponentially distributed, so that a drop is as likely at any moment as at any other.
fn time_to_drop(drops_a_minute: f64) -> Duration {
    Duration::from_secs_f64(rand::random_range(f64::EPSILON..1.0).ln() * -60.0 / drops_a_minute)
}
