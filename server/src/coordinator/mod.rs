//! The two implementations of [`Coordinator`](crate::sessions::Coordinator): `local` keeps presence, tickets and seats
//! in memory, and `cluster` keeps them in PostgreSQL. Start-up chooses one, and nothing else imports this module.

mod cluster;
mod local;

pub(crate) use cluster::Node;
pub(crate) use local::Local;
