//! The accounts of a site that has its own users. They have no password: the site's back end vouches for them.

use boardwire_protocol::api::{ServicePlayer, Session};
use boardwire_protocol::{Error, ErrorCode, Name, Player};
use uuid::Uuid;

use super::registration::taken;
use super::{Accounts, my_bots, name_key};
use crate::sessions::Broadcast;
use crate::support::errors::{check_identifier, unavailable};
use crate::support::time::UnixMs;
use crate::support::token::{self, TokenHash};

const EXTERNAL_ID_CHARS: usize = 128;

impl Accounts {
    /// Makes or renames the account if need be, and gives it a new token.
    pub(crate) async fn sign_in(
        &self,
        ServicePlayer { external_id, name, .. }: ServicePlayer,
    ) -> Result<Session, Error> {
        check_identifier("external_id", &external_id, EXTERNAL_ID_CHARS)?;
        let (name, store): (Name, _) = (name.parse()?, &self.services.store);
        let mut known = store.external_player(&external_id).await?;
        let player = loop {
            let refusal = match self.put_external(known.as_ref(), &external_id, name.as_str()).await {
                Ok(player) => break player,
                Err(refusal) => refusal,
            };
            // Another call may have made, renamed or deleted this very account meanwhile.
            let now_known = store.external_player(&external_id).await?;
            if now_known == known {
                return Err(refusal);
            }
            known = now_known;
        };
        let token = token::generate();
        let added = store.add_external_token(player.id, TokenHash::of(&token), UnixMs::now()).await?;
        added.then(|| Session::new(player, token)).ok_or_else(unavailable)
    }

    async fn put_external(&self, known: Option<&Player>, external_id: &str, name: &str) -> Result<Player, Error> {
        let player = Player::new(known.map_or_else(Uuid::new_v4, |known| known.id), name.into(), false, false);
        self.check_not_banned(&player).await?;
        let (store, is_changed) = (&self.services.store, known.is_none_or(|known| known.name != name));
        if is_changed {
            self.check_name_is_free(name, player.id).await?;
            let stored = store.put_external_player(&player, name_key(name), external_id, UnixMs::now()).await?;
            stored.then_some(()).ok_or_else(|| taken(name))?;
        }
        // Even if the name is the same, so that repeating a call that was cut short finishes it.
        if known.is_some() && (my_bots::rename_after_owner(store, &player).await? || is_changed) {
            // This makes tournaments and queues read their players' names again.
            self.services.coordinator.broadcast(Broadcast::BotChanged);
        }
        Ok(player)
    }

    /// The refusal is worded for someone other than the player.
    pub(crate) async fn check_not_banned(&self, player: &Player) -> Result<(), Error> {
        let banned = |_| Error::new(ErrorCode::Banned, format!("{} is banned from this server", player.name));
        self.check_latest_sanctions(|sanctions| sanctions.check_player(player.id).map_err(banned)).await
    }

    pub(crate) async fn delete_external(&self, id: Option<Uuid>) -> Result<(), Error> {
        match id {
            Some(id) if self.services.store.is_external(id).await? => self.delete_account(id).await,
            _ => Err(Error::new(ErrorCode::NotFound, "no player that the service API signed in has that id")),
        }
    }
}
