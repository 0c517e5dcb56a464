//! What the socket's own server does with a `create`, before a room's server gets it: its `key`, and a challenge.

use boardwire_protocol::request::{Create, Opponent};
use boardwire_protocol::{Error, Player, RoomId};

use super::requests::RequestHandler;
use crate::accounts::find_player;
use crate::domain::room::{Occupant, RoomKey};
use crate::net::connection::Reply;
use crate::rooms::{Envelope, RoomRequest};
use crate::support::errors::{
    account_required, bad_message, check_identifier, limit_reached, no_such_player, not_allowed, upgrade_under_way,
};
use crate::support::time::Timestamp;

const KEY_CHARS: usize = 64;
/// A player who has this many open invitations cannot be challenged.
const MOST_INVITATIONS: usize = 20;
/// Far more than a name or an id takes. Normalising longer text would hold up games.
const MOST_NAME_BYTES: usize = 1_024;

impl RequestHandler<'_> {
    pub(super) async fn create(&mut self, mut request: Create, reply: Reply, at: Timestamp) {
        let coordinator = &self.session.services.coordinator;
        let checked = match self.room_opened_before(&request, reply.player()).await {
            Ok(Some(room)) => return coordinator.post(room, Envelope { request: RoomRequest::Watch, at, reply }).await,
            Ok(None) => self.check_create(&mut request, reply.player(), at).await,
            Err(error) => Err(error),
        };
        match checked {
            Ok(()) => coordinator.create(&request, reply).await,
            Err(error) => reply.refuse(error),
        }
    }

    async fn room_opened_before(&self, request: &Create, player: &Player) -> Result<Option<RoomId>, Error> {
        let Some(key) = RoomKey::of_create(request, player.id) else { return Ok(None) };
        check_identifier("key", &key.text, KEY_CHARS)?;
        Ok(self.session.services.store.room_with_key(&key).await?)
    }

    /// Replaces a challenged player's name by their id.
    async fn check_create(&mut self, request: &mut Create, player: &Player, at: Timestamp) -> Result<(), Error> {
        self.spend_on_a_room(at)?;
        if let Some(Opponent { player: Some(name_or_id), level, bot, .. }) = &mut request.opponent {
            if level.is_some() || bot.is_some() {
                return Err(bad_message("opponent: expected only one of level, bot and player"));
            }
            let challenged = self.challenged(name_or_id, player).await?;
            if request.rated == Some(true) && challenged.guest {
                return Err(account_required());
            }
            *name_or_id = challenged.id.to_string();
            let is_upgraded = self.session.services.store.keep_out_old_nodes().await?;
            is_upgraded.then_some(()).ok_or_else(|| upgrade_under_way("challenges"))?;
        }
        Ok(())
    }

    /// The player, if `challenger` may challenge them.
    async fn challenged(&self, name_or_id: &str, challenger: &Player) -> Result<Player, Error> {
        let (store, sanctions) = (&self.session.services.store, &self.session.limits.sanctions);
        let found = if name_or_id.len() > MOST_NAME_BYTES { None } else { find_player(store, name_or_id).await? };
        let (player, _) = found.filter(|(player, _)| !sanctions.hides(player)).ok_or_else(no_such_player)?;
        if player.id == challenger.id {
            return Err(not_allowed("you cannot challenge yourself"));
        } else if Occupant::new(&player, None).is_server_bot() {
            return Err(not_allowed(format!("{} is run by the server, and takes no challenges", player.name)));
        }
        let open = store.invitations_of(&[player.id]).await?;
        // A challenger has one seat, unless it is a bot. One of those could otherwise use up all of the invitations.
        if challenger.bot && open.iter().any(|(_, it)| it.challenge && it.opponent.id == challenger.id) {
            return Err(limit_reached(format!("you have already challenged {}", player.name)));
        } else if open.len() >= MOST_INVITATIONS {
            return Err(limit_reached(format!("{} has too many invitations to answer", player.name)));
        }
        Ok(player)
    }
}
