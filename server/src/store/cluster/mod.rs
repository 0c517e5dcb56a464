//! What the nodes of a cluster share through PostgreSQL.

mod leases;
mod nodes;
mod plain_games;
mod player_status;
mod presence;
mod seats;
mod tickets;

pub(crate) use leases::Duty;
pub(crate) use nodes::{Joining, LEASE, Lease, NodeId, Roll};
pub(crate) use player_status::{Standing, Standings};
pub(crate) use seats::Claimed;
pub(crate) use tickets::Unqueued;

/// A refusal, which unlike a failure leaves the database in good order.
type Verdict<T> = Result<T, boardwire_protocol::Error>;
