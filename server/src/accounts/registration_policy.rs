//! Who may register.

use boardwire_protocol::api::Registration;
use boardwire_protocol::{Error, ErrorCode};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

pub(crate) struct RegistrationPolicy {
    pub way: Registration,
    /// Hashes are compared, so that the time taken does not show even the code's length.
    code: Option<[u8; 32]>,
}

impl RegistrationPolicy {
    pub(crate) fn new(way: Registration, code: Option<&str>) -> RegistrationPolicy {
        RegistrationPolicy { way, code: code.map(hash) }
    }

    pub(super) fn check_not_closed(&self) -> Result<(), Error> {
        let closed = || Error::new(ErrorCode::RegistrationClosed, "this server takes no new accounts; play as a guest");
        (self.way != Registration::Closed).then_some(()).ok_or_else(closed)
    }

    pub(super) fn check_code(&self, given: Option<&str>) -> Result<(), Error> {
        let complaint = match (self.code, given) {
            _ if self.way == Registration::Open => return Ok(()),
            (Some(code), Some(given)) if code[..].ct_eq(&hash(given)).into() => return Ok(()),
            (_, Some(_)) => "that is not this server's registration code",
            (_, None) => "registering on this server takes a code; ask whoever runs it",
        };
        Err(Error::new(ErrorCode::WrongRegistrationCode, complaint))
    }
}

fn hash(code: &str) -> [u8; 32] {
    Sha256::digest(code.trim().nfkc().collect::<String>()).into()
}
