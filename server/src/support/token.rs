//! Bearer tokens. Only their hashes are kept, so a copy of the database lets no one in.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A new token: 192 random bits in hexadecimal.
pub(crate) fn generate() -> String {
    rand::random::<[u8; 24]>().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Tokens are too random to guess, so a fast hash is enough.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TokenHash(pub [u8; 32]);

impl TokenHash {
    pub(crate) fn of(token: &str) -> TokenHash {
        TokenHash(Sha256::digest(token.trim()).into())
    }
}
