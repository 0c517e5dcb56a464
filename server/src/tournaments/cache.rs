//! One tournament's copy in memory, through which every change to it passes. The store is authoritative: after a write
//! whose outcome is unknown, the copy is marked stale and read again.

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

/// Long polls share one snapshot for this long, so that more followers do not mean more reads.
const FOLLOWERS_SHARE_FOR: Duration = Duration::from_millis(250);

pub(super) struct TournamentCache {
    pub services: Arc<Services>,
    pub id: RoomId,
    cached: Mutex<Option<CachedTournament>>,
    /// What followers were last given, and when it was known to be current.
    followed: Mutex<Option<(Arc<Snapshot>, Instant)>>,
}

pub(super) struct CachedTournament {
    state: TournamentState,
    /// `player_changes` when this was read, since a change to a player also outdates the copy. `None` once stale.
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
            Some(kept) if !self.services.coordinator.is_changed_elsewhere(self.id, kept.state.revision()).await? => {
                kept
            }
            _ => {
                let state = self.services.store.tournament_state(self.id).await?.ok_or_else(no_such_tournament)?;
                CachedTournament { state, read_at, snapshot: None }
            }
        };
        Ok(MutexGuard::map(cached, |cached| cached.insert(fresh)))
    }

    pub(super) async fn snapshot(&self) -> Result<Arc<Snapshot>, Error> {
        let cached = &mut *self.open().await?;
        let take = || Arc::new(Snapshot::new(cached.state.view(self.services.host.workers())));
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
    pub(super) fn state(&self) -> &TournamentState {
        &self.state
    }

    /// Only for a change that has already been stored.
    pub(super) fn state_mut(&mut self) -> &mut TournamentState {
        self.snapshot = None;
        &mut self.state
    }

    pub(super) fn mark_stale(&mut self) {
        self.read_at = None;
    }
}
