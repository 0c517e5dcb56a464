//! Connections to clients: TCP and TLS, outboxes, and the limits on what a client may take.

pub(crate) mod connection;
pub(crate) mod limits;
pub(crate) mod transport;
