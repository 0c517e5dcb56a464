//! When the folder is read: at the start, on request, and with `--watch` after a save.
//!
//! Watching polls, because the system's notices of change miss the targets of links, and network and container mounts.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;

use super::GameCatalogue;
use super::folder::{GameFolder, Listing};

const POLL_EVERY: Duration = Duration::from_millis(200);

impl GameCatalogue {
    /// Loads the folder, and from then on loads it again when `reload` is notified or, if `watches`, when it changes.
    pub(crate) async fn follow(self: &Arc<GameCatalogue>, mut folder: GameFolder, watches: bool, reload: Arc<Notify>) {
        self.load_all(&mut folder).await;
        let catalogue = self.clone();
        tokio::spawn(async move {
            let mut last_poll = Some(folder.loaded_from.clone());
            loop {
                tokio::select! {
                    () = reload.notified() => catalogue.load_all(&mut folder).await,
                    () = tokio::time::sleep(POLL_EVERY), if watches => catalogue.poll(&mut folder, &mut last_poll).await,
                }
            }
        });
    }

    async fn load_all(&self, folder: &mut GameFolder) {
        match folder.list().await {
            Ok(listing) => {
                folder.loaded_from.clear();
                self.load_changed(folder, listing).await;
                let (path, games) = (folder.path().display(), self.own_files.borrow().len());
                tracing::info!(folder = %path, games, "read the folder of games");
            }
            Err(error) => complain(folder, &error),
        }
    }

    /// A change counts once two polls agree on it, so that an editor is not caught halfway through a save.
    async fn poll(&self, folder: &mut GameFolder, last_poll: &mut Option<Listing>) {
        let listing = folder.list().await;
        match &listing {
            Ok(now) if Some(now) == last_poll.as_ref() && *now != folder.loaded_from => {
                self.load_changed(folder, now.clone()).await;
            }
            Err(error) if last_poll.is_some() => complain(folder, error),
            _ => {}
        }
        *last_poll = listing.ok();
    }

    async fn load_changed(&self, folder: &mut GameFolder, listing: Listing) {
        self.own_files.send_replace(folder.load_changed(listing).await);
    }
}

fn complain(folder: &GameFolder, error: &std::io::Error) {
    tracing::error!(folder = %folder.path().display(), %error, "cannot read the folder of games, so they stay as they are");
}
