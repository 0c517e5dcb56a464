use std::fmt;

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The secret from which all chance in a game file follows. In JSON it is 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed([u8; 32]);

impl Seed {
    /// For a game that has no chance.
    pub(crate) const UNUSED: Seed = Seed([0; 32]);

    /// A seed that no one can guess.
    pub fn random() -> Seed {
        Seed(rand::random())
    }

    /// Another seed, which tells nothing of this one or of its games.
    #[doc(hidden)]
    pub fn unrelated(self) -> Seed {
        Seed(self.stream(u32::MAX).random())
    }

    /// The numbers of one step of a game: 0 is its setup, and 1 its first turn. Stored games are replayed from these,
    /// so they must never change.
    pub(crate) fn stream(self, step: u32) -> ChaCha20Rng {
        let mut numbers = ChaCha20Rng::from_seed(self.0);
        numbers.set_stream(step.into());
        numbers
    }
}

impl From<[u8; 32]> for Seed {
    fn from(bytes: [u8; 32]) -> Seed {
        Seed(bytes)
    }
}

/// A seed that can be guessed, for games that are meant to be repeated.
impl From<u64> for Seed {
    fn from(number: u64) -> Seed {
        let mut seed = [0; 32];
        ChaCha20Rng::seed_from_u64(number).fill_bytes(&mut seed);
        Seed(seed)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(secret)")
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(self.0))
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Seed, D::Error> {
        hex::FromHex::from_hex(String::deserialize(deserializer)?).map(Seed).map_err(de::Error::custom)
    }
}
