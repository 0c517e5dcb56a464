pub(crate) mod portable;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::message::{Message, MessageFrame};
use crate::request::RequestFrame;

/// The JSON Schema of every socket message, with `Request` and `Message` among its definitions.
pub fn schema() -> Value {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let either = [generator.subschema_for::<RequestFrame>(), generator.subschema_for::<MessageFrame<Message>>()];
    json!({
        "$schema": generator.settings().meta_schema,
        "title": "Boardwire protocol",
        "description": "One WebSocket text message: a request from a client, or a message from the server.",
        "anyOf": either,
        "$defs": portable::definitions(&mut generator),
    })
}
