//! Hosted bots outside their games: finding one for its owner, and keeping its place in the queue.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use boardwire_protocol::Error;
use uuid::Uuid;

use super::Hub;
use crate::connection::Notice;
use crate::hosting::Host;
use crate::matchmaking::{Seek, Ticket};
use crate::rating;
use crate::refusal::no_such_bot;
use crate::room::Occupant;
use crate::store::{Store, StoreError, StoredBot};
use crate::time::Timestamp;

const RETRY: Duration = Duration::from_secs(1);

/// Another account's bot is as good as missing.
pub(crate) async fn own_bot(store: &Store, owner: Uuid, id: Uuid) -> Result<StoredBot, Error> {
    store.bot(id).await?.filter(|bot| bot.player.owner == Some(owner)).ok_or_else(no_such_bot)
}

pub(crate) async fn runnable_bot(store: &Store, host: &Host, owner: Uuid, id: Uuid) -> Result<StoredBot, Error> {
    let bot = own_bot(store, owner, id).await?;
    host.require(bot.language).await?;
    Ok(bot)
}

/// `None` unless the bot is in the queue.
pub(crate) fn hosted_ticket(bot: &StoredBot) -> Option<Ticket> {
    let (queue, rating) = (bot.queue?, bot.player.rating);
    Some(Ticket {
        seek: Seek { game: bot.game, clock: queue.clock, rated: queue.rated },
        player: Occupant::new(&bot.player, rating.or(queue.rated.then_some(rating::INITIAL))),
        people_only: bot.bot_games_left == 0,
        seat_balance: bot.seat_balance,
        since: Timestamp::now(),
    })
}

impl Hub {
    pub(crate) async fn restore_tickets(self: &Arc<Hub>) -> Result<(), StoreError> {
        self.store.queued_bots().await?.into_iter().for_each(|bot| self.renew_ticket_soon(bot));
        Ok(())
    }

    pub(super) fn renew_ticket_soon(self: &Arc<Hub>, bot: Uuid) {
        // In a cluster the owner of each queue reads the bots for itself.
        if self.peers.is_some() {
            return;
        }
        let hub = self.clone();
        tokio::spawn(async move {
            while hub.renew_ticket(bot).await.is_err() {
                tokio::time::sleep(RETRY).await;
            }
        });
    }

    /// Makes the bot's ticket, or its lack of one, agree with the store. It follows every change to the bot.
    pub(crate) async fn renew_ticket(self: &Arc<Hub>, id: Uuid) -> Result<(), StoreError> {
        let _one_at_a_time = self.renewing_tickets.lock().await;
        let bot = self.store.bot(id).await?.filter(|_| self.host.sandbox().is_ok());
        let ticket = bot.as_ref().and_then(hosted_ticket);
        let mut lobby = self.lobby.lock();
        if let Some(pair) = lobby.set_hosted_ticket(id, ticket) {
            self.open_match(&mut lobby, pair);
        }
        Ok(())
    }

    /// Follows the deletion of an account with these bots.
    pub(crate) fn forget_account(self: &Arc<Hub>, account: Uuid, bots: &[Uuid]) {
        for &player in bots.iter().chain([&account]) {
            self.deleted_lately.lock().insert(player, ());
        }
        bots.iter().for_each(|&bot| self.dismiss_bot(bot));
        self.note_player_change();
    }

    /// Follows the deletion of a bot from the store.
    pub(crate) fn dismiss_bot(self: &Arc<Hub>, bot: Uuid) {
        self.note_player_change();
        self.renew_ticket_soon(bot);
        self.lobby.lock().seatings(bot).iter().for_each(|seating| seating.doorbell.ring(Notice::Deleted(seating.seat)));
    }

    /// Follows a write that renames or deletes a player, or gives a bot a new version.
    pub(crate) fn note_player_change(&self) {
        self.player_changes.fetch_add(1, Ordering::SeqCst);
    }
}
