//! JSON bodies that carry a bot's code, with a bound on the memory that they hold between them.

use std::sync::Arc;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, FromRequestParts, Request};
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use uuid::Uuid;

use super::App;
use super::body::{self, parse_object};
use super::error::{ApiError, ApiResult};
use super::extract::{Bearer, with_account};
use crate::accounts::Caller;
use crate::net::limits::{Address, Limits};
use crate::support::errors::busy;
use crate::support::fair_semaphore::{FairPermit, FairSemaphore};
use crate::support::time::timeout;

/// The largest module in base 64, with line breaks.
const MAX_BYTES: u32 = 12 << 20;
/// What the smallest body counts as, which also bounds their number.
const MIN_BYTES: u32 = 128 << 10;
const BYTES_AT_ONCE: usize = 64 << 20;
const BYTES_PER_ADDRESS: usize = 24 << 20;
const BYTES_PER_ACCOUNT: usize = 16 << 20;
/// Code has this many times as long to arrive as any other body.
const PATIENCE: u32 = 3;
const WAIT_FOR_A_PLACE: Duration = Duration::from_secs(20);
const RETRY_MS: u32 = 5_000;

#[derive(Clone)]
pub(super) struct CodeBudget {
    /// Only its shares bind, so that one account cannot take all of its address's.
    accounts: Arc<FairSemaphore>,
    addresses: Arc<FairSemaphore<Address>>,
}

impl CodeBudget {
    pub(super) fn new(limits: &Limits) -> CodeBudget {
        CodeBudget {
            accounts: Arc::new(FairSemaphore::new(Semaphore::MAX_PERMITS, BYTES_PER_ACCOUNT)),
            addresses: Arc::new(FairSemaphore::new(BYTES_AT_ONCE, limits.per_address(BYTES_PER_ADDRESS))),
        }
    }

    async fn take(&self, account: Uuid, address: Address, bytes: u32) -> [FairPermit; 2] {
        [self.accounts.take(account, bytes).await, self.addresses.take(address, bytes).await]
    }
}

/// The account that sent it, the body, and leases to keep for as long as the code.
pub(super) struct CodeBody<T>(pub Caller, pub T, pub [FairPermit; 2]);

impl<T: DeserializeOwned + Send + 'static> FromRequest<App> for CodeBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<CodeBody<T>> {
        let (mut parts, body) = request.into_parts();
        let caller = with_account(Bearer::from_request_parts(&mut parts, app).await?.0)?;
        let share = body.size_hint().upper().unwrap_or(u64::MAX).clamp(MIN_BYTES.into(), MAX_BYTES.into()) as u32;
        let slot = timeout(WAIT_FOR_A_PLACE, app.code_budget.take(caller.player.id, caller.address, share)).await;
        let mut slot = slot.map_err(|_| busy("uploads", "too much code is being sent", RETRY_MS))?;

        let (settings, request) = (&app.limits.settings, Request::from_parts(parts, body));
        let too_large = || "the body is too large: source may be 256 KiB, and a module 8 MiB".into();
        let bytes = body::read(request, app, share as usize, PATIENCE * settings.times.body_timeout, too_large).await?;
        // A body that came without its length was taken for the largest.
        slot.iter_mut().for_each(|lease| lease.shrink_to(bytes.len().max(MIN_BYTES as usize)));
        let (worker, max_depth) = (app.workers.take(caller.address).await, settings.max_json_depth);
        worker.run(move || Ok(CodeBody(caller, parse_object(&bytes, max_depth)?, slot))).await?
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use futures::FutureExt;

    use super::*;

    #[test]
    fn neither_an_account_nor_an_address_can_hold_everything() {
        let budget = CodeBudget::new(&Limits::by_default());
        let take = |(account, host)| {
            budget.take(Uuid::from_u128(account), IpAddr::from([192, 0, 2, host]).into(), MAX_BYTES).now_or_never()
        };
        let held = [(1, 1), (1, 1), (2, 1), (3, 1), (3, 2)].map(take);
        assert_eq!(held.each_ref().map(Option::is_some), [true, false, true, false, true]);
    }
}
