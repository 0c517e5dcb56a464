//! Middleware that refuses banned addresses, checks the service key, and limits concurrent reads of the database.

use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::middleware::Next;
use axum::response::Response;
use boardwire_protocol::Error;

use super::error::{ApiResult, plain_text};
use super::{App, service};
use crate::net::limits::{Address, Limits};
use crate::support::errors::busy;
use crate::support::fair_semaphore::{FairPermit, FairSemaphore};
use crate::support::time::timeout;

/// One fewer than SQLite's readers, so that one is left for `hello`.
const READS_AT_ONCE: usize = 3;
const READS_PER_ADDRESS: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(15);
const RETRY_MS: u32 = 1_000;

/// `None` when rate limits are off.
pub(super) struct ReadLimit(Option<FairSemaphore<Address>>);

impl ReadLimit {
    pub(super) fn new(limits: &Limits) -> ReadLimit {
        ReadLimit(limits.rates_are_on().then(|| FairSemaphore::new(READS_AT_ONCE, READS_PER_ADDRESS)))
    }

    pub(super) async fn take(&self, client: Address) -> Result<Option<FairPermit>, Error> {
        let Some(reads) = &self.0 else { return Ok(None) };
        let permit = timeout(LONGEST_WAIT, reads.take(client, 1)).await;
        permit.map(Some).map_err(|_| busy("reads", "too many requests are waiting", RETRY_MS))
    }
}

/// The read permit is released before the response is sent, so a slow client holds none.
pub(super) async fn admit(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    let (path, sanctions) = (request.uri().path(), &app.limits.sanctions);
    if path.starts_with("/api/") {
        sanctions.check_address(client)?;
    } else if matches!(path, "/start" | "/move")
        && let Err(ban) = sanctions.check_address(client)
    {
        return Ok(plain_text(ban));
    }
    if path.starts_with(service::PREFIX) {
        service::check_key(&app, request.headers(), client)?;
    }
    let is_a_read =
        matches!(*request.method(), Method::GET | Method::HEAD) && needs_permit(path, request.uri().query());
    let _permit = if is_a_read { app.reads.take(client).await? } else { None };
    Ok(next.run(request).await)
}

/// Whether a `GET` reads the database and waits for nothing else. One that waits would hold its permit too long.
fn needs_permit(path: &str, query: Option<&str>) -> bool {
    let mut segments = path.strip_prefix("/api/").unwrap_or_default().split('/');
    match [segments.next(), segments.next(), segments.next()] {
        [Some("records"), _, Some("review")] | [Some("bots"), Some("languages"), None] => false,
        // With a query it may be a long poll.
        [Some("tournaments"), Some(_), None] => query.is_none(),
        // A ladder's table comes from memory.
        [Some("ladders"), ..] => path.split('/').skip(4).any(|segment| segment == "games"),
        [Some("accounts" | "bots" | "players" | "rankings" | "records" | "tournaments"), ..] => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_waits_for_something_else_needs_no_permit() {
        let needs = |target: &str| needs_permit(target.split('?').next().unwrap(), target.split('?').nth(1));
        let reads = ["/api/records/a?after=1", "/api/players/review", "/api/tournaments/a", "/api/tournaments/a/csv?b"];
        assert_eq!(reads.map(needs), [true; 4]);
        let of_ladders = ["a/games/1", "a/bots/b/games?result=lost", "a/bots/b", "games"];
        assert_eq!(of_ladders.map(|it| needs(&format!("/api/ladders/{it}"))), [true, true, false, false]);
        assert_eq!(
            ["/api/records/a/review", "/api/tournaments/a?after=1", "/api/rooms", "/records"].map(needs),
            [false; 4]
        );
    }

    #[tokio::test(start_paused = true)]
    async fn one_address_cannot_have_every_permit() {
        let reads = ReadLimit::new(&Limits::by_default());
        let permit = |host| reads.take(Address::example(host));
        let permits = [permit(1).await, permit(1).await, permit(1).await, permit(2).await, permit(3).await];
        assert_eq!(permits.each_ref().map(Result::is_ok), [true, true, false, true, false]);
    }
}
