//! The rooms, queues and tournaments that this node owns: taking up those that have no owner, and letting rooms go.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use std::time::Duration;

use boardwire_protocol::{Error, RoomId};
use parking_lot::Mutex;
use tokio::sync::{Notify, RwLock};
use tokio::time::{Instant, sleep, timeout};

use super::lease_session::LeaseSession;
use super::queue_ownership::OwnedQueues;
use crate::store::{NodeId, Owned, Store};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// How often to look for a tournament whose node died between starting it and telling the others.
const OFFER_EVERY: Duration = Duration::from_secs(5);
/// Time for the other nodes to take their shares.
const BETWEEN_SHARES: Duration = Duration::from_millis(25);
/// How long the ticket of a player whose node was lost waits for them.
const ABSENCE: Duration = Duration::from_secs(60);
/// A room that cannot be loaded, or that panics, this often is left in the store.
const MAX_FAILURES: u32 = 3;

#[derive(Default)]
pub(super) struct Ownership {
    rooms: Mutex<HashSet<RoomId>>,
    /// Keeps the release of a room's lease from overtaking a new claim to it.
    releasing: RwLock<()>,
    failures: Mutex<HashMap<RoomId, u32>>,
    finished_tournaments: Mutex<Vec<RoomId>>,
    pub queues: OwnedQueues,
    /// When unowned queues and tournaments were last given rows in `leases`. `None` asks for that at once.
    offered_at: Mutex<Option<Instant>>,
    look: Notify,
}

impl Ownership {
    pub(super) fn look_for_orphans(&self) {
        self.look.notify_one();
    }

    pub(super) fn look_for_unassigned(&self) {
        *self.offered_at.lock() = None;
        self.look.notify_one();
    }

    pub(super) fn note_opened(&self, room: RoomId) {
        self.rooms.lock().insert(room);
    }

    pub(super) fn has_failed_for_good(&self, room: RoomId) -> bool {
        self.failures.lock().get(&room).is_some_and(|&count| count >= MAX_FAILURES)
    }

    pub(super) fn note_failure(&self, room: RoomId) {
        *self.failures.lock().entry(room).or_default() += 1;
    }
}

impl LeaseSession {
    pub(super) async fn maintain_ownership(self: Arc<LeaseSession>) {
        while self.priority_store.offer_unowned(true).await.is_err() {
            sleep(LOOK_EVERY).await;
        }

        let (began, mut had_failed) = (Instant::now(), false);
        loop {
            let round = async {
                self.adopt().await?;
                self.balance_queues().await?;
                self.release().await?;
                // Any sooner after joining, other nodes may not yet have stored who is connected to them.
                if began.elapsed() > ABSENCE {
                    self.store.forget_the_absent(ABSENCE).await?;
                }
                Ok::<_, Error>(())
            };
            let has_failed = round.await.is_err();
            if has_failed && !had_failed {
                tracing::warn!("cannot take up or release rooms; trying again");
            }
            had_failed = has_failed;
            timeout(LOOK_EVERY, self.ownership.look.notified()).await.ok();
        }
    }

    async fn adopt(self: &Arc<LeaseSession>) -> Result<(), Error> {
        if self.ownership.offered_at.lock().is_none_or(|at| at.elapsed() >= OFFER_EVERY) {
            *self.ownership.offered_at.lock() = Some(Instant::now());
            self.priority_store.offer_unowned(false).await?;
        }
        while self.priority_store.has_orphans().await? {
            let claiming = self.ownership.releasing.read().await;
            let share = self.write(self.priority_store.adopt_share()).await?;
            if share.is_empty() {
                break;
            }
            share.into_iter().for_each(|owned| self.take_up(owned));
            drop(claiming);
            sleep(BETWEEN_SHARES).await;
        }
        Ok(())
    }

    fn take_up(self: &Arc<LeaseSession>, owned: Owned) {
        match owned {
            Owned::Room(room) => {
                self.ownership.note_opened(room);
                self.manager.load(room);
            }
            Owned::Queue(game) => self.run_queue(game),
            Owned::Tournament(id) => drop(self.node.directors.send((id, self.manager.clone()))),
        }
    }

    pub(crate) fn release_tournament(&self, id: RoomId) {
        self.ownership.finished_tournaments.lock().push(id);
    }

    async fn release(&self) -> Result<(), Error> {
        let _no_claims = self.ownership.releasing.write().await;
        let rooms: Vec<_> = self.ownership.rooms.lock().extract_if(|&room| !self.manager.is_in_memory(room)).collect();
        let tournaments = std::mem::take(&mut *self.ownership.finished_tournaments.lock());
        let failed: Vec<_> = rooms.iter().copied().filter(|&room| self.ownership.has_failed_for_good(room)).collect();
        if rooms.is_empty() && tournaments.is_empty() {
            return Ok(());
        }
        self.write(self.priority_store.release(&rooms, &failed, &tournaments)).await.inspect_err(|_| {
            self.ownership.rooms.lock().extend(rooms);
            self.ownership.finished_tournaments.lock().extend(tournaments);
        })
    }

    /// The owner of each of these rooms that exists. This node claims those that have none.
    pub(super) async fn owners(&self, store: &Store, rooms: &[RoomId]) -> Result<HashMap<RoomId, NodeId>, Error> {
        let _claiming = self.ownership.releasing.read().await;
        let (mut owners, mut elsewhere) = (HashMap::new(), Vec::new());
        for &room in rooms {
            if self.ownership.rooms.lock().contains(&room) {
                owners.insert(room, self.id);
            } else {
                elsewhere.push(room);
            }
        }
        if elsewhere.is_empty() {
            return Ok(owners);
        }
        let mut free = Vec::new();
        for (room, owner) in store.owners(&elsewhere).await? {
            match owner {
                Some(owner) => drop(owners.insert(room, owner)),
                None => free.push(room),
            }
        }
        if !free.is_empty() {
            for (room, owner) in self.write(store.claim_rooms(&free)).await? {
                owners.insert(room, owner);
                if owner == self.id {
                    self.ownership.note_opened(room);
                }
            }
        }
        Ok(owners)
    }
}
