//! Every node offers the same games: each file that any live node has. Where their copies differ, new games get the
//! version that was stored last. So nodes agree on a game's default clock, and their players' tickets match.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::{GameId, GameKind};
use boardwire_protocol::Error;
use tokio::sync::{Mutex, Notify};
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::lease_session::LeaseSession;
use crate::sessions::Broadcast;
use crate::support::errors::{unavailable, unreadable};

/// Catches up with a lost broadcast, a lost node, and the departure of the last node of an earlier release.
const READ_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct GameFiles {
    pub changed_elsewhere: Notify,
    /// Cancelled once this lease session has made its first attempt to publish and read the files.
    pub first_attempt: CancellationToken,
    /// When the last complete reading began.
    read_at: Mutex<Option<Instant>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Publication {
    Done,
    WaitsForAnUpgrade,
    Failed,
}

impl LeaseSession {
    pub(super) async fn share_game_files(self: Arc<LeaseSession>) {
        let mut own_files = self.manager.games.own_files();
        // A new lease session has published nothing, which is right for a node without files.
        let (mut state, mut is_changed) = (Publication::Done, !own_files.borrow_and_update().is_empty());
        loop {
            if is_changed || state != Publication::Done {
                let files = own_files.borrow_and_update().clone();
                state = self.publish(&files, state).await;
            }
            self.read_offers().await.ok();
            self.game_files.first_attempt.cancel();
            is_changed = tokio::select! {
                Ok(()) = own_files.changed() => true,
                () = self.game_files.changed_elsewhere.notified() => false,
                () = sleep(READ_EVERY) => false,
            };
        }
    }

    /// Logs an obstacle only when it is new.
    async fn publish(&self, files: &[GameKind], before: Publication) -> Publication {
        let publishing = async {
            if !self.manager.games.keep_sources(files).await? {
                return Ok(false);
            }
            self.store.set_offered_games(files).await.map(|()| true)
        };
        match publishing.await {
            Ok(true) => {
                self.broadcast(&Broadcast::GameFilesChanged);
                Publication::Done
            }
            Ok(false) => {
                if before != Publication::WaitsForAnUpgrade {
                    tracing::warn!(
                        "the game files are not on offer yet, because the cluster has a node of an earlier release that \
                         cannot run them; they will be once every node has been upgraded"
                    );
                }
                Publication::WaitsForAnUpgrade
            }
            Err(error) => {
                if before != Publication::Failed {
                    tracing::error!(%error, "cannot store the game files; trying again");
                }
                Publication::Failed
            }
        }
    }

    /// Brings the catalogue up to date. Those who ask during one reading share the next.
    async fn read_offers(&self) -> Result<(), Error> {
        let (asked_at, games) = (Instant::now(), &self.manager.games);
        let mut read_at = self.game_files.read_at.lock().await;
        if *read_at >= Some(asked_at) {
            return Ok(());
        }
        let (began_at, mut files) = (Instant::now(), Vec::new());
        for (game, version) in self.store.offered_games().await? {
            match games.version(game, Some(&version)).await {
                Ok(file) => files.push(file),
                // One that only a later release can load costs no other game.
                Err(error) if error == unreadable() => {}
                Err(error) => return Err(error),
            }
        }
        // A node that has just lost its lease would not find its own files.
        self.is_current().then_some(()).ok_or_else(unavailable)?;
        *read_at = Some(began_at);
        if games.offer(files) {
            self.ownership.look_for_unassigned();
        }
        Ok(())
    }

    /// For a game that was asked for on another node, which may have heard of a change to its file before this one.
    pub(super) async fn catch_up_on(&self, game: GameId) -> Result<(), Error> {
        if game.built_in().is_some() { Ok(()) } else { self.read_offers().await }
    }
}
