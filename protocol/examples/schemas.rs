//! Prints one JSON Schema of the socket's messages and the HTTP bodies, for generating a client's types.

use serde_json::{Value, json};

fn main() {
    let mut definitions = boardwire_protocol::api::schemas();
    if let Value::Object(socket) = boardwire_protocol::schema()["$defs"].take() {
        definitions.extend(socket);
    }
    let all: Vec<_> = definitions.keys().map(|name| json!({"$ref": format!("#/$defs/{name}")})).collect();
    let schema = json!({"description": "Anything that crosses the wire.", "anyOf": all, "$defs": definitions});
    println!("{}", schema.to_string().replace("#/components/schemas/", "#/$defs/"));
}
