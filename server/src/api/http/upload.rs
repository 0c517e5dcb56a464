//! Files as request bodies, with bounds on the memory that they hold.

use std::sync::Arc;

use axum::extract::{FromRequest, Request};
use tokio::sync::Mutex;

use super::error::{ApiError, ApiResult};
use super::extract::client;
use super::{App, body};
use crate::net::limits::{Crowded, Limits, Slot, Slots};
use crate::support::errors::{busy, too_often, unavailable};

const MAX_MIB: usize = 1;
const FILES_AT_ONCE: usize = 128;
const FILES_PER_ADDRESS: usize = 48;
const RETRY_MS: u32 = 1_000;

#[derive(Clone)]
pub(super) struct Uploads {
    slots: Arc<Slots>,
    /// Held while a file is read.
    reader: Arc<Mutex<()>>,
}

impl Uploads {
    pub(super) fn new(limits: &Limits) -> Uploads {
        Uploads { slots: limits.slots(FILES_AT_ONCE, FILES_PER_ADDRESS), reader: Arc::default() }
    }
}

/// A file of any type as the whole body.
pub(super) struct Upload {
    bytes: Vec<u8>,
    reader: Arc<Mutex<()>>,
    slot: Slot,
}

impl Upload {
    /// Runs `read` off the runtime, and on one file at a time, since a large one takes a while.
    pub(super) async fn read<T: Send + 'static>(self, read: impl FnOnce(&[u8]) -> T + Send + 'static) -> ApiResult<T> {
        let turn = self.reader.lock_owned().await;
        let reading = tokio::task::spawn_blocking(move || {
            let _held = (turn, self.slot);
            read(&self.bytes)
        });
        Ok(reading.await.map_err(|_| unavailable())?)
    }
}

impl FromRequest<App> for Upload {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Upload> {
        let Uploads { slots, reader } = app.uploads.clone();
        let slot = slots.take(client(request.extensions())?).map_err(|crowded| match crowded {
            Crowded::InAll => busy("uploads", "too many files are being read", RETRY_MS),
            Crowded::AtAddress => too_often("uploads", "files at once from your address", RETRY_MS),
        })?;
        let too_large = || format!("the file is larger than {MAX_MIB} MiB");
        let bytes = body::read(request, app, MAX_MIB << 20, app.limits.settings.times.body_timeout, too_large).await?;
        Ok(Upload { bytes, reader, slot })
    }
}
