//! The players that the server runs, built-in and hosted, and its reviews of games.

pub(crate) mod built_in;
pub(crate) mod hosting;
pub(crate) mod openings;
pub(crate) mod review;
pub(crate) mod roomless;
