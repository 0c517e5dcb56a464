//! What one client, and all of them together, may take of the server.

mod address;
mod depth;
mod files;
mod logins;
mod rate;
pub(crate) mod sanctions;
mod settings;
mod slots;

use std::sync::Arc;

use boardwire_protocol::api::ChatAccess;
use boardwire_protocol::{Error, ErrorCode, Player};
use uuid::Uuid;

pub(crate) use address::{Address, parse_ip};
pub(crate) use depth::check_depth;
pub(crate) use files::FileBudget;
pub(crate) use rate::{Bucket, Limiter, Rate};
pub(crate) use settings::{LimitSettings, Times};
pub(crate) use slots::{Slot, Slots, SlotsFull};

use super::connection::Connection;
use crate::support::errors::not_allowed;
use crate::support::units::Switch;
use address::Proxies;
use logins::Logins;
use sanctions::Sanctions;

pub(crate) struct Limits {
    pub settings: LimitSettings,
    pub files: FileBudget,
    pub proxies: Proxies,
    pub sanctions: Sanctions,
    /// `None` when rate limits are off.
    pub messages: Option<Rate>,
    chat: Limiter<Uuid>,
    pub guests: Limiter<Address>,
    pub rooms: Limiter<Address>,
    pub sign_ups: Limiter<Address>,
    pub reports: Limiter<Address>,
    pub logins: Logins,
}

impl Limits {
    pub(crate) fn new(settings: LimitSettings, files: FileBudget) -> Arc<Limits> {
        let clients = &settings.clients;
        let on = |rate| (clients.rate_limits == Switch::On).then_some(rate);
        let by_address = |rate, setting, what| Limiter::new(on(rate), setting, what);
        Arc::new(Limits {
            files,
            proxies: Proxies(clients.trusted_proxies.concat()),
            sanctions: Sanctions::default(),
            messages: on(clients.message_rate),
            chat: Limiter::new(on(clients.chat_rate), "chat_rate", "chat lines"),
            guests: by_address(clients.guest_rate, "guest_rate", "new guests from your address"),
            rooms: by_address(clients.room_rate, "room_rate", "new rooms from your address"),
            sign_ups: by_address(clients.sign_up_rate, "sign_up_rate", "sign-ups from your address"),
            reports: by_address(clients.report_rate, "report_rate", "reports from your address"),
            logins: Logins::new(on(clients.failed_login_rate), on(clients.address_failed_login_rate)),
            settings,
        })
    }

    /// Charges for a line of chat, if the player may say one.
    pub(crate) fn admit_chat(&self, player: &Player) -> Result<(), Error> {
        match self.settings.chat {
            ChatAccess::Off => Err(not_allowed("chat is off on this server")),
            ChatAccess::Accounts if player.guest => {
                Err(Error::new(ErrorCode::AccountRequired, "on this server, chat needs an account"))
            }
            _ => self.sanctions.check_chat(player.id).and_then(|()| self.chat.take(player.id)),
        }
    }

    pub(crate) fn close_if_banned(&self, connection: &Connection, address: Address) {
        let (sanctions, player) = (&self.sanctions, connection.identity().map(|identity| identity.player.id));
        if sanctions.check_address(address).is_err() || player.is_some_and(|id| sanctions.check_player(id).is_err()) {
            tracing::info!(player = player.map(tracing::field::display), %address, "closed a banned socket");
            connection.close(boardwire_protocol::close::BANNED);
        }
    }

    pub(crate) fn rates_are_on(&self) -> bool {
        self.settings.clients.rate_limits == Switch::On
    }

    pub(crate) fn max_sockets(&self) -> usize {
        self.settings.max_connections.map_or(self.files.sockets, |asked| asked.min(self.files.sockets))
    }

    /// A cap on one address holds only while rate limits are on.
    pub(crate) fn per_address(&self, cap: usize) -> usize {
        if self.rates_are_on() { cap } else { usize::MAX }
    }

    pub(crate) fn slots(&self, in_all: usize, per_address: usize) -> Arc<Slots> {
        Slots::new(in_all, self.per_address(per_address))
    }

    pub(crate) fn connection_slots(&self, in_all: usize) -> Arc<Slots> {
        self.slots(in_all, self.settings.clients.max_connections_per_address.unwrap_or(self.files.per_address()))
    }

    #[cfg(test)]
    pub(crate) fn by_default() -> Arc<Limits> {
        use clap::{Args, FromArgMatches};

        let matches = LimitSettings::augment_args(clap::Command::new("test")).get_matches_from(["test"]);
        Limits::new(LimitSettings::from_arg_matches(&matches).unwrap(), FileBudget::of(1_024, 0))
    }
}
