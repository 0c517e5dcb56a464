//! A node's life: one term after another, until it is told to stop.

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
use super::lease_session::Term;
use super::nats::Nats;
use crate::rooms::Facilities;
use crate::sessions::{DirectorRequests, SessionRegistry};
use crate::store::{Joining, Lease, NodeId};

pub(super) const REJOINING: &str = "rejoining the cluster";
const TRY_AGAIN: Duration = Duration::from_millis(250);
/// Time for the nodes that the same outage stopped to come back too, so that the first does not take every room.
const FOR_THE_OTHERS: Duration = Duration::from_millis(750);
/// Well within the minute that a game waits for its players.
const SEND_AWAY_AFTER: Duration = Duration::from_secs(10);

struct Joined {
    term: Arc<Term>,
    lease: Lease,
    packets: Option<Subscriber>,
}

/// What `/readyz` says, and the cause for the log.
pub(super) struct Obstacle(pub &'static str, pub Option<String>);

impl Node {
    /// Without `nats` it must be the database's only server.
    pub(crate) async fn start(
        facilities: Facilities,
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
            term: RwLock::new(Err(REJOINING)),
            registry,
            directors,
            queue_count: Default::default(),
            stopping: CancellationToken::new(),
            stopped: CancellationToken::new(),
            facilities,
        });
        match node.join(&mut None).await {
            Ok(joined) => {
                node.take_part(&joined.term);
                tokio::spawn(node.clone().live(joined));
                tokio::spawn(node.clone().keep_storing_departures());
            }
            Err(Obstacle(what, Some(cause))) => bail!("{what}: {cause}"),
            Err(Obstacle(what, None)) => bail!(what),
        }
        Ok(node)
    }

    async fn live(self: Arc<Node>, mut joined: Joined) {
        let _stopped = self.stopped.clone().drop_guard();
        loop {
            let Joined { term, mut lease, packets } = joined;
            self.stopping.run_until_cancelled(term.serve(&mut lease, packets)).await;
            term.finish();
            *self.term.write() = Err(REJOINING);
            // Closes its connection, and so frees the lock that keeps out a node without NATS.
            drop(lease);
            let mut unresigned = Some(term.id);
            if self.facilities.store.resign(term.id).await.is_ok() {
                unresigned = None;
                timeout(TRY_AGAIN, term.say_goodbye()).await.ok();
            }
            let others = term.others();
            drop(term);
            joined = tokio::select! {
            () = self.stopping.cancelled() => return,
            joined = self.rejoin(unresigned) => joined,
            () = self.send_players_elsewhere(&others) => unreachable!(),
            };
            let term = joined.term.clone();
            joined.term.spawn(async move {
                if term.nats.is_some() {
                    sleep(FOR_THE_OTHERS).await;
                }
                term.node.take_part(&term);
            });
        }
    }

    async fn rejoin(self: &Arc<Node>, mut unresigned: Option<NodeId>) -> Joined {
        let mut reported = None;
        loop {
            sleep(TRY_AGAIN).await;
            match self.join(&mut unresigned).await {
                Ok(joined) => return joined,
                Err(Obstacle(what, cause)) => {
                    *self.term.write() = Err(what);
                    if reported.replace(what) != Some(what) {
                        tracing::error!(cause, "{what}; requests are refused until that changes");
                    }
                }
            }
        }
    }

    /// `unresigned` is an earlier term whose rooms would otherwise wait for its lease to run out.
    async fn join(self: &Arc<Node>, unresigned: &mut Option<NodeId>) -> Result<Joined, Obstacle> {
        let (store, id) = (&self.facilities.store, NodeId::random());
        let no_database = |error: &dyn ToString| Obstacle("cannot reach the database", Some(error.to_string()));
        if let Some(earlier) = *unresigned {
            store.resign(earlier).await.map_err(|error| no_database(&error))?;
            *unresigned = None;
        }
        let packets = match &self.nats {
            Some(nats) => Some(nats.listen(id).await?),
            None => None,
        };
        let asked_at = Instant::now();
        *unresigned = Some(id);
        let Joining::Granted(mut lease) =
            store.join(id, self.nats.is_none()).await.map_err(|error| no_database(&error))?
        else {
            let advice = "several servers can share a database only if all are started with --nats";
            return Err(Obstacle("another server is already using the database", Some(advice.into())));
        };
        let term = Term::begin(self, id, asked_at);
        if let Err(error) = term.call_the_roll(&mut lease).await {
            term.finish();
            return Err(no_database(&error));
        }
        tracing::info!(node = %id, nodes = term.links().len(), "joined the cluster");
        Ok(Joined { term, lease: *lease, packets })
    }

    fn take_part(&self, term: &Arc<Term>) {
        *self.term.write() = Ok(term.clone());
        term.make_up_for_lost_bulletins();
        term.spawn(term.clone().keep_up_duties());
        let own = term.clone();
        term.spawn(async move {
            tokio::join!(own.node.keep_in_repair(&own), own.node.keep_checking_tokens(&own.store));
        });
    }

    /// Never returns. While other nodes serve, this one's players would lose their games there by staying here.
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
        match self.facilities.store.has_live_nodes().await {
            Ok(has_any) => has_any,
            Err(_) => join_all(others.iter().map(|&node| nats.is_listening(node)).collect::<Vec<_>>())
                .await
                .iter()
                .any(|&it| it != Some(false)),
        }
    }
}
