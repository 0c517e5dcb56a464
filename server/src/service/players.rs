//! Players coming, going and changing.

use std::sync::Arc;

use boardwire_protocol::{Error, Player, RoomId};
use uuid::Uuid;

use super::{Revoked, Route, Service};
use crate::cluster::Bulletin;
use crate::connection::{Connection, Reply};
use crate::hub;
use crate::store::{Past, StoreError, StoredBot};

impl Service {
    /// From now until [`Service::depart`], a revocation of the player's tokens finds this connection.
    pub(crate) fn arrive(&self, player: Uuid, connection: &Arc<Connection>) {
        match &self.route {
            Route::Here(hub) => hub.lobby.lock().arrive(player, connection),
            Route::Cluster(node) => node.arrive(player, connection),
        }
    }

    /// Answers `hello`, and returns whether that was with `welcome`. A new player has no past to look up.
    pub(crate) async fn admit(&self, reply: Reply, player: Player, token: String, is_new: bool) -> bool {
        let hub = match &self.route {
            Route::Here(hub) => hub,
            Route::Cluster(node) => return node.admit(reply, player, token, is_new).await,
        };
        match if is_new { Ok(Past::default()) } else { self.store.past(player.id).await } {
            Ok(past) => hub.lobby.lock().admit(reply, player, token, past),
            Err(error) => {
                reply.refuse(error.into());
                return false;
            }
        }
        true
    }

    pub(crate) fn depart(&self, player: Uuid, connection: &Connection) {
        match &self.route {
            Route::Here(hub) => hub.lobby.lock().depart(player, connection),
            Route::Cluster(node) => node.depart(player, connection),
        }
    }

    /// The connections to this process that have said `hello`.
    pub(crate) fn connections(&self) -> Vec<Arc<Connection>> {
        match &self.route {
            Route::Here(hub) => hub.lobby.lock().all_connections().cloned().collect(),
            Route::Cluster(node) => node.gateway.connections(),
        }
    }

    pub(super) fn knows(&self, player: Uuid) -> bool {
        match &self.route {
            Route::Here(hub) => hub.lobby.lock().knows(player),
            Route::Cluster(node) => node.gateway.knows(player),
        }
    }

    /// The player's waiting and live rooms.
    pub(crate) async fn rooms_of(&self, player: Uuid) -> Result<Vec<RoomId>, Error> {
        Ok(match &self.route {
            Route::Here(hub) => hub.lobby.lock().seatings(player).iter().map(|seating| seating.room).collect(),
            Route::Cluster(_) => self.store.standings(&[player]).await?.remove(&player).unwrap_or_default().rooms,
        })
    }

    /// Follows the write that revoked the tokens.
    pub(crate) fn close_connections(&self, player: Uuid, revoked: Revoked, code: u16) {
        match &self.route {
            Route::Here(hub) => hub.lobby.lock().close_connections(player, revoked, code),
            Route::Cluster(node) => node.broadcast(&Bulletin::Revoked { player, revoked, code }),
        }
    }

    /// Follows the deletion of an account with these bots.
    pub(crate) fn note_account_deleted(&self, account: Uuid, bots: &[Uuid]) {
        match &self.route {
            Route::Here(hub) => hub.forget_account(account, bots),
            Route::Cluster(node) => node.broadcast(&Bulletin::AccountDeleted { account, bots: bots.into() }),
        }
    }

    pub(crate) fn note_bot_deleted(&self, bot: Uuid) {
        match &self.route {
            Route::Here(hub) => hub.dismiss_bot(bot),
            Route::Cluster(node) => node.broadcast(&Bulletin::BotDeleted(bot)),
        }
    }

    /// Follows every write about a hosted bot.
    pub(crate) async fn note_bot_changed(&self, bot: Uuid) -> Result<(), StoreError> {
        match &self.route {
            Route::Here(hub) => {
                hub.note_player_change();
                hub.renew_ticket(bot).await?;
            }
            Route::Cluster(node) => node.broadcast(&Bulletin::BotChanged),
        }
        Ok(())
    }

    pub(crate) async fn own_bot(&self, owner: Uuid, id: Uuid) -> Result<StoredBot, Error> {
        hub::own_bot(&self.store, owner, id).await
    }

    pub(crate) async fn runnable_bot(&self, owner: Uuid, id: Uuid) -> Result<StoredBot, Error> {
        hub::runnable_bot(&self.store, &self.host, owner, id).await
    }
}
