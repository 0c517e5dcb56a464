//! HTTP requests before and after the games: a few at a time, on any server that answers.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use boardwire_client::{Error, ServerAddress};

use super::limits;
use super::servers::LONGEST_OUTAGE;
use crate::api::Api;

const AT_ONCE: usize = 4;
const TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_millis(250);

pub(super) struct Http {
    apis: Vec<(ServerAddress, Api)>,
    /// The one to try first. It moves on only when that fails.
    current: AtomicUsize,
    /// Whether the service is known to exist, so that finding no server is an outage and not a wrong address.
    was_reached: OnceLock<()>,
}

impl Http {
    pub(super) fn new(servers: &[ServerAddress]) -> Http {
        let apis = servers.iter().map(|server| (server.clone(), Api::new(server, None).with_timeout(TIMEOUT)));
        Http { apis: apis.collect(), current: AtomicUsize::new(0), was_reached: OnceLock::new() }
    }

    pub(super) fn note_reached(&self) {
        self.was_reached.get_or_init(|| ());
    }

    /// Repeats the request through an outage. The inner error is a refusal that retrying would not change.
    pub(super) fn ask<T>(
        &self,
        request: impl Fn(&Api) -> Result<T, Error>,
    ) -> Result<Result<T, boardwire_protocol::Error>> {
        let (began, mut failures) = (Instant::now(), 0);
        loop {
            let index = self.current.load(Ordering::Relaxed);
            let (server, api) = &self.apis[index];
            let answer = request(api);
            if matches!(answer, Ok(_) | Err(Error::Refused(_))) {
                self.note_reached();
            }
            let error = match answer {
                Ok(answer) => return Ok(Ok(answer)),
                Err(error) if limits::is_rate_limit(&error) => return Err(anyhow!(limits::RATE_LIMITED)),
                Err(error) => error,
            };
            failures += 1;
            let is_passing = error.is_passing() && !matches!(error, Error::Tls(_) | Error::NotBoardwire(_));
            let may_be_there = self.was_reached.get().is_some() || failures < self.apis.len();
            match error {
                Error::Refused(refusal) if !is_passing => return Ok(Err(refusal)),
                _ if is_passing && may_be_there && began.elapsed() < LONGEST_OUTAGE => thread::sleep(RETRY_PAUSE),
                _ => return Err(crate::errors::explain(server, error)),
            }
            self.current.store((index + 1) % self.apis.len(), Ordering::Relaxed);
        }
    }
}

/// Does the work for each item, and returns the outcomes in order.
pub(super) fn for_each<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(AT_ONCE).max(1));
        let threads: Vec<_> =
            shares.map(|share| scope.spawn(|| share.iter().map(&work).collect::<Result<Vec<R>>>())).collect();
        let mut outcomes = Vec::with_capacity(items.len());
        for thread in threads {
            outcomes.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(outcomes)
    })
}
