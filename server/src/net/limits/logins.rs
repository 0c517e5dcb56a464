//! Keeping guesses at passwords slow, without letting a guesser shut out everyone at the same address.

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
    /// Apart from wrong passwords, since they guess nothing: names are public.
    unknown_names: Limiter<Address>,
    /// Who has given their password from where. Only `by_account` holds them back there.
    regulars: Mutex<LruCache<Attempt, ()>>,
    name_hasher: RandomState,
}

impl Logins {
    pub(super) fn new(by_account: Option<Rate>, by_address: Option<Rate>) -> Logins {
        let for_addresses = |what| Limiter::new(by_address, "address_failed_login_rate", what);
        Logins {
            by_account: Limiter::new(by_account, "failed_login_rate", "wrong passwords"),
            by_address: for_addresses("wrong passwords from your address"),
            unknown_names: for_addresses("unknown names from your address"),
            regulars: Mutex::new(LruCache::new(KEYS_REMEMBERED)),
            name_hasher: RandomState::new(),
        }
    }

    pub(crate) fn attempt(&self, address: Address, name_key: &str) -> Attempt {
        (address, self.name_hasher.hash_one(name_key))
    }

    pub(crate) fn check(&self, attempt: Attempt) -> Result<(), Error> {
        self.by_account.check(attempt)?;
        if self.is_a_regular(attempt) { Ok(()) } else { self.by_address.check(attempt.0) }
    }

    pub(crate) fn note_success(&self, attempt: Attempt) {
        self.regulars.lock().insert(attempt, ());
    }

    pub(crate) fn note_wrong_password(&self, attempt: Attempt) -> Result<(), Error> {
        self.by_account.take(attempt)?;
        if self.is_a_regular(attempt) { Ok(()) } else { self.by_address.take(attempt.0) }
    }

    pub(crate) fn note_unknown_name(&self, attempt: Attempt) -> Result<(), Error> {
        // In this order, so that made-up names cannot push a guesser's own count out of the table.
        self.unknown_names.take(attempt.0)?;
        self.by_account.take(attempt)
    }

    fn is_a_regular(&self, attempt: Attempt) -> bool {
        self.regulars.lock().contains_key(&attempt)
    }
}
