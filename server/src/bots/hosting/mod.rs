//! Running users' bots in the sandbox, within bounds on how many think at once and how many are alive.

mod capacity;
mod log;

use std::num::NonZero;

use boardwire_games::Move;
use boardwire_protocol::{BotLine, Error, ErrorCode, api};
use boardwire_sandbox::{Answer, Bot, Fault, FaultKind, Language, Sandbox};
use uuid::Uuid;

use crate::domain::hosted_bot::Program;
use crate::store::{Store, StoredBot};
use crate::support::errors::{not_allowed, unavailable};
pub(crate) use capacity::{Capacity, Job, ProcessPermits, Purpose};
pub(crate) use log::{GameLog, cause_of, turn_log};

const TURNED_OFF: &str = "this server does not host bots";

pub(crate) struct BotHost {
    /// `None` if hosting is off.
    sandbox: Option<Sandbox>,
    pub capacity: Capacity,
}

impl BotHost {
    /// `processes` is at least 4.
    pub(crate) fn new(enabled: bool, processes: usize) -> BotHost {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        BotHost { sandbox: enabled.then(Sandbox::new), capacity: Capacity::new(processes, cores) }
    }

    pub(crate) fn workers(&self) -> usize {
        self.capacity.workers()
    }

    pub(crate) fn sandbox(&self) -> Result<&Sandbox, Error> {
        self.sandbox.as_ref().ok_or_else(|| not_allowed(TURNED_OFF))
    }

    /// One of the owner's bots, if this server can run it.
    pub(crate) async fn runnable_bot(&self, store: &Store, owner: Uuid, id: Uuid) -> Result<StoredBot, Error> {
        let bot = store.own_bot(owner, id).await?;
        self.require(bot.language).await?;
        Ok(bot)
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

    /// Refuses code that does not load.
    pub(crate) async fn check(&self, owner: Uuid, program: &Program) -> Result<(), Error> {
        let (sandbox, job) = (self.require(program.language).await?, Job::brief(owner, Purpose::Saving));
        let _held = (self.capacity.process_permits(job, 1).await, self.capacity.worker(job).await);
        sandbox.check(program.language, &program.code).await.map_err(refusal)
    }

    pub(crate) async fn ask(&self, job: Job, bot: &mut Bot, line: &BotLine) -> Answer {
        let _worker = self.capacity.worker(job).await;
        bot.ask(line).await
    }

    pub(crate) async fn replay(&self, job: Job, bot: &mut Bot, line: &BotLine, played: Move) -> Answer {
        let _worker = self.capacity.worker(job).await;
        bot.replay(line, played).await
    }
}

impl Program {
    /// Runs off the async runtime, since a large module takes milliseconds.
    pub(crate) async fn decode(language: api::Language, code: String) -> Result<Program, Error> {
        tokio::task::spawn_blocking(move || Program::new(language, code)).await.map_err(|_| unavailable())?
    }
}

pub(crate) fn refusal(fault: Fault) -> Error {
    let code = if fault.kind == FaultKind::Unavailable { ErrorCode::Unavailable } else { ErrorCode::BadCode };
    let mut error = Error::new(code, fault.with_log());
    error.line = fault.line;
    error
}
