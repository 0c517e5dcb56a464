//! What a single server does for its rooms. The room manager holds it weakly, to avoid a reference cycle.

use std::sync::Weak;

use async_trait::async_trait;
use boardwire_games::{GameId, Reason, Seat};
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

    async fn stats(&self, player: &Player, game: GameId) -> Result<GameStats, Error> {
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
            let Some(history) = histories.get_mut(&player) else { continue };
            history.last_room = Some(room.id());
            if ending.outcome.reason != Reason::Aborted {
                let stats = history.stats_mut(room.settings().game);
                stats.seat_balance += if room.starting_seat(seat) == Seat::First { 1 } else { -1 };
                stats.rating = ending.ratings.map(|changes| changes[seat].after).or(stats.rating);
            }
        }
    }

    fn note_bot_freed(&self, bot: Uuid) {
        let Some(local) = self.upgrade() else { return };
        local.renew_ticket_soon(bot);
    }
}
