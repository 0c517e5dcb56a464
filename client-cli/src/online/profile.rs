use anyhow::Result;
use boardwire_client::{Client, Identity, Invite, ServerAddress};
use boardwire_games::OpeningRule;
use boardwire_protocol::Name;

use super::saved::{SavedGuest, Slots};
use crate::args::Options;
use crate::errors::explain;

/// The server to connect to, and whom to connect as.
pub(crate) struct Profile {
    pub(super) server: ServerAddress,
    /// `None` for a guest.
    pub(super) token: Option<String>,
    pub(super) name: Name,
    pub(super) name_was_given: bool,
    pub(super) bot: bool,
}

impl Profile {
    pub(crate) fn person(options: &Options, invite: Option<&Invite>) -> Result<Profile> {
        Profile::new(options, invite, options.name_or_default(), false)
    }

    pub(crate) fn bot(options: &Options, invite: Option<&Invite>, default_name: Name) -> Result<Profile> {
        Profile::new(options, invite, options.name.clone().unwrap_or(default_name), true)
    }

    fn new(options: &Options, invite: Option<&Invite>, name: Name, bot: bool) -> Result<Profile> {
        let server = options.server(invite);
        Ok(Profile { token: options.token(&server, bot)?, server, name, name_was_given: options.name.is_some(), bot })
    }

    /// Whether a guest that a killed process left could be this one. A bot's name says its level, so it always counts.
    pub(super) fn matches_guest(&self, saved: &SavedGuest) -> bool {
        saved.bot == self.bot && (!(self.name_was_given || self.bot) || saved.name == self.name.as_str())
    }

    /// The account's token, or else that of the guest who has played here under this name.
    pub(crate) fn known_token(&self) -> Option<String> {
        self.token.clone().or_else(|| Some(Slots::of(&self.server).ok()?.guest_named(self.name.as_str())?.1))
    }

    pub(super) async fn connect(&self) -> Result<Client> {
        let identity = match self.token.clone() {
            Some(token) => Identity::token(token),
            None if self.bot => Identity::bot(self.name.clone()),
            None => Identity::guest(self.name.clone()),
        };
        self.connect_as(identity).await.map_err(|error| explain(&self.server, error))
    }

    pub(super) async fn connect_as(&self, identity: Identity) -> Result<Client, boardwire_client::Error> {
        Client::connect(self.server.clone(), identity.supporting(OpeningRule::ALL.iter().copied())).await
    }
}
