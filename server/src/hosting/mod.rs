//! Running users' bots in the sandbox, within bounds on how many think at once and how many are alive.

mod log;
mod program;

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::Arc;

use boardwire_games::{Clock, GameKind};
use boardwire_protocol::{BotLine, Error, ErrorCode};
use boardwire_sandbox::{Answer, Bot, Fault, FaultKind, Language, Sandbox};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub(crate) use log::{GameLog, cause_of};
pub(crate) use program::{Program, wire_language};

use crate::refusal::{bad_message, not_allowed};

pub(crate) const BOTS_PER_ACCOUNT: u32 = 10;
/// For a move outside tournaments.
pub(crate) const CPU_MS: u32 = 1_000;
pub(crate) const CPU_MS_RANGE: RangeInclusive<u32> = 10..=CPU_MS;
const TURNED_OFF: &str = "this server does not host bots";

pub(crate) struct Host {
    /// `None` if hosting is off.
    sandbox: Option<Sandbox>,
    workers: Semaphore,
    worker_count: usize,
    processes: Arc<Semaphore>,
    /// Games against people can idle for hours, so they get only some of the processes.
    idle_processes: Arc<Semaphore>,
}

/// The right to keep some child processes alive.
pub(crate) struct Berths {
    _held: [Option<OwnedSemaphorePermit>; 2],
}

impl Host {
    /// `processes` is at least 4.
    pub(crate) fn new(enabled: bool, processes: usize) -> Host {
        let worker_count = std::thread::available_parallelism().map_or(1, NonZero::get).min(processes / 2);
        Host {
            sandbox: enabled.then(Sandbox::new),
            workers: Semaphore::new(worker_count),
            worker_count,
            processes: Arc::new(Semaphore::new(processes)),
            idle_processes: Arc::new(Semaphore::new(processes - (processes / 4).max(2))),
        }
    }

    pub(crate) fn workers(&self) -> usize {
        self.worker_count
    }

    pub(crate) fn sandbox(&self) -> Result<&Sandbox, Error> {
        self.sandbox.as_ref().ok_or_else(|| not_allowed(TURNED_OFF))
    }

    pub(crate) async fn why_unavailable(&self, language: Language) -> Option<String> {
        match &self.sandbox {
            Some(sandbox) => sandbox.why_unavailable(language).await,
            None => Some(TURNED_OFF.into()),
        }
    }

    pub(crate) async fn require(&self, language: Language) -> Result<&Sandbox, Error> {
        self.why_unavailable(language).await.map_or_else(|| self.sandbox(), |why| Err(not_allowed(why)))
    }

    /// A game takes all of its berths at once, and before any worker, so no two games can wait for each other.
    pub(crate) async fn berths(&self, count: u32, may_idle: bool) -> Berths {
        let idle = if may_idle { self.idle_processes.clone().acquire_many_owned(count).await.ok() } else { None };
        Berths { _held: [idle, self.processes.clone().acquire_many_owned(count).await.ok()] }
    }

    /// Refuses code that does not load.
    pub(crate) async fn check(&self, program: &Program) -> Result<(), Error> {
        let sandbox = self.require(program.language).await?;
        let _held = (self.berths(1, false).await, self.workers.acquire().await);
        sandbox.check(program.language, &program.code).await.map_err(refusal)
    }

    pub(crate) async fn ask(&self, bot: &mut Bot, line: &BotLine) -> Answer {
        let _worker = self.workers.acquire().await;
        bot.ask(line).await
    }
}

pub(crate) fn refusal(fault: Fault) -> Error {
    let code = if fault.kind == FaultKind::Unavailable { ErrorCode::Unavailable } else { ErrorCode::BadCode };
    let mut error = Error::new(code, fault.to_string());
    error.line = fault.line;
    error
}

/// Whether a bot written for `own` can play this game on this clock.
pub(crate) fn check_suits(own: GameKind, game: GameKind, clock: Clock) -> Result<(), Error> {
    if own != game {
        return Err(bad_message(format!("that bot plays {own}, not {game}")));
    }
    if clock.is_real_time() {
        return Err(bad_message("clock: a hosted bot may have to wait for a worker, so it cannot play with tick_ms"));
    }
    Ok(())
}
