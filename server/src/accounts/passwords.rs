//! Argon2id, off the async runtime and only a few at a time, since each hash takes a core and 19 MiB.

use std::num::NonZero;
use std::sync::Arc;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use boardwire_protocol::{Error, ErrorCode};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::net::limits::{Address, Limits, Slots};
use crate::support::errors::unavailable;

const MIN_CHARS: usize = 8;
const MAX_CHARS: usize = 256;
const MAX_WORKERS: usize = 4;
const MAX_WAITING: usize = 256;
const MAX_WAITING_PER_ADDRESS: usize = 64;
const RETRY_MS: u32 = 1_000;

/// A password whose length has been checked.
pub(super) struct NewPassword<'a>(&'a str);

impl NewPassword<'_> {
    pub(super) fn check(password: &str) -> Result<NewPassword<'_>, Error> {
        let bad_length =
            || Error::new(ErrorCode::BadPassword, format!("a password has {MIN_CHARS} to {MAX_CHARS} characters"));
        (MIN_CHARS..=MAX_CHARS)
            .contains(&password.chars().count())
            .then_some(NewPassword(password))
            .ok_or_else(bad_length)
    }
}

/// Blocks the calling thread.
pub(crate) fn hash_new_password(password: &str) -> Result<String, Error> {
    hash(normalised(NewPassword::check(password)?.0).as_bytes())
}

fn hash(password: &[u8]) -> Result<String, Error> {
    Argon2::default().hash_password(password).map(|hash| hash.to_string()).map_err(|_| unavailable())
}

/// Keyboards differ in whether they send é as one character or two.
fn normalised(password: &str) -> String {
    password.nfc().collect()
}

pub(super) struct Passwords {
    workers: Arc<Semaphore>,
    queue: Arc<Slots>,
}

impl Passwords {
    pub(super) fn new(limits: &Limits) -> Passwords {
        let half_the_cores = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let workers = Arc::new(Semaphore::new(half_the_cores.min(MAX_WORKERS)));
        Passwords { workers, queue: limits.slots(MAX_WAITING, MAX_WAITING_PER_ADDRESS) }
    }

    pub(super) async fn hash(&self, password: NewPassword<'_>, client: Address) -> Result<String, Error> {
        self.run(password.0, client, hash).await?
    }

    pub(super) async fn matches(&self, password: &str, hash: &str, client: Address) -> Result<bool, Error> {
        let hash = hash.to_owned();
        self.run(password, client, move |password| Argon2::default().verify_password(password, hash.as_str()).is_ok())
            .await
    }

    async fn run<T: Send + 'static>(
        &self,
        password: &str,
        client: Address,
        work: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let password = normalised(password);
        let _slot = self.queue.take(client).map_err(|full| {
            full.error(
                "passwords",
                "too many passwords are being checked",
                "logins at once from your address",
                RETRY_MS,
            )
        })?;
        let worker = self.workers.clone().acquire_owned().await;
        // The thread holds the permit, so that a cancelled request does not release it early.
        tokio::task::spawn_blocking(move || (work(password.as_bytes()), worker).0).await.map_err(|_| unavailable())
    }
}
