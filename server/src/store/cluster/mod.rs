//! What the nodes of a cluster share through PostgreSQL.

mod leases;
mod nodes;
mod plain_games;
mod player_status;
mod presence;
mod seats;
mod tickets;

pub(crate) use leases::Owned;
pub(crate) use nodes::{JoinOutcome, LEASE, Lease, NodeId, NodeList};
pub(crate) use player_status::{PlayerStatus, PlayerStatuses};
pub(crate) use seats::Claimed;
pub(crate) use tickets::Unqueued;

/// A refusal, which unlike a failure leaves the database in good order.
type Refusable<T> = Result<T, boardwire_protocol::Error>;
