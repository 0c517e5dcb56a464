//! What stands before the API's routes: bans on addresses, and turns at reading the database.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::middleware::Next;
use axum::response::Response;
use boardwire_protocol::Error;

use super::error::{ApiError, ApiResult};
use crate::net::limits::{Address, Limits};
use crate::support::errors::busy;
use crate::support::fair_semaphore::{FairPermit, FairSemaphore};
use crate::support::time::timeout;

/// One fewer than SQLite's readers, so that one is left for `hello`.
const READS_AT_ONCE: usize = 3;
const READS_PER_ADDRESS: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(15);
const RETRY_MS: u32 = 1_000;

pub(super) struct Admission {
    limits: Arc<Limits>,
    reads: FairSemaphore<Address>,
}

impl Admission {
    pub(super) fn new(limits: Arc<Limits>) -> Admission {
        Admission { limits, reads: FairSemaphore::new(READS_AT_ONCE, READS_PER_ADDRESS) }
    }

    /// No turn is needed when rate limits are off.
    pub(super) async fn turn_to_read(&self, client: Address) -> Result<Option<FairPermit>, Error> {
        if !self.limits.rates_are_on() {
            return Ok(None);
        }
        let turn = timeout(LONGEST_WAIT, self.reads.take(client, 1)).await;
        turn.map(Some).map_err(|_| busy("reads", "too many requests are waiting", RETRY_MS))
    }
}

/// A turn ends when the answer is made and before it is sent, so a slow reader keeps none.
pub(super) async fn admit(
    State(admission): State<Arc<Admission>>,
    Extension(client): Extension<Address>,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    let (path, sanctions) = (request.uri().path(), &admission.limits.sanctions);
    if path.starts_with("/api/") {
        sanctions.check_address(client)?;
    } else if matches!(path, "/start" | "/move")
        && let Err(ban) = sanctions.check_address(client)
    {
        return Ok(ApiError::from(ban).into_plain_text());
    }
    let is_a_read = matches!(*request.method(), Method::GET | Method::HEAD) && takes_turns(path, request.uri().query());
    let _turn = if is_a_read { admission.turn_to_read(client).await? } else { None };
    Ok(next.run(request).await)
}

/// Whether a `GET` reads the database and waits for nothing else.
fn takes_turns(path: &str, query: Option<&str>) -> bool {
    let mut steps = path.strip_prefix("/api/").unwrap_or_default().split('/');
    match [steps.next(), steps.next(), steps.next()] {
        [Some("records"), _, Some("review")] | [Some("bots"), Some("languages"), None] => false,
        // Its one parameter makes it a long poll.
        [Some("tournaments"), Some(_), None] => query.is_none(),
        [Some("accounts" | "bots" | "players" | "rankings" | "records" | "tournaments"), ..] => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn what_waits_for_something_else_takes_no_turn() {
        let takes = |target: &str| takes_turns(target.split('?').next().unwrap(), target.split('?').nth(1));
        let reads = ["/api/records/a?after=1", "/api/players/review", "/api/tournaments/a", "/api/tournaments/a/csv?b"];
        assert_eq!(reads.map(takes), [true; 4]);
        assert_eq!(
            ["/api/records/a/review", "/api/tournaments/a?after=1", "/api/rooms", "/records"].map(takes),
            [false; 4]
        );
    }

    #[tokio::test(start_paused = true)]
    async fn one_address_cannot_have_every_turn() {
        let admission = Admission::new(Limits::by_default());
        let turn = |host| admission.turn_to_read(IpAddr::from([192, 0, 2, host]).into());
        let turns = [turn(1).await, turn(1).await, turn(1).await, turn(2).await, turn(3).await];
        assert_eq!(turns.each_ref().map(Result::is_ok), [true, true, false, true, false]);
    }
}
