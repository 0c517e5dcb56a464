//! JSON bodies that carry a bot's code, with a bound on the memory that they hold between them.

use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, FromRequestParts, Request};
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use uuid::Uuid;

use super::App;
use super::body::{self, parse_object};
use super::error::{ApiError, ApiResult};
use super::extract::{Bearer, require_account};
use crate::accounts::Caller;
use crate::net::limits::{Address, Limits};
use crate::support::errors::busy;
use crate::support::fair_semaphore::{FairPermit, FairSemaphore};
use crate::support::time::timeout;

/// The largest module in base 64, with line breaks.
const MAX_BYTES: u32 = 12 << 20;
/// Every body counts as at least this, which also bounds their number.
const MIN_BYTES: u32 = 128 << 10;
const BYTES_AT_ONCE: usize = 64 << 20;
const BYTES_PER_ADDRESS: usize = 24 << 20;
const BYTES_PER_ACCOUNT: usize = 16 << 20;
/// Code has this many times as long to arrive as any other body.
const TIMEOUT_FACTOR: u32 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const RETRY_MS: u32 = 5_000;

pub(super) struct CodeBudget {
    /// Has no total, only a share for each account, so that one account cannot use up its address's share.
    accounts: FairSemaphore,
    addresses: FairSemaphore<Address>,
}

impl CodeBudget {
    pub(super) fn new(limits: &Limits) -> CodeBudget {
        CodeBudget {
            accounts: FairSemaphore::new(Semaphore::MAX_PERMITS, BYTES_PER_ACCOUNT),
            addresses: FairSemaphore::new(BYTES_AT_ONCE, limits.per_address(BYTES_PER_ADDRESS)),
        }
    }

    async fn take(&self, account: Uuid, address: Address, bytes: u32) -> [FairPermit; 2] {
        [self.accounts.take(account, bytes).await, self.addresses.take(address, bytes).await]
    }
}

/// The sender, the parsed body, and memory permits to hold for as long as the code is in memory.
pub(super) struct CodeBody<T>(pub Caller, pub T, pub [FairPermit; 2]);

impl<T: DeserializeOwned + Send + 'static> FromRequest<App> for CodeBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<CodeBody<T>> {
        let (mut parts, body) = request.into_parts();
        let caller = require_account(Bearer::from_request_parts(&mut parts, app).await?.0)?;
        let share = body.size_hint().upper().unwrap_or(u64::MAX).clamp(MIN_BYTES.into(), MAX_BYTES.into()) as u32;
        let permits = timeout(LONGEST_WAIT, app.code_budget.take(caller.player.id, caller.address, share)).await;
        let mut permits = permits.map_err(|_| busy("uploads", "too much code is being sent", RETRY_MS))?;

        let (settings, request) = (&app.limits.settings, Request::from_parts(parts, body));
        let too_large = || "the body is too large: source may be 256 KiB, and a module 8 MiB".into();
        let bytes =
            body::read(request, app, share as usize, TIMEOUT_FACTOR * settings.times.body_timeout, too_large).await?;
        // A body without a `Content-Length` was counted as the largest possible.
        permits.iter_mut().for_each(|permit| permit.shrink_to(bytes.len().max(MIN_BYTES as usize)));
        let (worker, max_depth) = (app.workers.take(caller.address).await, settings.max_json_depth);
        worker.run(move || Ok(CodeBody(caller, parse_object(&bytes, max_depth)?, permits))).await?
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn neither_an_account_nor_an_address_can_hold_everything() {
        let budget = CodeBudget::new(&Limits::by_default());
        let take = |(account, host)| budget.take(Uuid::from_u128(account), Address::example(host), MAX_BYTES);
        let held = [(1, 1), (1, 1), (2, 1), (3, 1), (3, 2)].map(|holder| take(holder).now_or_never());
        assert_eq!(held.each_ref().map(Option::is_some), [true, false, true, false, true]);
    }
}
