//! Players coming, going and changing.

use std::sync::Arc;

use boardwire_protocol::{Error, Player, RoomId};
use uuid::Uuid;

use super::{Revoked, Service};
use crate::connection::{Connection, Reply};
use crate::hub;
use crate::store::{Past, StoreError, StoredBot};

impl Service {
    /// From now until [`Service::depart`], a revocation of the player's tokens finds this connection.
    pub(crate) fn arrive(&self, player: Uuid, connection: &Arc<Connection>) {
        self.hub.lobby.lock().arrive(player, connection);
    }

    /// Answers `hello`, and returns whether that was with `welcome`. A new player has no past to look up.
    pub(crate) async fn admit(&self, reply: Reply, player: Player, token: String, is_new: bool) -> bool {
        match if is_new { Ok(Past::default()) } else { self.store.past(player.id).await } {
            Ok(past) => self.hub.lobby.lock().admit(reply, player, token, past),
            Err(error) => {
                reply.refuse(error.into());
                return false;
            }
        }
        true
    }

    pub(crate) fn depart(&self, player: Uuid, connection: &Connection) {
        self.hub.lobby.lock().depart(player, connection);
    }

    /// The connections to this process that have said `hello`.
    pub(crate) fn connections(&self) -> Vec<Arc<Connection>> {
        self.hub.lobby.lock().all_connections().cloned().collect()
    }

    /// The player's waiting and live rooms.
    pub(crate) async fn rooms_of(&self, player: Uuid) -> Result<Vec<RoomId>, Error> {
        Ok(self.hub.lobby.lock().seatings(player).iter().map(|seating| seating.room).collect())
    }

    /// Follows the write that revoked the tokens.
    pub(crate) fn close_connections(&self, player: Uuid, revoked: Revoked, code: u16) {
        self.hub.lobby.lock().close_connections(player, revoked, code);
    }

    /// Follows the deletion of an account with these bots.
    pub(crate) fn note_account_deleted(&self, account: Uuid, bots: &[Uuid]) {
        for &player in bots.iter().chain([&account]) {
            self.hub.deleted_lately.lock().insert(player, ());
        }
        bots.iter().for_each(|&bot| self.note_bot_deleted(bot));
        self.hub.note_player_change();
    }

    pub(crate) fn note_bot_deleted(&self, bot: Uuid) {
        self.hub.dismiss_bot(bot);
    }

    /// Follows every write about a hosted bot.
    pub(crate) async fn note_bot_changed(&self, bot: Uuid) -> Result<(), StoreError> {
        self.hub.note_player_change();
        self.hub.renew_ticket(bot).await
    }

    pub(crate) async fn own_bot(&self, owner: Uuid, id: Uuid) -> Result<StoredBot, Error> {
        hub::own_bot(&self.store, owner, id).await
    }

    pub(crate) async fn runnable_bot(&self, owner: Uuid, id: Uuid) -> Result<StoredBot, Error> {
        hub::runnable_bot(&self.store, &self.host, owner, id).await
    }
}
