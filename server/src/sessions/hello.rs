//! Finding out who a connection is.

use std::sync::Arc;

use boardwire_protocol::request::Hello;
use boardwire_protocol::{Error, ErrorCode, Name, Player, VERSION, close};
use uuid::Uuid;

use super::{Services, close_revoked};
use crate::domain::supports::Supports;
use crate::net::connection::{Connection, Reply};
use crate::net::limits::{Address, Limits};
use crate::support::errors::{bad_message, bad_token};
use crate::support::time::UnixMs;
use crate::support::token::{self, TokenHash};

/// One connection's stay on the server. Dropping it makes the connection depart.
pub(crate) struct Session<'a> {
    pub services: &'a Arc<Services>,
    pub limits: &'a Limits,
    pub connection: &'a Arc<Connection>,
    pub address: Address,
    /// The player under whom the registry has the connection.
    pub player: Option<Uuid>,
}

/// A `hello` whose player is known, and which is yet to be answered.
pub(crate) struct Arrival {
    pub reply: Reply,
    pub player: Player,
    pub token: String,
    pub supports: Supports,
    /// A new guest has no history to look up.
    pub is_new: bool,
}

impl Services {
    pub(crate) fn depart(&self, player: Uuid, connection: &Connection) {
        self.registry.remove(player, connection);
        self.coordinator.leave(player, connection);
    }

    async fn enter(self: Arc<Services>, arrival: Arrival) {
        let (player, connection) = (arrival.player.id, arrival.reply.connection().clone());
        let is_new = arrival.is_new;
        self.coordinator.enter(arrival).await;
        if connection.identity().is_none() {
            self.depart(player, &connection);
        } else if !is_new {
            self.registry.refresh_invitations([player]);
        }
    }
}

impl Session<'_> {
    pub(crate) async fn hello(&mut self, hello: Hello, reply: Reply) {
        if self.connection.identity().is_some() {
            return reply
                .refuse(bad_message("this connection has already said hello; open another to be someone else"));
        }
        let (revision, is_new) = (self.limits.sanctions.revision(), hello.token.is_none());
        let supports = hello.supports.iter().flatten().copied().collect();
        let (player, token) = match self.recognise(hello).await {
            Ok(recognised) => recognised,
            Err(error) => return self.refuse(reply, error),
        };
        self.log_hello(&player);
        // In a task of its own, so that a socket that closes meanwhile cannot leave its player present.
        tokio::spawn(self.services.clone().enter(Arrival { reply, player, token, supports, is_new })).await.ok();
        // An operator's command that came during the `hello` may have missed this connection.
        if self.limits.sanctions.revision() != revision {
            self.limits.close_if_banned(self.connection, self.address);
            if close_revoked(&self.services.store, std::slice::from_ref(self.connection)).await.is_err() {
                self.connection.close(close::RESTARTING);
            }
        }
    }

    fn refuse(&mut self, reply: Reply, error: Error) {
        self.depart();
        let is_banned = error.code == ErrorCode::Banned;
        reply.refuse(error);
        if is_banned {
            self.connection.close(close::BANNED);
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

    async fn recognise(&mut self, hello: Hello) -> Result<(Player, String), Error> {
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

    async fn add_guest(&mut self, name: Name, bot: bool) -> Result<(Player, String), Error> {
        self.limits.guests.take(self.address)?;
        let (player, token) = (Player::new(Uuid::new_v4(), name.into(), true, bot), token::generate());
        self.services.store.add_guest(&player, TokenHash::of(&token), UnixMs::now()).await?;
        self.arrive(player.id);
        Ok((player, token))
    }

    async fn resume(&mut self, token: String) -> Result<(Player, String), Error> {
        let store = &self.services.store;
        let owner = async || store.token_owner(TokenHash::of(&token), UnixMs::now()).await?.ok_or_else(bad_token);
        let id = owner().await?.id;
        self.limits.sanctions.check_player(id)?;
        self.arrive(id);
        self.services.registry.read_blocks(store, &[id]).await?;
        // Asked again now that the registry has the connection: a revocation either shows here or finds it there.
        Ok((owner().await?, token))
    }

    fn arrive(&mut self, player: Uuid) {
        self.player = Some(player);
        self.services.registry.arrive(player, self.connection);
    }

    fn depart(&mut self) {
        if let Some(player) = self.player.take() {
            self.services.depart(player, self.connection);
        }
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.depart();
    }
}
