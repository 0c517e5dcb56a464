use std::borrow::Cow;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// What one viewer may know of a game file's state: any JSON value. It is held as text, and is cheap to clone.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct View(Arc<RawValue>);

impl View {
    pub(crate) fn from_json(json: String) -> View {
        View(RawValue::from_string(json).expect("the encoder writes JSON").into())
    }

    /// The value as JSON text.
    pub fn as_json(&self) -> &str {
        self.0.get()
    }

    /// Parses the value.
    pub fn to_value(&self) -> Value {
        serde_json::from_str(self.as_json()).unwrap_or_default()
    }

    /// Reads a field with `#[serde(default)]`, in which `null` is a view like any other.
    #[doc(hidden)]
    pub fn deserialize_present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<View>, D::Error> {
        View::deserialize(deserializer).map(Some)
    }
}

impl From<Value> for View {
    fn from(value: Value) -> View {
        View(to_raw_value(&value).expect("a JSON value has only string keys").into())
    }
}

/// The order of an object's keys does not count.
impl PartialEq for View {
    fn eq(&self, other: &View) -> bool {
        self.as_json() == other.as_json() || self.to_value() == other.to_value()
    }
}

impl Eq for View {}

// A `RawValue` cannot be read from inside a tagged enum, which every message is.
impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<View, D::Error> {
        Value::deserialize(deserializer).map(View::from)
    }
}

impl JsonSchema for View {
    fn schema_name() -> Cow<'static, str> {
        "View".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "What one viewer may know of a game file's state: any JSON value.",
            "type": ["object", "array", "string", "integer", "number", "boolean", "null"],
            "additionalProperties": true,
        })
    }
}
