//! Games on a server.

mod attendance;
mod backend;
mod connect;
mod goal;
pub(crate) mod invitations;
mod logged_in;
pub(crate) mod moderation;
mod news;
mod profile;
mod resume;
mod saved;

pub(crate) use attendance::Attendance;
pub(crate) use connect::{connect_for, find_any_game};
pub(crate) use goal::Goal;
pub(crate) use profile::Profile;
pub(crate) use saved::Slots;
