//! Which games' queues this node pairs. A node takes queues from any that has two more than it has, so they spread.
//!
//! The node that loses one goes on pairing it until it notices. That does no harm, since the transaction that opens a
//! game uses up both tickets, and fails if either is gone.

use std::collections::HashMap;
use std::sync::Arc;

use boardwire_games::GameId;
use boardwire_protocol::Error;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::lease_session::LeaseSession;
use super::queues;
use crate::sessions::Broadcast;
use crate::store::{NodeId, QueueLease};

#[derive(Default)]
pub(super) struct OwnedQueues(Mutex<HashMap<GameId, QueueTask>>);

/// The task stops when this is dropped.
struct QueueTask {
    changed: Arc<Notify>,
    _running: DropGuard,
}

impl OwnedQueues {
    /// `None` wakes every game's.
    pub(super) fn wake(&self, game: Option<GameId>) {
        for (_, task) in self.0.lock().iter().filter(|&(&other, _)| game.is_none_or(|game| game == other)) {
            task.changed.notify_one();
        }
    }
}

impl LeaseSession {
    /// Does nothing if it is running already.
    pub(super) fn run_queue(self: &Arc<LeaseSession>, game: GameId) {
        self.ownership.queues.0.lock().entry(game).or_insert_with(|| {
            let (changed, stop) = (Arc::<Notify>::default(), CancellationToken::new());
            let task = stop.clone().run_until_cancelled_owned(queues::run(self.clone(), game, changed.clone()));
            self.spawn(async { _ = task.await });
            QueueTask { changed, _running: stop.drop_guard() }
        });
    }

    /// Runs just the queues that the database says are this node's, and takes one more if it has too few.
    pub(super) async fn balance_queues(self: &Arc<LeaseSession>) -> Result<(), Error> {
        let leases = self.priority_store.queue_leases().await?;
        let own = Vec::from_iter(leases.iter().filter(|lease| lease.owner == self.id).map(|lease| lease.game));
        for (game, _) in self.ownership.queues.0.lock().extract_if(|game, _| !own.contains(game)) {
            tracing::info!(%game, "this node no longer pairs a game's queue");
        }
        own.into_iter().for_each(|game| self.run_queue(game));
        if let Some(lease) = queue_to_take(&leases, self.id) {
            self.priority_store.take_queue(lease.game, lease.owner).await?;
            // Every node, this one included, then reads the owners again.
            self.broadcast(&Broadcast::Orphans);
        }
        Ok(())
    }
}

/// Nodes that ask together choose the same queue, so only one of them gets it and the others think again.
fn queue_to_take(leases: &[QueueLease], taker: NodeId) -> Option<QueueLease> {
    let mut counts = HashMap::from([(taker, 0)]);
    leases.iter().for_each(|lease| *counts.entry(lease.owner).or_default() += 1);
    let of_the_fullest = leases.iter().filter(|lease| lease.may_be_taken).max_by_key(|lease| counts[&lease.owner]);
    of_the_fullest.copied().filter(|lease| counts[&lease.owner] > counts[&taker] + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_queues_settles_evenly_on_nodes_that_join_one_by_one() {
        for queues in 0..20 {
            let mut nodes = vec![NodeId::random()];
            let games = (0..queues).map(|number| format!("game-{number}").parse().unwrap());
            let mut leases = Vec::from_iter(games.map(|game| QueueLease { game, owner: nodes[0], may_be_taken: true }));
            for _ in 0..8 {
                let newcomer = NodeId::random();
                nodes.push(newcomer);
                while let Some(taken) = queue_to_take(&leases, newcomer) {
                    leases.iter_mut().find(|lease| **lease == taken).unwrap().owner = newcomer;
                }
                for &node in &nodes {
                    let count = leases.iter().filter(|lease| lease.owner == node).count();
                    assert!((queues / nodes.len()..=queues.div_ceil(nodes.len())).contains(&count), "{leases:?}");
                    assert_eq!(queue_to_take(&leases, node), None);
                }
            }
        }
    }
}
