//! Rate limits on password guessing, such that a guesser cannot lock out everyone else at the same address.

use std::hash::{BuildHasher, RandomState};

use boardwire_protocol::Error;
use hashlink::LruCache;
use parking_lot::Mutex;

use super::rate::KEYS_REMEMBERED;
use super::{Address, Limiter, Rate};

/// An address and a hash of an account's name. Never the name alone, or anyone could lock its owner out.
type Attempt = (Address, u64);

pub(crate) struct Logins {
    by_account: Limiter<Attempt>,
    by_address: Limiter<Address>,
    /// Counted apart from wrong passwords: names are public, so an unknown one is no guess at a secret.
    unknown_names: Limiter<Address>,
    /// The pairs of address and account that have logged in before. They are exempt from `by_address`.
    succeeded: Mutex<LruCache<Attempt, ()>>,
    name_hasher: RandomState,
}

impl Logins {
    pub(super) fn new(by_account: Option<Rate>, by_address: Option<Rate>) -> Logins {
        let for_addresses = |what| Limiter::new(by_address, "address_failed_login_rate", what);
        Logins {
            by_account: Limiter::new(by_account, "failed_login_rate", "wrong passwords"),
            by_address: for_addresses("wrong passwords from your address"),
            unknown_names: for_addresses("unknown names from your address"),
            succeeded: Mutex::new(LruCache::new(KEYS_REMEMBERED)),
            name_hasher: RandomState::new(),
        }
    }

    pub(crate) fn attempt(&self, address: Address, name_key: &str) -> Attempt {
        (address, self.name_hasher.hash_one(name_key))
    }

    pub(crate) fn check(&self, attempt: Attempt) -> Result<(), Error> {
        self.by_account.check(attempt)?;
        if self.has_succeeded(attempt) { Ok(()) } else { self.by_address.check(attempt.0) }
    }

    /// Goes by the wrong guesses at this account alone, whatever else its address has got wrong.
    pub(crate) fn check_account(&self, attempt: Attempt) -> Result<(), Error> {
        self.by_account.check(attempt)
    }

    pub(crate) fn note_success(&self, attempt: Attempt) {
        self.succeeded.lock().insert(attempt, ());
    }

    pub(crate) fn note_wrong_password(&self, attempt: Attempt) -> Result<(), Error> {
        self.by_account.take(attempt)?;
        if self.has_succeeded(attempt) { Ok(()) } else { self.by_address.take(attempt.0) }
    }

    pub(crate) fn note_unknown_name(&self, attempt: Attempt) -> Result<(), Error> {
        // In this order, so that made-up names cannot push a guesser's own count out of the table.
        self.unknown_names.take(attempt.0)?;
        self.by_account.take(attempt)
    }

    fn has_succeeded(&self, attempt: Attempt) -> bool {
        self.succeeded.lock().contains_key(&attempt)
    }
}
