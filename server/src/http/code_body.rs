//! JSON bodies that carry a bot's code, with a bound on the memory that they hold between them.

use std::sync::Arc;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use boardwire_protocol::Player;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::App;
use super::error::{ApiError, ApiResult};
use super::extract::{Owner, in_time, parse_object};
use crate::pool::{Lease, Pool};
use crate::refusal::{bad_message, unavailable};

/// The largest module in base 64, with line breaks.
const MAX_BYTES: u32 = 12 << 20;
/// What the smallest body counts as, which also bounds their number.
const MIN_BYTES: u32 = 128 << 10;
const BYTES_AT_ONCE: usize = 64 << 20;
const BYTES_PER_ACCOUNT: usize = 16 << 20;
/// Code has this many times as long to arrive as any other body.
const PATIENCE: u32 = 3;
const WAIT_FOR_A_PLACE: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub(super) struct CodeBudget(Arc<Pool>);

impl CodeBudget {
    pub(super) fn new() -> CodeBudget {
        CodeBudget(Arc::new(Pool::new(BYTES_AT_ONCE, BYTES_PER_ACCOUNT)))
    }
}

/// The account that sent it, the body, and a lease to keep for as long as the code.
pub(super) struct CodeBody<T>(pub Player, pub T, pub Lease);

impl<T: DeserializeOwned + Send + 'static> FromRequest<App> for CodeBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<CodeBody<T>> {
        let (mut parts, body) = request.into_parts();
        let Owner(owner) = Owner::from_request_parts(&mut parts, app).await?;
        let share = body.size_hint().upper().unwrap_or(u64::MAX).clamp(MIN_BYTES.into(), MAX_BYTES.into()) as u32;
        let place = timeout(WAIT_FOR_A_PLACE, app.code_budget.0.take(owner.id, share)).await;
        let mut place = place.map_err(|_| unavailable())?;

        let settings = &app.limits.settings;
        let arrival = in_time(PATIENCE * settings.times.body_timeout, axum::body::to_bytes(body, share as usize));
        let bytes = arrival.await?.map_err(|_| ApiError {
            status: StatusCode::PAYLOAD_TOO_LARGE,
            error: bad_message("the body is too large: source may be 256 KiB, and a module 8 MiB"),
        })?;
        // A body that came without its length was taken for the largest.
        place.shrink_to(bytes.len().max(MIN_BYTES as usize));
        let max_depth = settings.max_json_depth;
        let parsing = tokio::task::spawn_blocking(move || Ok(CodeBody(owner, parse_object(&bytes, max_depth)?, place)));
        parsing.await.map_err(|_| unavailable())?
    }
}
