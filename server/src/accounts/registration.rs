//! Registering an account, either as a new player or by converting a guest.

use boardwire_protocol::api::{Credentials, Registration, Session};
use boardwire_protocol::{Error, ErrorCode, Name, Player, close};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::passwords::NewPassword;
use super::{Accounts, name_key, names};
use crate::domain::confusables::looks_like_a_slash;
use crate::net::limits::Address;
use crate::sessions::Revoked;
use crate::store::Account;
use crate::support::time::UnixMs;
use crate::support::token::{self, TokenHash};

/// Who may register.
pub(crate) struct RegistrationPolicy {
    pub mode: Registration,
    /// Hashes are compared, so that the time taken does not show even the code's length.
    code: Option<[u8; 32]>,
}

impl RegistrationPolicy {
    pub(crate) fn new(mode: Registration, code: Option<&str>) -> RegistrationPolicy {
        RegistrationPolicy { mode, code: code.map(hash_code) }
    }

    fn check_not_closed(&self) -> Result<(), Error> {
        let closed = || Error::new(ErrorCode::RegistrationClosed, "this server takes no new accounts; play as a guest");
        (self.mode != Registration::Closed).then_some(()).ok_or_else(closed)
    }

    fn check_code(&self, given: Option<&str>) -> Result<(), Error> {
        let complaint = match (self.code, given) {
            _ if self.mode == Registration::Open => return Ok(()),
            (Some(code), Some(given)) if code[..].ct_eq(&hash_code(given)).into() => return Ok(()),
            (_, Some(_)) => "that is not this server's registration code",
            (_, None) => "registering on this server takes a code; ask whoever runs it",
        };
        Err(Error::new(ErrorCode::WrongRegistrationCode, complaint))
    }
}

fn hash_code(code: &str) -> [u8; 32] {
    Sha256::digest(code.trim().nfkc().collect::<String>()).into()
}

impl Accounts {
    /// If `token` is a guest's, that player becomes the account and keeps the token, so that their game goes on.
    pub(crate) async fn register(
        &self,
        credentials: Credentials,
        token: Option<&str>,
        address: Address,
    ) -> Result<Session, Error> {
        self.registration_policy.check_not_closed()?;
        let name: Name = credentials.name.parse()?;
        let password = NewPassword::check(&credentials.password)?;
        // Charged before the registration code is checked, so that guessing the code is rate-limited too.
        self.limits.sign_ups.take(address)?;
        self.registration_policy.check_code(credentials.code.as_deref())?;
        self.check_name_is_free(name.as_str(), Uuid::nil()).await?;
        let password_hash = self.passwords.hash(password, address).await?;

        let guest = self.guest_of_token(token).await?;
        let (id, bot, token) = match &guest {
            Some((guest, token)) => (guest.id, guest.bot, token.to_string()),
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
        match guest {
            // A socket's identity cannot change, so the guest's sockets are told to reconnect.
            Some(_) => self.write_and_disconnect(id, Revoked::All, close::RESTARTING, add).await?,
            None => add.await?,
        }
        self.limits.logins.note_success(attempt);
        tracing::info!(player = %id, name = player.name, %address, "registered");
        Ok(Session::new(player, token))
    }

    /// A token that is not a guest's is ignored, since a page sends whatever it has, even an expired one.
    async fn guest_of_token<'a>(&self, token: Option<&'a str>) -> Result<Option<(Player, &'a str)>, Error> {
        let Some(token) = token.map(str::trim) else { return Ok(None) };
        let owner = self.services.store.token_owner(TokenHash::of(token), UnixMs::now()).await?;
        Ok(owner.filter(|player| player.guest).map(|guest| (guest, token)))
    }

    /// It may look like the present name of `player`.
    pub(super) async fn check_name_is_free(&self, name: &str, player: Uuid) -> Result<(), Error> {
        let store = &self.services.store;
        if names::is_reserved(name) {
            return Err(taken(name));
        }
        if let Some(other) = store.look_alike_other_than(name, player).await? {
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

pub(super) fn taken(name: &str) -> Error {
    Error::new(ErrorCode::NameTaken, format!("the name {name} is taken"))
}
