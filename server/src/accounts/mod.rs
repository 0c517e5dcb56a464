//! Accounts: authenticating requests, logging in and out, changing a password and deleting an account.

mod external;
mod guest_records;
pub(crate) mod my_bots;
mod names;
mod passwords;
mod registration;

use std::sync::Arc;

use boardwire_protocol::api::{Credentials, Session};
use boardwire_protocol::{Error, ErrorCode, Player, close};
use uuid::Uuid;

pub(crate) use names::{find_player, name_key};
pub(crate) use passwords::hash_new_password;
pub(crate) use registration::RegistrationPolicy;

use crate::net::connection::Signal;
use crate::net::limits::sanctions::Sanctions;
use crate::net::limits::{Address, Limits};
use crate::sessions::{Broadcast, Revoked, Services};
use crate::store::Account;
use crate::support::errors::{bad_token, unavailable};
use crate::support::time::UnixMs;
use crate::support::token::{self, TokenHash};
use passwords::{NewPassword, Passwords};

pub(crate) struct Accounts {
    services: Arc<Services>,
    limits: Arc<Limits>,
    pub registration_policy: RegistrationPolicy,
    passwords: Passwords,
}

/// Whoever presented a valid token.
#[derive(Clone)]
pub(crate) struct Caller {
    pub player: Player,
    pub token: TokenHash,
    pub address: Address,
}

impl Accounts {
    pub(crate) fn new(
        services: Arc<Services>,
        limits: Arc<Limits>,
        registration_policy: RegistrationPolicy,
    ) -> Accounts {
        if let Some(lifetime) = limits.settings.keep_guest_records {
            tokio::spawn(guest_records::keep_expiring(services.store.clone(), lifetime));
        }
        Accounts { services, passwords: Passwords::new(&limits), limits, registration_policy }
    }

    pub(crate) async fn authenticate(&self, token: &str, address: Address) -> Result<Caller, Error> {
        let token = TokenHash::of(token);
        let player = self.services.store.token_owner(token, UnixMs::now()).await?.ok_or_else(bad_token)?;
        self.limits.sanctions.check_player(player.id)?;
        Ok(Caller { player, token, address })
    }

    /// Refuses a caller who was logged out or banned during something slow, such as sending a body or hashing a
    /// password.
    pub(crate) async fn check_again(&self, caller: &Caller) -> Result<(), Error> {
        self.services.store.token_owner(caller.token, UnixMs::now()).await?.ok_or_else(bad_token)?;
        self.check_bans(caller.player.id, caller.address).await
    }

    async fn check_bans(&self, player: Uuid, address: Address) -> Result<(), Error> {
        self.check_latest_sanctions(|bans| bans.check_address(address).and_then(|()| bans.check_player(player))).await
    }

    /// Also finds a ban that is in the database but that this process has not yet polled.
    async fn check_latest_sanctions(&self, check: impl Fn(&Sanctions) -> Result<(), Error>) -> Result<(), Error> {
        let revision = self.services.store.revision().await?;
        if self.limits.sanctions.revision() == Some(revision) {
            return check(&self.limits.sanctions);
        }
        let stored = Sanctions::default();
        stored.replace(revision, self.services.store.sanctions(UnixMs::now()).await?);
        check(&stored)
    }

    pub(crate) async fn log_in(&self, credentials: Credentials, address: Address) -> Result<Session, Error> {
        let wrong = || Error::new(ErrorCode::WrongPassword, "wrong name or password");
        let account = self.verify(&credentials.name, &credentials.password, address).await?.ok_or_else(wrong)?;
        self.check_bans(account.player.id, address).await?;
        let token = token::generate();
        let added = self.services.store.add_token(&account, TokenHash::of(&token), UnixMs::now()).await?;
        added.then_some(()).ok_or_else(wrong)?;
        tracing::info!(player = %account.player.id, name = account.player.name, %address, "logged in");
        Ok(Session::new(account.player, token))
    }

    pub(crate) async fn log_out(&self, Caller { player, token, .. }: Caller) -> Result<(), Error> {
        let services = self.services.clone();
        let remove = async move { Ok(services.store.remove_token(token).await?) };
        self.write_and_disconnect(player.id, Revoked::One(token), close::TOKEN_REVOKED, remove).await
    }

