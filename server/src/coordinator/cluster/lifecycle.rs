//! A node's lifecycle: it joins the cluster, serves until its lease session ends, and joins again until told to stop.

use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use async_nats::Subscriber;
use boardwire_protocol::close;
use futures::future::join_all;
use parking_lot::RwLock;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::Node;
use super::lease_session::LeaseSession;
use super::nats::{Nats, SignOfLife};
use crate::rooms::RoomDependencies;
use crate::sessions::{DirectorRequests, SessionRegistry};
use crate::store::{Lease, NodeId, StoreError};

pub(super) const REJOINING: &str = "rejoining the cluster";
const TRY_AGAIN: Duration = Duration::from_millis(250);
/// Time for the nodes that the same outage stopped to come back too, so that the first does not take every room.
const FOR_THE_OTHERS: Duration = Duration::from_millis(750);
/// How long a node that is starting waits for the list of games, so that its first clients get all of it.
const FOR_THE_GAME_FILES: Duration = Duration::from_secs(10);
/// Well within the minute that a game waits for its players.
const SEND_AWAY_AFTER: Duration = Duration::from_secs(10);

struct Joined {
    lease: Arc<LeaseSession>,
    db_lease: Lease,
    packets: Option<Subscriber>,
}

/// An id under which the database may hold a lease for this node. It can outlast its lease session.
struct Unresigned {
    id: NodeId,
    _sign_of_life: Option<SignOfLife>,
}

/// What `/readyz` says, and the cause for the log.
pub(super) struct JoinError(pub &'static str, pub Option<String>);

impl Node {
    /// Without `nats` it must be the database's only server.
    pub(crate) async fn start(
        dependencies: RoomDependencies,
        nats: Option<&str>,
        registry: Arc<SessionRegistry>,
        directors: DirectorRequests,
    ) -> anyhow::Result<Arc<Node>> {
        let node = Arc::new(Node {
            nats: match nats {
                Some(urls) => Some(Nats::connect(urls).await?),
                None => None,
            },
            gateway: Default::default(),
            lease: RwLock::new(Err(REJOINING)),
            registry,
            directors,
            queue_count: Default::default(),
            stopping: CancellationToken::new(),
            stopped: CancellationToken::new(),
            dependencies,
        });
        let mut unresigned = None;
        match node.join(&mut unresigned).await {
            Ok(joined) => {
                node.start_serving(&joined.lease);
                let games_are_read = joined.lease.game_files.first_attempt.clone();
                tokio::spawn(node.clone().live(joined, unresigned));
                tokio::spawn(node.clone().keep_storing_departures());
                tokio::spawn(node.clone().keep_reading_blocks());
                timeout(FOR_THE_GAME_FILES, games_are_read.cancelled()).await.ok();
            }
            Err(JoinError(what, Some(cause))) => bail!("{what}: {cause}"),
            Err(JoinError(what, None)) => bail!(what),
        }
        Ok(node)
    }

    async fn live(self: Arc<Node>, mut joined: Joined, mut unresigned: Option<Unresigned>) {
        let _stopped = self.stopped.clone().drop_guard();
        loop {
            let Joined { lease, mut db_lease, packets } = joined;
            self.stopping.run_until_cancelled(lease.serve(&mut db_lease, packets)).await;
            lease.finish();
            *self.lease.write() = Err(REJOINING);
            let has_resigned = self.resign(&mut unresigned).await.is_ok();
            // Frees the lock that keeps out a node without NATS. Any sooner, this node could be taken for dead.
            drop(db_lease);
            if has_resigned {
                timeout(TRY_AGAIN, lease.announce_leaving()).await.ok();
            }
            let others = lease.others();
            drop(lease);
            joined = tokio::select! {
            () = self.stopping.cancelled() => return,
            joined = self.rejoin(&mut unresigned) => joined,
            () = self.send_players_elsewhere(&others) => unreachable!(),
            };
            let lease = joined.lease.clone();
            joined.lease.spawn(async move {
                if lease.nats.is_some() {
                    sleep(FOR_THE_OTHERS).await;
                }
                lease.node.start_serving(&lease);
            });
        }
    }

    async fn rejoin(self: &Arc<Node>, unresigned: &mut Option<Unresigned>) -> Joined {
        let mut reported = None;
        loop {
            sleep(TRY_AGAIN).await;
            match self.join(unresigned).await {
                Ok(joined) => return joined,
                Err(JoinError(what, cause)) => {
                    *self.lease.write() = Err(what);
                    if reported.replace(what) != Some(what) {
                        tracing::error!(cause, "{what}; requests are refused until that changes");
                    }
                }
            }
        }
    }

    /// Ends the lease, so that its rooms need not wait for it to run out.
    async fn resign(&self, unresigned: &mut Option<Unresigned>) -> Result<(), StoreError> {
        if let Some(Unresigned { id, .. }) = *unresigned {
            self.dependencies.store.end_lease(id).await?;
        }
        *unresigned = None;
        Ok(())
    }

    /// Resigns any earlier id, and leaves the new one in its place.
    async fn join(self: &Arc<Node>, unresigned: &mut Option<Unresigned>) -> Result<Joined, JoinError> {
        let (store, id) = (&self.dependencies.store, NodeId::random());
        let no_database = |error: &dyn ToString| JoinError("cannot reach the database", Some(error.to_string()));
        self.resign(unresigned).await.map_err(|error| no_database(&error))?;
        let (packets, _sign_of_life) = match &self.nats {
            Some(nats) => Some(nats.listen(id).await?).unzip(),
            None => (None, None),
        };
        let asked_at = Instant::now();
        *unresigned = Some(Unresigned { id, _sign_of_life });
        let Some(mut db_lease) = store.join(id, self.nats.is_none()).await.map_err(|error| no_database(&error))? else {
            let advice = "several servers can share a database only if all are started with --nats";
            return Err(JoinError("another server is already using the database", Some(advice.into())));
        };
        let lease = LeaseSession::begin(self, id, asked_at);
        if let Err(error) = lease.renew_lease(&mut db_lease).await {
            lease.finish();
            return Err(no_database(&error));
        }
        tracing::info!(node = %id, nodes = lease.links().len(), "joined the cluster");
        Ok(Joined { lease, db_lease, packets })
    }

    fn start_serving(&self, lease: &Arc<LeaseSession>) {
        *self.lease.write() = Ok(lease.clone());
        lease.recover_from_lost_broadcasts();
        lease.spawn(lease.clone().maintain_ownership());
        lease.spawn(lease.clone().share_game_files());
        let own = lease.clone();
        lease.spawn(async move {
            tokio::join!(own.node.keep_in_repair(&own), own.node.keep_checking_tokens(&own.store));
        });
    }

    /// Closes the sockets while only other nodes can serve, or their players would lose by absence. Never returns.
    async fn send_players_elsewhere(&self, others: &[NodeId]) {
        loop {
            sleep(SEND_AWAY_AFTER).await;
            if self.may_others_be_serving(others).await {
                self.registry.connections().iter().for_each(|connection| connection.close(close::RESTARTING));
            }
        }
    }

    async fn may_others_be_serving(&self, others: &[NodeId]) -> bool {
        let Some(nats) = &self.nats else { return false };
        match self.dependencies.store.has_live_nodes().await {
            Ok(has_any) => has_any,
            Err(_) => join_all(others.iter().map(|&node| nats.is_listening(node)).collect::<Vec<_>>())
                .await
                .iter()
                .any(|&it| it != Some(false)),
        }
    }
}
