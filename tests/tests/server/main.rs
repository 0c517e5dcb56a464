//! The real server, driven over its socket and HTTP.

mod bots;
mod connections;
mod queue;
mod rooms;
mod social;
