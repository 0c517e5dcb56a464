//! What a single server does for its rooms. The room manager holds it weakly, since it holds the room manager.

use std::sync::Weak;

use async_trait::async_trait;
use boardwire_games::{GameKind, Reason, Seat};
use boardwire_protocol::{Error, Player, RoomId};
use futures::future::BoxFuture;
use uuid::Uuid;

use super::Local;
use crate::domain::room::{Ending, Room};
use crate::rooms::{News, RoomEnvironment};
use crate::sessions::{Broadcast, Coordinator};
use crate::store::GameStats;
use crate::support::errors::unavailable;

#[async_trait]
impl RoomEnvironment for Weak<Local> {
    fn spawn(&self, task: BoxFuture<'static, ()>) {
        tokio::spawn(task);
    }

    /// Every unfinished room was brought back at start-up.
    async fn take_over(&self, _: RoomId) -> Result<Option<Room>, Error> {
        Ok(None)
    }

    async fn stats(&self, player: &Player, game: GameKind) -> Result<GameStats, Error> {
        Ok(self.upgrade().ok_or_else(unavailable)?.stats_of(player.id, game))
    }

    async fn rooms_of(&self, player: Uuid) -> Result<Vec<RoomId>, Error> {
        Ok(self.upgrade().ok_or_else(unavailable)?.manager.roster.lock().rooms(player).collect())
    }

    fn report(&self, news: News) {
        let Some(local) = self.upgrade() else { return };
        local.broadcast(Broadcast::FromRoom(news));
    }

    fn note_seated(&self, player: Uuid, bot: bool) {
        let Some(local) = self.upgrade() else { return };
        local.unqueue_if_full(&mut local.queues.lock(), player, bot);
    }

    fn note_ended(&self, room: &Room, ending: &Ending) {
        let Some(local) = self.upgrade() else { return };
        let mut histories = local.histories.lock();
        for (seat, player) in room.remote_seats() {
            let Some(past) = histories.get_mut(&player) else { continue };
            past.last_room = Some(room.id());
            if ending.outcome.reason != Reason::Aborted {
                let form = past.stats_mut(room.settings().game);
                form.seat_balance += if seat == Seat::First { 1 } else { -1 };
                form.rating = ending.ratings.map(|changes| changes[seat].after).or(form.rating);
            }
        }
    }

    fn note_bot_freed(&self, bot: Uuid) {
        let Some(local) = self.upgrade() else { return };
        local.renew_ticket_soon(bot);
    }
}
