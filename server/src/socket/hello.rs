//! Finding out who a connection is.

use boardwire_protocol::request::Hello;
use boardwire_protocol::{Error, ErrorCode, Name, Player, VERSION, close};
use uuid::Uuid;

use super::session::Session;
use crate::connection::Reply;
use crate::refusal::{bad_message, bad_token};
use crate::time::UnixMs;
use crate::token::{self, TokenHash};

struct Recognised {
    player: Player,
    token: String,
    is_new: bool,
}

impl Session<'_> {
    pub(super) async fn hello(&mut self, hello: Hello, reply: Reply) {
        if self.connection.identity().is_some() {
            return reply
                .refuse(bad_message("this connection has already said hello; open another to be someone else"));
        }
        let revision = self.limits.sanctions.revision();
        match self.recognise(hello).await {
            Ok(Recognised { player, token, is_new }) => {
                self.log_hello(&player);
                self.member = Some(player.id);
                if !self.service.admit(reply, player, token, is_new).await {
                    self.depart();
                } else if self.limits.sanctions.revision() != revision {
                    self.sockets.look_again(self.connection, self.address).await;
                }
            }
            Err(error) => {
                self.depart();
                let is_banned = error.code == ErrorCode::Banned;
                reply.refuse(error);
                if is_banned {
                    self.connection.close(close::BANNED);
                }
            }
        }
    }

    /// This line is how an operator finds an abuser's address, but in a load test it would flood the log.
    fn log_hello(&self, Player { id, name, .. }: &Player) {
        if self.limits.rates_are_on() {
            tracing::info!(player = %id, name, address = %self.address, "said hello");
        } else {
            tracing::debug!(player = %id, name, address = %self.address, "said hello");
        }
    }

    async fn recognise(&mut self, hello: Hello) -> Result<Recognised, Error> {
        if let Some(asked) = hello.protocol.filter(|&asked| asked != i64::from(VERSION)) {
            let message = format!("this server speaks protocol {VERSION}, not {asked}");
            return Err(Error::new(ErrorCode::UnsupportedProtocol, message));
        }
        self.limits.sanctions.check_address(self.address)?;
        match (hello.token, hello.name) {
            (Some(token), _) => self.resume(token).await,
            (None, Some(name)) => self.add_guest(name.parse()?, hello.bot.unwrap_or(false)).await,
            (None, None) => Err(bad_message("hello needs a name or a token")),
        }
    }

    async fn add_guest(&self, name: Name, bot: bool) -> Result<Recognised, Error> {
        self.limits.guests.take(self.address)?;
        let (player, token) = (Player::new(Uuid::new_v4(), name.into(), true, bot), token::generate());
        self.service.store.add_guest(&player, TokenHash::of(&token), UnixMs::now()).await?;
        Ok(Recognised { player, token, is_new: true })
    }

    async fn resume(&mut self, token: String) -> Result<Recognised, Error> {
        let store = &self.service.store;
        let owner = async || store.token_owner(TokenHash::of(&token), UnixMs::now()).await?.ok_or_else(bad_token);
        let id = owner().await?.id;
        self.limits.sanctions.check_player(id)?;
        self.member = Some(id);
        self.service.arrive(id, self.connection);
        // Asked again now that the lobby has the connection: a revocation either shows here or finds it there.
        let player = owner().await?;
        Ok(Recognised { player, token, is_new: false })
    }
}
