//! A single server offers the game files in its folder, once their sources are stored.

use std::sync::Arc;
use std::time::Duration;

use boardwire_games::GameKind;

use super::Local;
use crate::store::StoreError;

const RETRY: Duration = Duration::from_secs(1);

impl Local {
    /// Returns after the first attempt, and goes on following the folder.
    pub(super) async fn offer_game_files(self: &Arc<Local>) {
        let (local, mut own_files) = (self.clone(), self.manager.games.own_files());
        let files = own_files.borrow_and_update().clone();
        let mut is_offered = local.try_to_offer(files, true).await;
        tokio::spawn(async move {
            loop {
                tokio::select! {
                    Ok(()) = own_files.changed() => {}
                    () = tokio::time::sleep(RETRY), if !is_offered => {}
                    else => return,
                }
                let files = own_files.borrow_and_update().clone();
                is_offered = local.try_to_offer(files, is_offered).await;
            }
        });
    }

    async fn try_to_offer(&self, files: Vec<GameKind>, logs_a_failure: bool) -> bool {
        let offered = self.offer(files).await;
        if let Some(error) = offered.as_ref().err().filter(|_| logs_a_failure) {
            tracing::error!(%error, "cannot store the game files; the games on offer stay as they are until that works");
        }
        offered.is_ok()
    }

    async fn offer(&self, files: Vec<GameKind>) -> Result<(), StoreError> {
        self.manager.games.keep_sources(&files).await?;
        let queued_bots = self.manager.store.queued_bots().await?;
        if self.manager.games.offer(files) {
            // A hosted bot has no ticket while its game is not on offer.
            queued_bots.into_iter().for_each(|bot| self.renew_ticket_soon(bot));
        }
        Ok(())
    }
}
