//! Registering, logging in and out, changing a password and deleting an account.

mod authority;
mod guest_records;
pub(crate) mod my_bots;
mod names;
mod passwords;
mod registration;
mod registration_policy;

use std::sync::Arc;

use boardwire_protocol::api::{Credentials, Session};
use boardwire_protocol::{Error, ErrorCode, close};
use uuid::Uuid;

pub(crate) use authority::Caller;
pub(crate) use names::name_key;
pub(crate) use passwords::hash_new_password;
pub(crate) use registration_policy::RegistrationPolicy;

use crate::net::limits::{Address, Limits};
use crate::sessions::{Broadcast, Revoked, Services};
use crate::store::Account;
use crate::support::errors::unavailable;
use crate::support::time::UnixMs;
use crate::support::token::{self, TokenHash};
use passwords::{NewPassword, Passwords};

pub(crate) struct Accounts {
    services: Arc<Services>,
    limits: Arc<Limits>,
    pub registration_policy: RegistrationPolicy,
    passwords: Passwords,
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
        self.revoke(player.id, Revoked::One(token), async move { Ok(services.store.remove_token(token).await?) }).await
    }

    pub(crate) async fn log_out_everywhere(&self, Caller { player, .. }: Caller) -> Result<(), Error> {
        let services = self.services.clone();
        self.revoke(player.id, Revoked::All, async move { Ok(services.store.remove_tokens_of(player.id).await?) }).await
    }

    /// Revokes every token but the caller's.
    pub(crate) async fn change_password(&self, caller: Caller, password: &str, new: &str) -> Result<(), Error> {
        let account = self.confirm(&caller, password).await?;
        let hash = self.passwords.hash(NewPassword::check(new)?, caller.address).await?;
        self.check_again(&caller).await?;
        let (services, kept) = (self.services.clone(), caller.token);
        let change = async move {
            services.store.set_password(&account, hash, kept).await?.then_some(()).ok_or_else(wrong_password)
        };
        self.revoke(caller.player.id, Revoked::AllBut(kept), change).await
    }

    pub(crate) async fn delete(&self, caller: Caller, password: &str) -> Result<(), Error> {
        let (services, id) = (self.services.clone(), self.confirm(&caller, password).await?.player.id);
        self.check_again(&caller).await?;
        if !services.rooms_of(id).await?.is_empty() {
            return Err(Error::new(ErrorCode::AlreadyPlaying, "finish or leave your game before deleting the account"));
        }
        self.revoke(id, Revoked::All, async move {
            let bots: Vec<_> = services.store.bots_of(id).await?.iter().map(|bot| bot.player.id).collect();
            services.store.delete_account(id, UnixMs::now()).await?;
            services.coordinator.broadcast(Broadcast::AccountDeleted { account: id, bots });
            tracing::info!(player = %id, "account deleted");
            Ok(())
        })
        .await
    }

    async fn confirm(&self, caller: &Caller, password: &str) -> Result<Account, Error> {
        if caller.player.guest {
            return Err(Error::new(ErrorCode::AccountRequired, "a guest has no password"));
        }
        self.verify(&caller.player.name, password, caller.address).await?.ok_or_else(wrong_password)
    }

    /// The account, if that is its password. Only failures are charged for.
    async fn verify(&self, name: &str, password: &str, address: Address) -> Result<Option<Account>, Error> {
        let (logins, key) = (&self.limits.logins, name_key(name));
        let (attempt, account) = (logins.attempt(address, &key), self.services.store.account(&key).await?);
        if let Some(Account { password_hash, .. }) = &account {
            logins.check(attempt)?;
            if self.passwords.matches(password, password_hash, address).await? {
                // Asked again, or guesses sent all at once would each be let through before the first had failed.
                logins.check(attempt)?;
                logins.note_success(attempt);
                return Ok(account);
            }
            logins.note_wrong_password(attempt)?;
        } else {
            logins.note_unknown_name(attempt)?;
        }
        // Not the name as it was typed, which is sometimes the password.
        tracing::info!(player = account.map(|it| tracing::field::display(it.player.id)), %address, "wrong password");
        Ok(None)
    }

    async fn revoke(
        &self,
        player: Uuid,
        revoked: Revoked,
        write: impl Future<Output = Result<(), Error>> + Send + 'static,
    ) -> Result<(), Error> {
        self.write_and_disconnect(player, revoked, close::TOKEN_REVOKED, write).await
    }

    /// Makes a write about tokens and closes their sockets, in a task of its own so that a caller who hangs up cannot
    /// leave the one done without the other.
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
