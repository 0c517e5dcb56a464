//! Argon2id, off the async runtime and only a few at a time, since each hash takes a core and 19 MiB.

use std::num::NonZero;
use std::sync::Arc;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use boardwire_protocol::{Error, ErrorCode};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::refusal::unavailable;

const MIN_CHARS: usize = 8;
const MAX_CHARS: usize = 256;
const MAX_WORKERS: usize = 4;
const MAX_WAITING: usize = 256;

pub(super) struct Passwords {
    workers: Arc<Semaphore>,
    waiting_room: Semaphore,
}

impl Passwords {
    pub(super) fn new() -> Passwords {
        let half_the_cores = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let workers = Arc::new(Semaphore::new(half_the_cores.min(MAX_WORKERS)));
        Passwords { workers, waiting_room: Semaphore::new(MAX_WAITING) }
    }

    pub(super) async fn hash(&self, password: &str) -> Result<String, Error> {
        if !(MIN_CHARS..=MAX_CHARS).contains(&password.chars().count()) {
            return Err(Error::new(
                ErrorCode::BadPassword,
                format!("a password has {MIN_CHARS} to {MAX_CHARS} characters"),
            ));
        }
        let hashed =
            self.work_on(password, |password| Argon2::default().hash_password(password).map(|it| it.to_string()));
        hashed.await?.map_err(|_| unavailable())
    }

    pub(super) async fn matches(&self, password: &str, hash: &str) -> Result<bool, Error> {
        let hash = hash.to_owned();
        self.work_on(password, move |password| Argon2::default().verify_password(password, hash.as_str()).is_ok()).await
    }

    async fn work_on<T: Send + 'static>(
        &self,
        password: &str,
        work: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Result<T, Error> {
        // Keyboards differ in whether they send é as one character or two.
        let password: String = password.nfc().collect();
        let _place = self.waiting_room.try_acquire().map_err(|_| unavailable())?;
        let worker = self.workers.clone().acquire_owned().await;
        // The thread holds the permit, so that a caller who hangs up does not free it early.
        tokio::task::spawn_blocking(move || (work(password.as_bytes()), worker).0).await.map_err(|_| unavailable())
    }
}
