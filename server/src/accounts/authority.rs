//! Whether a request may act: when it arrives, and again after anything slow, such as its body or a password's hash.

use boardwire_protocol::{Error, Player};
use uuid::Uuid;

use super::Accounts;
use crate::net::limits::Address;
use crate::net::limits::sanctions::Sanctions;
use crate::support::errors::bad_token;
use crate::support::time::UnixMs;
use crate::support::token::TokenHash;

/// Whoever presented a valid token.
#[derive(Clone)]
pub(crate) struct Caller {
    pub player: Player,
    pub token: TokenHash,
    pub address: Address,
}

impl Accounts {
    pub(crate) async fn authenticate(&self, token: &str, address: Address) -> Result<Caller, Error> {
        let token = TokenHash::of(token);
        let player = self.services.store.token_owner(token, UnixMs::now()).await?.ok_or_else(bad_token)?;
        self.limits.sanctions.check_player(player.id)?;
        Ok(Caller { player, token, address })
    }

    /// Refuses a caller who has been logged out or banned since their request began.
    pub(crate) async fn check_again(&self, caller: &Caller) -> Result<(), Error> {
        self.services.store.token_owner(caller.token, UnixMs::now()).await?.ok_or_else(bad_token)?;
        self.check_bans(caller.player.id, caller.address).await
    }

    /// Also finds a ban that is stored but that this process has yet to poll.
    pub(super) async fn check_bans(&self, player: Uuid, address: Address) -> Result<(), Error> {
        let check = |bans: &Sanctions| bans.check_address(address).and_then(|()| bans.check_player(player));
        let revision = self.services.store.revision().await?;
        if self.limits.sanctions.revision() == Some(revision) {
            return check(&self.limits.sanctions);
        }
        let stored = Sanctions::default();
        stored.replace(revision, self.services.store.sanctions(UnixMs::now()).await?);
        check(&stored)
    }
}
