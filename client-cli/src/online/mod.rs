//! Games on a server.

mod arrival;
mod news;
mod saved;
mod table;
mod wish;

pub(crate) use arrival::{Guest, arrive, find_any_game};
pub(crate) use wish::Wish;
