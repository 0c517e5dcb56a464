//! Making an account, for a newcomer or for a guest who stays the same player.

use boardwire_protocol::api::{Credentials, Session};
use boardwire_protocol::{Error, ErrorCode, Name, Player, close};
use uuid::Uuid;

use super::passwords::NewPassword;
use super::{Accounts, name_key, names};
use crate::domain::confusables::looks_like_a_slash;
use crate::net::limits::Address;
use crate::sessions::Revoked;
use crate::store::Account;
use crate::support::time::UnixMs;
use crate::support::token::{self, TokenHash};

impl Accounts {
    /// If `token` is a guest's, that player becomes the account and keeps the token, so that a game in progress goes on.
    pub(crate) async fn register(
        &self,
        credentials: Credentials,
        token: Option<&str>,
        address: Address,
    ) -> Result<Session, Error> {
        self.registration_policy.check_not_closed()?;
        let name: Name = credentials.name.parse()?;
        let password = NewPassword::check(&credentials.password)?;
        // Before the code, so that guessing it is limited too.
        self.limits.sign_ups.take(address)?;
        self.registration_policy.check_code(credentials.code.as_deref())?;
        self.check_name_is_free(name.as_str()).await?;
        let password_hash = self.passwords.hash(password, address).await?;

        let (id, bot, token) = match self.guest_with(token).await? {
            Some((guest, token)) => (guest.id, guest.bot, token.to_owned()),
            None => (Uuid::new_v4(), false, token::generate()),
        };
        self.check_bans(id, address).await?;
        let player = Player::new(id, name.into(), false, credentials.bot.unwrap_or(bot));
        let (key, hash, store) = (name_key(&player.name), TokenHash::of(&token), self.services.store.clone());
        let attempt = self.limits.logins.attempt(address, &key);
        let account = Account { player: player.clone(), password_hash };
        let add = async move {
            let added = store.add_account(&account, key, hash, UnixMs::now()).await?;
            added.then_some(()).ok_or_else(|| taken(&account.player.name))
        };
        // A socket's player is fixed, so a guest's are told to connect again.
        self.write_and_disconnect(id, Revoked::All, close::RESTARTING, add).await?;
        self.limits.logins.note_success(attempt);
        tracing::info!(player = %id, name = player.name, %address, "registered");
        Ok(Session::new(player, token))
    }

    /// Any other token is ignored: a page sends the one that it has, which may have expired.
    async fn guest_with<'a>(&self, token: Option<&'a str>) -> Result<Option<(Player, &'a str)>, Error> {
        let Some(token) = token.map(str::trim) else { return Ok(None) };
        let owner = self.services.store.token_owner(TokenHash::of(token), UnixMs::now()).await?;
        Ok(owner.filter(|player| player.guest).map(|guest| (guest, token)))
    }

    async fn check_name_is_free(&self, name: &str) -> Result<(), Error> {
        let store = &self.services.store;
        if names::is_reserved(name) {
            return Err(taken(name));
        }
        if let Some(other) = store.look_alike(name).await? {
            let too_alike = || Error::new(ErrorCode::NameTaken, format!("that name looks too much like {other}"));
            return Err(if name_key(&other) == name_key(name) { taken(name) } else { too_alike() });
        }
        if let Some((owner, _)) = name.rsplit_once(looks_like_a_slash)
            && store.look_alike(owner).await?.is_some()
        {
            return Err(Error::new(ErrorCode::NameTaken, "that name is kept for another account's bots"));
        }
        Ok(())
    }
}

fn taken(name: &str) -> Error {
    Error::new(ErrorCode::NameTaken, format!("the name {name} is taken"))
}
