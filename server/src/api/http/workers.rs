//! Work that would hold up games if the runtime's threads did it: parsing, encoding and compressing large bodies.

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::App;
use super::error::{ApiError, ApiResult};
use super::extract::client;
use crate::net::limits::{Address, Limits};
use crate::support::errors::unavailable;
use crate::support::fair_semaphore::{FairPermit, FairSemaphore};

const WORKERS: usize = 2;
const WORKERS_PER_ADDRESS: usize = 1;

pub(super) struct Workers(FairSemaphore<Address>);

impl Workers {
    pub(super) fn new(limits: &Limits) -> Workers {
        Workers(FairSemaphore::new(WORKERS, limits.per_address(WORKERS_PER_ADDRESS)))
    }

    pub(super) async fn take(&self, client: Address) -> Worker {
        Worker(self.0.take(client, 1).await)
    }
}

/// A permit to use a blocking thread. As an extractor it is taken before the handler loads anything, so that waiting
/// requests hold nothing large.
pub(super) struct Worker(FairPermit);

impl Worker {
    pub(super) async fn run<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<T> {
        // The thread holds the permit, so that a cancelled request does not release it early.
        Ok(tokio::task::spawn_blocking(move || (work(), self.0).0).await.map_err(|_| unavailable())?)
    }

    pub(super) async fn json<T: Serialize>(self, make: impl FnOnce() -> T + Send + 'static) -> ApiResult<Response> {
        let encoded = self.run(|| serde_json::to_vec(&make()).map(Vec::into_boxed_slice)).await?;
        Ok(([(header::CONTENT_TYPE, "application/json")], encoded.map_err(|_| unavailable())?).into_response())
    }
}

impl FromRequestParts<App> for Worker {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Worker> {
        Ok(app.workers.take(client(&parts.extensions)?).await)
    }
}
