//! Keeps one player or spectator connected, through real faults and the deliberate ones of `--churn`.

use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use anyhow::anyhow;
use boardwire_client::{Connection, Error, Identity, ServerAddress};
use boardwire_protocol::message::Welcome;
use boardwire_protocol::{ErrorCode, Message, Request};
use tokio::time::{Instant, sleep, sleep_until};

use super::limits;
use super::run::Run;

const RETRY_PAUSE_MS: u32 = 500;
/// Around this long, the server sometimes sees the old connection close first and sometimes the new one open.
const LONGEST_CHURN_PAUSE: Duration = Duration::from_millis(10);

/// What a bot does with its connection. It has no I/O of its own.
pub(super) trait Role {
    /// The connection is about to be replaced.
    fn disconnected(&mut self);
    fn connected(&mut self, welcome: &Welcome);
    fn hear(&mut self, message: &Message, now: Instant);
    /// The server could not take a request, so whatever is outstanding has to be sent again.
    fn ask_again(&mut self);
    fn next_request(&mut self, now: Instant) -> Option<Request>;
    /// When there will be a request even if nothing is heard.
    fn wake_at(&self, now: Instant) -> Option<Instant>;
    fn is_in_game(&self) -> bool;
    /// Whether it may leave once the run is stopping.
    fn is_idle(&self) -> bool;
}

pub(super) struct Bot<R> {
    run: Rc<Run>,
    server: Rc<ServerAddress>,
    role: R,
    token: Option<String>,
    connection: Option<Connection>,
    /// The server asked for no requests before this.
    held_until: Option<Instant>,
}

impl<R: Role> Bot<R> {
    pub(super) fn new(run: Rc<Run>, server: Rc<ServerAddress>, role: R) -> Self {
        Bot { run, server, role, token: None, connection: None, held_until: None }
    }

    pub(super) async fn live(mut self, arrival: Instant) {
        let run = self.run.clone();
        tokio::select! {
            biased;
            () = async { sleep_until(arrival).await; self.work().await } => {}
            // Starting afresh makes the role notice, whatever it was waiting for.
            () = run.stopping() => self.work().await,
        }
        if let Some(connection) = self.connection {
            connection.close().await;
        }
    }

    /// Returns when the bot has nothing more to do. Cancelling it loses nothing.
    async fn work(&mut self) {
        while !self.is_done() {
            let pause = if self.connection.is_some() { self.converse().await } else { self.connect().await };
            match pause {
                Ok(pause) if pause.is_zero() => {}
                Ok(pause) => sleep(pause.mul_f64(rand::random())).await,
                Err(fault) => return self.run.fail(fault),
            }
        }
    }

    fn is_done(&self) -> bool {
        self.role.is_idle() && self.run.is_stopping()
    }

    /// Returns the longest time to pause before going on.
    async fn connect(&mut self) -> anyhow::Result<Duration> {
        let run = &self.run;
        let identity = self.token.clone().map_or_else(|| Identity::bot(run.name.clone()), Identity::token);
        let _permit = run.handshakes.acquire().await?;
        match Connection::open(&self.server, &identity).await {
            Ok((connection, welcome)) => {
                self.role.connected(&welcome);
                self.connection = Some(connection);
                if self.token.replace(welcome.token).is_none() {
                    run.absent.send_modify(|absent| *absent -= 1);
                    run.tally.borrow_mut().has_connected = true;
                }
                Ok(Duration::ZERO)
            }
            Err(error) if self.token.is_none() => {
                Err(limits::explain(&self.server, error, run.args.connections() - *run.absent.borrow()))
            }
            Err(error) if !error.is_passing() => Err(anyhow!("a bot could not come back: {error}")),
            Err(error) => {
                match &error {
                    Error::Refused(refusal) => run.tally.borrow_mut().refused(refusal.code),
                    _ => run.tally.borrow_mut().error("reconnect_failed"),
                }
                limits::shortage(&error).map_or(Ok(2 * Duration::from_millis(RETRY_PAUSE_MS.into())), Err)
            }
        }
    }

    /// Uses the connection for as long as it lasts or is needed, and returns the longest time to pause after that.
    async fn converse(&mut self) -> anyhow::Result<Duration> {
        let pause = match self.exchange().await {
            Ok(()) if self.is_done() => return Ok(Duration::ZERO),
            Ok(()) => {
                self.run.tally.borrow_mut().drops += 1;
                LONGEST_CHURN_PAUSE
            }
            Err(error @ Error::NotBoardwire(_)) => return Err(anyhow!("cannot use {}: {error}", self.server)),
            Err(error) => {
                let code = if let Error::Closed(code) = error { &format!("closed_{code}") } else { "disconnected" };
                self.run.tally.borrow_mut().error(code);
                Duration::from_millis(RETRY_PAUSE_MS.into())
            }
        };
        self.connection = None;
        self.role.disconnected();
        Ok(pause)
    }

    /// Returns `Ok` when the bot is done, or when it is time for churn to drop the connection.
    async fn exchange(&mut self) -> Result<(), Error> {
        let mut now = Instant::now();
        let next_drop = self.run.args.churn.filter(|_| !self.run.is_stopping()).map(|rate| now + time_to_drop(rate));
        let mut alarm = pin!(sleep_until(now));
        while !self.is_done() {
            // A `queue` on a dropped connection could be overtaken by its repeat, and lead to two games.
            let drop_at = next_drop.filter(|_| self.role.is_in_game());
            let Some(connection) = self.connection.as_mut().filter(|_| drop_at.is_none_or(|at| now < at)) else {
                break;
            };
            if self.held_until.take_if(|until| *until <= now).is_some() {
                self.role.ask_again();
            }
            while self.held_until.is_none()
                && let Some(request) = self.role.next_request(now)
            {
                connection.send(&request)?;
            }
            let wake_at = self.held_until.or_else(|| self.role.wake_at(now)).into_iter().chain(drop_at).min();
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
                self.hear(&message, now);
            }
        }
        Ok(())
    }

    fn hear(&mut self, message: &Message, now: Instant) {
        match message {
            Message::Error(error) if matches!(error.code, ErrorCode::Unavailable | ErrorCode::RateLimited) => {
                self.run.tally.borrow_mut().refused(error.code);
                let pause = Duration::from_millis(error.retry_after_ms.unwrap_or(RETRY_PAUSE_MS).into());
                self.held_until = Some(now + pause);
            }
            _ => self.role.hear(message, now),
        }
    }
}

/// Exponentially distributed, so that a drop is as likely at any moment as at any other.
fn time_to_drop(drops_a_minute: f64) -> Duration {
    Duration::from_secs_f64(rand::random_range(f64::EPSILON..1.0).ln() * -60.0 / drops_a_minute)
}
