//! Games on a server.

mod arrival;
mod logged_in;
mod news;
mod saved;
mod table;
mod visitor;
mod wish;

pub(crate) use arrival::{arrive, find_any_game};
pub(crate) use saved::Slots;
pub(crate) use visitor::Visitor;
pub(crate) use wish::Wish;
