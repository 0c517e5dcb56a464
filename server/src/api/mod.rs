//! What clients talk to: the HTTP routes and the WebSocket.

pub(crate) mod http;
pub(crate) mod websocket;
