//! Starting a room's actor, and restarting it from the store if it panics.

use std::panic::AssertUnwindSafe;
use std::pin::pin;

use boardwire_protocol::{Error, Status};
use futures::FutureExt;
use tokio::task::JoinSet;

use super::RoomActor;
use crate::net::connection::Signal;
use crate::rooms::room_of_log;
use crate::support::errors::unavailable;
use crate::support::prefetch::{Extent, prefetching};

/// A room that panics this often is left in the store until the next start.
const MAX_PANICS: u32 = 3;

impl RoomActor {
    pub(crate) fn spawn(mut self: Box<RoomActor>) {
        self.manager.clone().spawn(async move {
            if self.room.settings().is_of_a_file() {
                Box::pin(self.replay_if_restored()).await;
            }
            for _ in 0..MAX_PANICS {
                let uses = [Extent::of(&*self)];
                if AssertUnwindSafe(prefetching(pin!(self.run()), uses)).catch_unwind().await.is_ok() {
                    return;
                }
                tracing::error!(room = %self.mailbox.room, "a room panicked; reloading it from the store");
                if Box::pin(self.reload()).await.is_err() {
                    break;
                }
            }
            self.release_players();
            self.manager.environment.note_failure(self.mailbox.room);
            self.manager.refuse_all(self.mailbox, &unavailable());
        });
    }

    async fn reload(&mut self) -> Result<(), Error> {
        let (manager, id) = (&self.manager, self.mailbox.room);
        self.room = match manager.load_finished(id).await? {
            Some(finished) => finished,
            None => room_of_log(&*manager.journal, &manager.games, id, manager.journal.live_log(id).await?).await?,
        };
        self.replay_if_restored().await;
        if self.room.status() == Status::Finished {
            self.release_players();
        }
        self.thinking = JoinSet::new();
        self.send_everyone_the_state();
        self.mailbox.signals.signal(Signal::Attendance);
        Ok(())
    }

    fn release_players(&mut self) {
        self.free_the_hosted_bots();
        self.room.remote_seats().for_each(|(_, player)| self.manager.roster.lock().release(player, self.mailbox.room));
    }
}
