//! What the nodes of a cluster share through PostgreSQL.

mod leases;
mod nodes;
mod offered_games;
mod plain_games;
mod player_status;
mod presence;
mod seats;
mod tickets;
mod upgrade;

pub(crate) use leases::{Owned, QueueLease};
pub(crate) use nodes::{LEASE, Lease, NodeId, NodeList, Suspicion};
pub(crate) use player_status::{PlayerStatus, PlayerStatuses};
pub(crate) use seats::Claimed;

/// The inner result of a write that the rules may refuse. Unlike a `StoreError`, that is no fault of the database.
type Refusable<T> = Result<T, boardwire_protocol::Error>;
