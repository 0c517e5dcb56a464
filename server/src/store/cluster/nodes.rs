//! The nodes, and their leases. Expiry goes by the database's clock, never by a node's.

use std::fmt;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::store::locks::Locks;
use crate::store::migrations::POSTGRES;
use crate::store::postgres::{Connected, Postgres, with_timeout};
use crate::store::sql::{DbSession, Row, Statement, sql};
use crate::store::{Result, Store, StoreError};

pub(crate) const LEASE: Duration = Duration::from_secs(5);

/// Random, so that clusters can share a NATS server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct NodeId(pub(in crate::store) i64);

impl NodeId {
    pub(crate) fn random() -> NodeId {
        NodeId(rand::random_range(1..i64::MAX))
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A node's lease. It has a connection of its own, so that no other work can make a renewal late.
pub(crate) struct Lease {
    node: NodeId,
    alone: bool,
    postgres: Postgres,
    /// `None` while it is being replaced.
    db: Option<Connected>,
    /// When the PostgreSQL server that granted the lease was started.
    server_started_at: String,
}

#[derive(Default)]
pub(crate) struct NodeList {
    /// Those whose leases run, with the number of rooms that each last reported.
    pub nodes: Vec<(NodeId, usize)>,
    pub suspects: Vec<(NodeId, Suspicion)>,
}

/// What the database shows of a node that may be gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Suspicion {
    Lapsed,
    /// Its lease runs, but the database session that renews it has closed. That can also happen to a node that lives.
    SessionClosed,
}

impl Suspicion {
    /// A condition on a row of `nodes`.
    fn to_sql(self) -> &'static str {
        match self {
            Suspicion::Lapsed => "expires_at <= clock_timestamp()",
            // A node of release 0.1.0 has no format, and does not take this lock.
            Suspicion::SessionClosed => "format IS NOT NULL AND pg_try_advisory_xact_lock_shared(-id)",
        }
    }
}

/// The timeout frees the locks of a node whose machine has vanished. Renewals do not wait for the disk, because losing
/// one in a crash only shortens a lease. The lock, on minus the node's id, shows that the connection is open.
const LEASE_SESSION: &str = "SET idle_session_timeout = '10s'; SET synchronous_commit = off;
                             SELECT pg_advisory_lock(-$1)";

/// The connection for a lease and when its server was started, or `None` if the node is kept out.
async fn connect(postgres: &Postgres, node: NodeId, alone: bool) -> Result<Option<(Connected, String)>> {
    let mut db = postgres.open_session().await?;
    let lock = if alone { "pg_try_advisory_lock" } else { "pg_try_advisory_lock_shared" };
    // Advisory locks with two keys cannot collide with the one-key locks on players and nodes.
    let enter = sql(format!("SELECT extract(epoch FROM pg_postmaster_start_time())::text WHERE {lock}(1113872242, 1)"));
    let entered = with_timeout(DbSession::Postgres(&mut db).all(enter, |row| row.get(0))).await?.pop();
    let Some(server_started_at) = entered else { return Ok(None) };
    with_timeout(DbSession::Postgres(&mut db).execute(sql(LEASE_SESSION).bind(node.0))).await?;
    Ok(Some((db, server_started_at)))
}

