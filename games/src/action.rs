use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::text::is_printable;

const MAX_CHARS: usize = 24;
pub(crate) const MAX_BYTES: usize = MAX_CHARS * 4;

/// A move in a game file: 1 to 24 printable characters, which people type and read. In JSON it is `{"action":"b6a5"}`.
///
/// ```
/// use boardwire_games::{Action, Move};
///
/// let action: Action = "b6a5".parse()?;
/// assert_eq!(Move::from(action).to_string(), "b6a5");
/// assert!("".parse::<Action>().is_err());
/// # Ok::<(), boardwire_games::BadAction>(())
/// ```
// The text is held inline so that a `Move` stays `Copy`. It is padded with zeros, so actions sort as their texts do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action {
    bytes: [u8; MAX_BYTES],
    length: u8,
}

impl Action {
    /// The move's text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("an action is made from a whole string")
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    /// `text` must be what [`Action::as_bytes`] gave.
    pub(crate) fn from_bytes(text: &[u8]) -> Action {
        let mut bytes = [0; MAX_BYTES];
        bytes[..text.len()].copy_from_slice(text);
        Action { bytes, length: text.len() as u8 }
    }
}

impl FromStr for Action {
    type Err = BadAction;

    fn from_str(text: &str) -> Result<Action, BadAction> {
        let fits = !text.is_empty() && text.chars().nth(MAX_CHARS).is_none();
        if fits && text.chars().all(is_printable) { Ok(Action::from_bytes(text.as_bytes())) } else { Err(BadAction) }
    }
}

/// The text does not have the form of an [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is 1 to {MAX_CHARS} printable characters")]
#[non_exhaustive]
pub struct BadAction;

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Action", 1)?;
        fields.serialize_field("action", self.as_str())?;
        fields.end()
    }
}

impl JsonSchema for Action {
    fn schema_name() -> Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A move in a game file, as people type and read it.",
            "type": "object",
            "properties": {"action": {"type": "string", "minLength": 1, "maxLength": MAX_CHARS}},
            "required": ["action"],
        })
    }
}
