//! The program: its options, start-up and shutdown, its log, and the operator's commands.

pub(crate) mod admin;
pub(crate) mod allocator;
pub(crate) mod database;
pub(crate) mod logging;
pub(crate) mod options;
pub(crate) mod runtime;
pub(crate) mod secret;
pub(crate) mod serve;
pub(crate) mod signals;
