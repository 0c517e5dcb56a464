//! One tournament's copy in memory, through which every change to it passes. The store holds the truth: whoever is
//! unsure of the copy marks it stale, and it is read again.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use boardwire_protocol::{Error, RoomId};
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};
use tokio::time::Instant;

use super::snapshot::Snapshot;
use crate::domain::tournament::TournamentState;
use crate::sessions::Services;
use crate::support::errors::no_such_tournament;

/// However many follow a tournament, and however fast it changes, it is read for them no more often than this.
const FOLLOWERS_SHARE_FOR: Duration = Duration::from_millis(250);

pub(super) struct TournamentCache {
    pub services: Arc<Services>,
    pub id: RoomId,
    cached: Mutex<Option<CachedTournament>>,
    /// What followers were last given, and when it was known to be current.
    followed: Mutex<Option<(Arc<Snapshot>, Instant)>>,
}

pub(super) struct CachedTournament {
    contest: TournamentState,
    /// The service's count of changes to players when this was read. `None` once stale.
    read_at: Option<u64>,
    snapshot: Option<Arc<Snapshot>>,
}

impl TournamentCache {
    pub(super) fn new(services: Arc<Services>, id: RoomId) -> TournamentCache {
        TournamentCache { services, id, cached: Mutex::default(), followed: Mutex::default() }
    }

    pub(super) async fn open(&self) -> Result<MappedMutexGuard<'_, CachedTournament>, Error> {
        let mut cached = self.cached.lock().await;
        let read_at = Some(self.services.registry.player_changes.load(Ordering::SeqCst));
        let fresh = match cached.take().filter(|cached| cached.read_at == read_at) {
            Some(kept) if !self.services.coordinator.is_changed_elsewhere(self.id, kept.revision()).await? => kept,
            _ => {
                let contest = self.services.store.contest(self.id).await?.ok_or_else(no_such_tournament)?;
                CachedTournament { contest, read_at, snapshot: None }
            }
        };
        Ok(MutexGuard::map(cached, |cached| cached.insert(fresh)))
    }

    pub(super) async fn snapshot(&self) -> Result<Arc<Snapshot>, Error> {
        let cached = &mut *self.open().await?;
        let take = || Arc::new(Snapshot::new(cached.contest.view(self.services.host.workers())));
        Ok(cached.snapshot.get_or_insert_with(take).clone())
    }

    /// It may be a moment old, but not older than the revision that the follower has.
    pub(super) async fn snapshot_for_follower(&self, known: u32) -> Result<Arc<Snapshot>, Error> {
        let mut followed = self.followed.lock().await;
        match &*followed {
            Some((snapshot, at)) if at.elapsed() < FOLLOWERS_SHARE_FOR && snapshot.view.revision >= known => {
                Ok(snapshot.clone())
            }
            _ => Ok(followed.insert((self.snapshot().await?, Instant::now())).0.clone()),
        }
    }
}

impl CachedTournament {
    pub(super) fn contest(&self) -> &TournamentState {
        &self.contest
    }

    /// For a change that has been stored.
    pub(super) fn contest_mut(&mut self) -> &mut TournamentState {
        self.snapshot = None;
        &mut self.contest
    }

    pub(super) fn revision(&self) -> u32 {
        self.contest.revision()
    }

    pub(super) fn mark_stale(&mut self) {
        self.read_at = None;
    }
}