    pub(crate) async fn log_out_everywhere(&self, Caller { player, .. }: Caller) -> Result<(), Error> {
        let services = self.services.clone();
        let remove = async move { Ok(services.store.remove_tokens_of(player.id).await?) };
        self.write_and_disconnect(player.id, Revoked::All, close::TOKEN_REVOKED, remove).await
    }

    /// Revokes every token but the caller's.
    pub(crate) async fn change_password(&self, caller: Caller, password: &str, new: &str) -> Result<(), Error> {
        let account = self.confirm_password(&caller, password).await?;
        let hash = self.passwords.hash(NewPassword::check(new)?, caller.address).await?;
        self.check_again(&caller).await?;
        let (services, kept) = (self.services.clone(), caller.token);
        let change = async move {
            services.store.set_password(&account, hash, kept).await?.then_some(()).ok_or_else(wrong_password)
        };
        self.write_and_disconnect(caller.player.id, Revoked::AllBut(kept), close::TOKEN_REVOKED, change).await
    }

    pub(crate) async fn delete(&self, caller: Caller, password: &str) -> Result<(), Error> {
        let id = self.confirm_password(&caller, password).await?.player.id;
        self.check_again(&caller).await?;
        self.delete_account(id).await
    }

    async fn delete_account(&self, id: Uuid) -> Result<(), Error> {
        let services = self.services.clone();
        if !services.rooms_of(id).await?.is_empty() {
            return Err(Error::new(ErrorCode::AlreadyPlaying, "finish or leave your game before deleting the account"));
        }
        let delete = async move {
            let bots: Vec<_> = services.store.bots_of(id).await?.iter().map(|bot| bot.player.id).collect();
            services.store.delete_account(id, UnixMs::now()).await?;
            services.coordinator.broadcast(Broadcast::AccountDeleted { account: id, bots });
            // This declines them. If it fails, their rooms are called off when they have waited long enough.
            for (_, invitation) in services.store.invitations_of(&[id]).await.unwrap_or_default() {
                services.coordinator.signal(invitation.room, Signal::Deleted(invitation.seat)).await.ok();
            }
            tracing::info!(player = %id, "account deleted");
            Ok(())
        };
        self.write_and_disconnect(id, Revoked::All, close::TOKEN_REVOKED, delete).await
    }

    async fn confirm_password(&self, caller: &Caller, password: &str) -> Result<Account, Error> {
        if caller.player.guest {
            return Err(Error::new(ErrorCode::AccountRequired, "a guest has no password"));
        }
        self.verify(&caller.player.name, password, caller.address).await?.ok_or_else(wrong_password)
    }

    /// The account, if the password is right. Only failures count against the rate limits.
    async fn verify(&self, name: &str, password: &str, address: Address) -> Result<Option<Account>, Error> {
        let (logins, key) = (&self.limits.logins, name_key(name));
        let (attempt, account) = (logins.attempt(address, &key), self.services.store.account(&key).await?);
        if let Some(Account { password_hash, .. }) = &account {
            logins.check(attempt)?;
            if self.passwords.matches(password, password_hash, address).await? {
                // Checked again, or guesses sent together would all pass the limit before the first had failed.
                logins.check(attempt)?;
                logins.note_success(attempt);
                return Ok(account);
            }
            logins.note_wrong_password(attempt)?;
        } else {
            logins.note_unknown_name(attempt)?;
        }
        // The name is not logged, since people sometimes type their password there.
        tracing::info!(player = account.map(|it| tracing::field::display(it.player.id)), %address, "wrong password");
        Ok(None)
    }

    /// Runs `write` and then closes the sockets that use `tokens`. It is spawned, so that a cancelled request cannot
    /// stop it between the two.
    async fn write_and_disconnect(
        &self,
        player: Uuid,
        tokens: Revoked,
        code: u16,
        write: impl Future<Output = Result<(), Error>> + Send + 'static,
    ) -> Result<(), Error> {
        let services = self.services.clone();
        let writing = tokio::spawn(async move {
            write.await?;
            services.coordinator.broadcast(Broadcast::Revoked { player, revoked: tokens, code });
            Ok(())
        });
        writing.await.unwrap_or_else(|_| Err(unavailable()))
    }
}

fn wrong_password() -> Error {
    Error::new(ErrorCode::WrongPassword, "wrong password")
}
