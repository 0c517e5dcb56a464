//! The API's large answers: they are compressed, and those that clients have yet to read share a budget of memory.

use std::sync::Arc;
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
/// A connection holds one answer at a time, so the number of connections bounds those that are smaller.
const COUNTED_FROM: usize = 32 << 10;
const BYTES_AT_ONCE: usize = 128 << 20;
const BYTES_PER_ADDRESS: usize = 32 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const LOOK_AGAIN: Duration = Duration::from_millis(100);
const RETRY_MS: u32 = 5_000;

#[derive(Clone)]
pub(super) struct AnswerBudget(Arc<FairSemaphore<Address>>);

impl AnswerBudget {
    pub(super) fn new(limits: &Limits) -> AnswerBudget {
        AnswerBudget(Arc::new(FairSemaphore::new(BYTES_AT_ONCE, limits.per_address(BYTES_PER_ADDRESS))))
    }

    fn try_take(&self, client: Address, bytes: usize) -> Option<FairPermit> {
        self.0.try_take(client, if bytes < COUNTED_FROM { 0 } else { bytes.min(BYTES_PER_ADDRESS) as u32 })
    }

    /// It does not queue, or a large answer would hold up smaller ones that fit.
    async fn take(&self, client: Address, bytes: usize) -> Result<FairPermit, Error> {
        let taking = async {
            loop {
                match self.try_take(client, bytes) {
                    Some(lease) => return lease,
                    None => sleep(LOOK_AGAIN).await,
                }
            }
        };
        timeout(LONGEST_WAIT, taking).await.map_err(|_| busy("answers", "too many answers are unread", RETRY_MS))
    }
}

/// An answer's bytes, which count against the budget until the connection has sent or dropped the last of them.
struct Unsent {
    bytes: Bytes,
    _lease: FairPermit,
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
    let (response, mut lease) = answer_within_budget(&app.answer_budget, client, request, next).await?;
    if size(&response) < COMPRESSED_FROM {
        return Ok(response);
    }
    let (mut head, body) = response.into_parts();
    let mut bytes = axum::body::to_bytes(body, usize::MAX).await.map_err(|_| unavailable())?;
    head.headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    if accepts_gzip && !head.headers.contains_key(header::CONTENT_ENCODING) {
        bytes = app.workers.take(client).await.run(move || gzip::compress(&bytes)).await?;
        lease.shrink_to(bytes.len());
        head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        head.headers.remove(header::CONTENT_LENGTH);
    }
    Ok(Response::from_parts(head, Bytes::from_owner(Unsent { bytes, _lease: lease }).into()))
}

/// A read whose answer does not fit drops it, waits, and is then made again. A write cannot be repeated, so it waits
/// with its answer.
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
        (Some(lease), _) => Ok((response, lease)),
        (None, None) => Ok((response, budget.take(client, bytes).await?)),
        (None, Some(head)) => {
            drop(response);
            let lease = budget.take(client, bytes).await?;
            Ok((next.run(Request::from_parts(head, Body::empty())).await, lease))
        }
    }
}

/// No route streams its answer, so this is exact.
fn size(response: &Response) -> usize {
    response.body().size_hint().lower() as usize
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_address_with_unread_answers_holds_up_only_its_own_that_do_not_fit() {
        let budget = AnswerBudget::new(&Limits::by_default());
        let take = |host, bytes| budget.take(IpAddr::from([192, 0, 2, host]).into(), bytes);
        let _unread = take(1, 30 << 20).await.unwrap();
        let (large, smaller, small, other) =
            tokio::join!(take(1, 11 << 20), take(1, 2 << 20), take(1, 1_000), take(2, 11 << 20));
        assert_eq!([large, smaller, small, other].map(|taken| taken.is_ok()), [false, true, true, true]);
    }
}
