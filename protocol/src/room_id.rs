use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH: usize = 10;

/// A room's id, which is also its invite code and its record's id: ten characters of Crockford base 32.
///
/// ```
/// use boardwire_protocol::{BadRoomId, RoomId};
///
/// let room: RoomId = "K3X9QM2D7T".parse()?;
/// assert_eq!(room.as_str(), "k3x9qm2d7t");
/// # Ok::<(), BadRoomId>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId([u8; LENGTH]);

impl RoomId {
    /// The id that spells the low 50 bits of `bits`.
    pub fn from_bits(bits: u64) -> RoomId {
        RoomId(std::array::from_fn(|place| ALPHABET[(bits >> (5 * (LENGTH - 1 - place))) as usize % 32]))
    }

    /// The id in lower case, as the server sends it.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("an id holds only characters of the alphabet")
    }
}

/// Takes any letter case, and reads the look-alikes `i`, `l` and `o` as digits.
impl FromStr for RoomId {
    type Err = BadRoomId;

    fn from_str(text: &str) -> Result<RoomId, BadRoomId> {
        let typed: [u8; LENGTH] = text.trim().as_bytes().try_into().map_err(|_| BadRoomId)?;
        let id = typed.map(|byte| match byte.to_ascii_lowercase() {
            b'i' | b'l' => b'1',
            b'o' => b'0',
            other => other,
        });
        id.iter()
            .all(|&byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z') && byte != b'u')
            .then_some(RoomId(id))
            .ok_or(BadRoomId)
    }
}

/// The text does not have the form of a [`RoomId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room code is ten letters and digits, such as k3x9qm2d7t")]
#[non_exhaustive]
pub struct BadRoomId;

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for RoomId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for RoomId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<RoomId, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for RoomId {
    fn schema_name() -> Cow<'static, str> {
        "RoomId".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A room's id, invite code and record id.",
            "type": "string",
            "pattern": "^[0-9a-hjkmnp-tv-z]{10}$",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_spell_their_bits() {
        assert_eq!(RoomId::from_bits(33).as_str(), "0000000011");
        assert_eq!(RoomId::from_bits(u64::MAX).as_str(), "zzzzzzzzzz");
    }

    #[test]
    fn codes_are_read_as_people_copy_them() {
        assert_eq!(" K3X9QM2DlO\n".parse::<RoomId>().unwrap().as_str(), "k3x9qm2d10");
        for bad in ["", "k3x9qm2d7", "k3x9qm2d7tt", "k3x9qm2d7u", "k3x9qm2dé"] {
            assert_eq!(bad.parse::<RoomId>(), Err(BadRoomId));
        }
    }
}
