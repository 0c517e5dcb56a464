//! Files as request bodies, with bounds on the memory that they hold.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request};
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use super::App;
use super::error::{ApiError, ApiResult};
use super::extract::read_body;
use crate::refusal::unavailable;

const MAX_MIB: usize = 1;
const FILES_AT_ONCE: usize = 32;

#[derive(Clone)]
pub(super) struct Uploads {
    places: Arc<Semaphore>,
    /// Held while a file is read.
    reader: Arc<Mutex<()>>,
}

impl Uploads {
    pub(super) fn new() -> Uploads {
        Uploads { places: Arc::new(Semaphore::new(FILES_AT_ONCE)), reader: Arc::default() }
    }
}

/// A file of any type as the whole body. Its route needs [`Upload::LIMIT`] as a layer.
pub(super) struct Upload {
    bytes: Bytes,
    reader: Arc<Mutex<()>>,
    place: OwnedSemaphorePermit,
}

impl Upload {
    pub(super) const LIMIT: DefaultBodyLimit = DefaultBodyLimit::max(MAX_MIB << 20);

    /// Runs `read` off the runtime, and on one file at a time, since a large one takes a while.
    pub(super) async fn read<T: Send + 'static>(self, read: impl FnOnce(&[u8]) -> T + Send + 'static) -> ApiResult<T> {
        let turn = self.reader.lock_owned().await;
        let reading = tokio::task::spawn_blocking(move || {
            let _held = (turn, self.place);
            read(&self.bytes)
        });
        Ok(reading.await.map_err(|_| unavailable())?)
    }
}

impl FromRequest<App> for Upload {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Upload> {
        let Uploads { places, reader } = app.uploads.clone();
        let place = places.try_acquire_owned().map_err(|_| unavailable())?;
        let bytes = read_body(request, app, || format!("the file is larger than {MAX_MIB} MiB")).await?;
        Ok(Upload { bytes, reader, place })
    }
}