impl Store {
    /// Returns `None` if the node is kept out. One that is to be `alone` keeps out all others, and is kept out by any.
    pub(crate) async fn join(&self, node: NodeId, alone: bool) -> Result<Option<Lease>> {
        let postgres = self.postgres().clone();
        let Some((mut db, server_started_at)) = connect(&postgres, node, alone).await? else { return Ok(None) };
        if alone {
            for earlier in self.all(sql("SELECT id FROM nodes"), |row| row.get(0).map(NodeId)).await? {
                self.end_lease(earlier).await?;
            }
        }
        let add = sql("INSERT INTO nodes (id, expires_at, rooms, format)
                       VALUES ($1, clock_timestamp() + $2 * interval '1 ms', 0, $3)");
        let add = add.bind(node.0).bind(LEASE.as_millis() as i64).bind(POSTGRES.len());
        with_timeout(DbSession::Postgres(&mut db).execute(add)).await?;
        Ok(Some(Lease { node, alone, postgres, db: Some(db), server_started_at }))
    }

    pub(crate) async fn has_live_nodes(&self) -> Result<bool> {
        Ok(self.first(sql("SELECT FROM nodes WHERE expires_at > now() LIMIT 1"), |_| Ok(())).await?.is_some())
    }

    /// Ends the node's lease now.
    pub(crate) async fn end_lease(&self, node: NodeId) -> Result<()> {
        self.remove_node(node, sql("DELETE FROM nodes WHERE id = $1")).await.map(drop)
    }

    /// Removes the node. Returns `false` if the suspicion no longer holds, or the node is already removed.
    pub(crate) async fn expel(&self, node: NodeId, suspicion: Suspicion) -> Result<bool> {
        self.remove_node(node, sql(format!("DELETE FROM nodes WHERE id = $1 AND {}", suspicion.to_sql()))).await
    }

    /// Fencing: the lock waits for the node's writes that are under way, and any later one fails its lease check.
    async fn remove_node(&self, node: NodeId, delete: Statement) -> Result<bool> {
        let free = sql("DELETE FROM leases WHERE node = $1 AND kind = 'room'
                            AND NOT EXISTS (SELECT FROM live_rooms WHERE room = name);
                        DELETE FROM leases WHERE node = $1 AND kind = 'ladders';
                        UPDATE leases SET node = NULL WHERE node = $1;
                        INSERT INTO lost_nodes VALUES ($1, now())");
        self.with_priority().attempt(Locks::node(node), delete.bind(node.0), [free.bind(node.0)]).await
    }
}

impl Lease {
    /// The lease outlasts a connection that breaks, if another can be opened at once.
    pub(crate) async fn renew(&mut self, rooms: usize) -> Result<NodeList> {
        self.postgres.health.live_rooms.store(rooms, Ordering::Relaxed);
        match self.renew_once(rooms).await {
            Err(error) if error.spoiled_the_connection() => {
                tracing::warn!(%error, "lost the connection that renews this node's lease; opening another");
                self.reconnect().await?;
                self.renew_once(rooms).await
            }
            renewed => renewed,
        }
    }

    async fn reconnect(&mut self) -> Result<()> {
        // First, so that the new connection ends the old session if that still holds its locks.
        self.db = None;
        let connected = connect(&self.postgres, self.node, self.alone).await?;
        let (db, server_started_at) = connected.ok_or_else(|| StoreError::other("another server has the database"))?;
        // A standby that was promoted may lack moves that the rooms in memory have, so those must be read again.
        if server_started_at != self.server_started_at {
            return Err(StoreError::other("PostgreSQL has restarted or failed over"));
        }
        self.db = Some(db);
        Ok(())
    }

    async fn renew_once(&mut self, rooms: usize) -> Result<NodeList> {
        let [lapsed, closed] = [Suspicion::Lapsed, Suspicion::SessionClosed].map(Suspicion::to_sql);
        let renew = sql(format!(
            "UPDATE nodes SET expires_at = clock_timestamp() + $2 * interval '1 ms', rooms = $3
             WHERE id = $1 AND expires_at > clock_timestamp() RETURNING id;
             SELECT id, rooms, (id != $1 AND {lapsed})::int::bigint, (id != $1 AND {closed})::int::bigint FROM nodes
             WHERE EXISTS (SELECT FROM step0)"
        ));
        let renew = renew.bind(self.node.0).bind(LEASE.as_millis() as i64).bind(rooms).at_once();
        let read = |row: &Row| Ok((NodeId(row.get(0)?), row.get(1)?, row.get(2)?, row.get::<bool>(3)?));
        let (db, mut list) = (self.db.as_mut().ok_or_else(StoreError::closed)?, NodeList::default());
        for (node, rooms, has_lapsed, has_closed) in with_timeout(DbSession::Postgres(db).all(renew, read)).await? {
            if has_lapsed {
                list.suspects.push((node, Suspicion::Lapsed));
            } else {
                list.nodes.push((node, rooms));
                list.suspects.extend(has_closed.then_some((node, Suspicion::SessionClosed)));
            }
        }
        if list.nodes.is_empty() { Err(StoreError::other("it has run out")) } else { Ok(list) }
    }
}
