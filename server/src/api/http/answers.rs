//! Middleware that compresses large API responses, and bounds the memory of those that clients have yet to read.

use std::time::Duration;

use axum::Extension;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use boardwire_protocol::Error;

use super::App;
use super::error::ApiResult;
use crate::net::limits::{Address, Limits};
use crate::support::errors::{busy, unavailable};
use crate::support::fair_semaphore::{FairPermit, FairSemaphore};
use crate::support::gzip;
use crate::support::time::{sleep, timeout};

const COMPRESSED_FROM: usize = 4 << 10;
/// Smaller responses are not counted: a connection holds one at a time, so the limit on connections bounds them.
const COUNTED_FROM: usize = 32 << 10;
const BYTES_AT_ONCE: usize = 128 << 20;
const BYTES_PER_ADDRESS: usize = 32 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_MS: u32 = 5_000;

pub(super) struct AnswerBudget(FairSemaphore<Address>);

impl AnswerBudget {
    pub(super) fn new(limits: &Limits) -> AnswerBudget {
        AnswerBudget(FairSemaphore::new(BYTES_AT_ONCE, limits.per_address(BYTES_PER_ADDRESS)))
    }

    fn try_take(&self, client: Address, bytes: usize) -> Option<FairPermit> {
        self.0.try_take(client, if bytes < COUNTED_FROM { 0 } else { bytes.min(BYTES_PER_ADDRESS) as u32 })
    }

    /// Polls instead of queueing, so that a large response does not hold up smaller ones that fit.
    async fn take(&self, client: Address, bytes: usize) -> Result<FairPermit, Error> {
        let taking = async {
            loop {
                match self.try_take(client, bytes) {
                    Some(permit) => return permit,
                    None => sleep(POLL_INTERVAL).await,
                }
            }
        };
        timeout(LONGEST_WAIT, taking).await.map_err(|_| busy("answers", "too many answers are unread", RETRY_MS))
    }
}

/// An answer's bytes, which count against the budget until the connection has sent or dropped the last of them.
struct Unsent {
    bytes: Bytes,
    _permit: FairPermit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// An answer that already has a `Content-Encoding` is counted, and otherwise left as it is.
pub(super) async fn deliver(
    State(app): State<App>,
    Extension(client): Extension<Address>,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    // The site's files are part of the program, so sending them takes no memory.
    if !request.uri().path().starts_with("/api/") {
        return Ok(next.run(request).await);
    }
    let accepts_gzip = gzip::is_accepted(request.headers());
    let (response, mut permit) = answer_within_budget(&app.answer_budget, client, request, next).await?;
    if size(&response) < COMPRESSED_FROM {
        return Ok(response);
    }
    let (mut head, body) = response.into_parts();
    let mut bytes = axum::body::to_bytes(body, usize::MAX).await.map_err(|_| unavailable())?;
    head.headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    if accepts_gzip && !head.headers.contains_key(header::CONTENT_ENCODING) {
        bytes = app.workers.take(client).await.run(move || gzip::compress(&bytes)).await?;
        permit.shrink_to(bytes.len());
        head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        head.headers.remove(header::CONTENT_LENGTH);
    }
    Ok(Response::from_parts(head, Bytes::from_owner(Unsent { bytes, _permit: permit }).into()))
}

/// If a read's response does not fit, it is dropped and made again once there is room. A write cannot be repeated, so
/// its response is kept while it waits.
async fn answer_within_budget(
    budget: &AnswerBudget,
    client: Address,
    request: Request,
    next: Next,
) -> Result<(Response, FairPermit), Error> {
    let (head, body) = request.into_parts();
    let repeatable = matches!(head.method, Method::GET | Method::HEAD).then(|| head.clone());
    let response = next.clone().run(Request::from_parts(head, body)).await;
    let bytes = size(&response);
    match (budget.try_take(client, bytes), repeatable) {
        (Some(permit), _) => Ok((response, permit)),
        (None, None) => Ok((response, budget.take(client, bytes).await?)),
        (None, Some(head)) => {
            drop(response);
            let permit = budget.take(client, bytes).await?;
            Ok((next.run(Request::from_parts(head, Body::empty())).await, permit))
        }
    }
}

/// It is 0 for an export, which is streamed and has limits of its own.
fn size(response: &Response) -> usize {
    response.body().size_hint().lower() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_address_with_unread_answers_holds_up_only_its_own_that_do_not_fit() {
        let budget = AnswerBudget::new(&Limits::by_default());
        let take = |host, bytes| budget.take(Address::example(host), bytes);
        let _unread = take(1, 30 << 20).await.unwrap();
        let (large, smaller, small, other) =
            tokio::join!(take(1, 11 << 20), take(1, 2 << 20), take(1, 1_000), take(2, 11 << 20));
        assert_eq!([large, smaller, small, other].map(|taken| taken.is_ok()), [false, true, true, true]);
    }
}
