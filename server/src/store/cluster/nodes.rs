//! The nodes, and their leases. Expiry goes by the database's clock, never by a node's.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::store::health::Health;
use crate::store::locks::Locks;
use crate::store::migrations::POSTGRES;
use crate::store::postgres::{Connected, with_timeout};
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
    db: Connected,
    health: Arc<Health>,
}

#[derive(Default)]
pub(crate) struct NodeList {
    /// With the number of rooms that each last reported.
    pub nodes: Vec<(NodeId, usize)>,
    pub lapsed: Vec<NodeId>,
}

/// The timeout frees the lock of a node whose machine has vanished. Renewals do not wait for the disk, because losing
/// one in a crash only shortens a lease.
const LEASE_SESSION: &str = "SET idle_session_timeout = '10s'; SET synchronous_commit = off";

impl Store {
    /// Returns `None` if the node is kept out. One that is to be `alone` keeps out all others, and is kept out by any.
    pub(crate) async fn join(&self, node: NodeId, alone: bool) -> Result<Option<Lease>> {
        let mut db = self.postgres().open_session().await?;
        let lock = if alone { "pg_try_advisory_lock" } else { "pg_try_advisory_lock_shared" };
        // Advisory locks with two keys cannot collide with the one-key locks on players and nodes.
        let take = sql(format!("SELECT {lock}(1113872242, 1)::int::bigint"));
        if with_timeout(DbSession::Postgres(&mut db).all(take, |row| row.get::<bool>(0))).await? != [true] {
            return Ok(None);
        }
        if alone {
            for earlier in self.all(sql("SELECT id FROM nodes"), |row| row.get(0).map(NodeId)).await? {
                self.end_lease(earlier).await?;
            }
        }
        let add = sql("INSERT INTO nodes (id, expires_at, rooms, format)
                       VALUES ($1, clock_timestamp() + $2 * interval '1 ms', 0, $3)");
        let statements = vec![sql(LEASE_SESSION), add.bind(node.0).bind(LEASE.as_millis() as i64).bind(POSTGRES.len())];
        with_timeout(DbSession::Postgres(&mut db).execute_all(statements)).await?;
        Ok(Some(Lease { node, db, health: self.postgres().health.clone() }))
    }

    pub(crate) async fn has_live_nodes(&self) -> Result<bool> {
        Ok(self.first(sql("SELECT FROM nodes WHERE expires_at > now() LIMIT 1"), |_| Ok(())).await?.is_some())
    }

    /// Ends the node's lease now.
    pub(crate) async fn end_lease(&self, node: NodeId) -> Result<()> {
        self.remove_node(node, sql("DELETE FROM nodes WHERE id = $1")).await.map(drop)
    }

    /// Removes a node whose lease has expired. Returns `false` if it was renewed after all, or is already removed.
    pub(crate) async fn expel(&self, node: NodeId) -> Result<bool> {
        self.remove_node(node, sql("DELETE FROM nodes WHERE id = $1 AND expires_at <= clock_timestamp()")).await
    }

    /// Fencing: the lock waits for the node's writes that are under way, and any later one fails its lease check.
    async fn remove_node(&self, node: NodeId, delete: Statement) -> Result<bool> {
        let free = sql("DELETE FROM leases WHERE node = $1 AND kind = 'room'
                            AND NOT EXISTS (SELECT FROM live_rooms WHERE room = name);
                        UPDATE leases SET node = NULL WHERE node = $1;
                        INSERT INTO lost_nodes VALUES ($1, now())");
        self.with_priority().attempt(Locks::node(node), delete.bind(node.0), [free.bind(node.0)]).await
    }
}

impl Lease {
    pub(crate) async fn renew(&mut self, rooms: usize) -> Result<NodeList> {
        self.health.live_rooms.store(rooms, Ordering::Relaxed);
        let renew = sql("UPDATE nodes SET expires_at = clock_timestamp() + $2 * interval '1 ms', rooms = $3
                         WHERE id = $1 AND expires_at > clock_timestamp() RETURNING id;
                         SELECT id, rooms, (id != $1 AND expires_at <= clock_timestamp())::int::bigint FROM nodes
                         WHERE EXISTS (SELECT FROM step0)");
        let renew = renew.bind(self.node.0).bind(LEASE.as_millis() as i64).bind(rooms).at_once();
        let read = |row: &Row| Ok((NodeId(row.get(0)?), row.get(1)?, row.get(2)?));
        let mut list = NodeList::default();
        for (node, rooms, has_lapsed) in with_timeout(DbSession::Postgres(&mut self.db).all(renew, read)).await? {
            if has_lapsed { list.lapsed.push(node) } else { list.nodes.push((node, rooms)) }
        }
        if list.nodes.is_empty() { Err(StoreError::other("it has run out")) } else { Ok(list) }
    }
}
