//! Prints the schemas of the socket's messages and of the HTTP bodies, for generating a client's types.

use serde_json::json;

fn main() {
    let schemas = json!({"socket": boardwire_protocol::schema()["$defs"], "http": boardwire_protocol::api::schemas()});
    println!("{schemas:#}");
}
