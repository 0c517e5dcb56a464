use anyhow::Result;
use boardwire_client::{Client, Identity, Invite, ServerAddress};
use boardwire_protocol::Name;

use super::saved::Saved;
use crate::advice::explain;
use crate::args::Options;

/// Who is coming to which server.
pub(crate) struct Visitor {
    pub(super) server: ServerAddress,
    /// `None` for a guest.
    pub(super) token: Option<String>,
    pub(super) name: Name,
    pub(super) name_was_given: bool,
    pub(super) bot: bool,
}

impl Visitor {
    pub(crate) fn person(options: &Options, invite: Option<&Invite>) -> Result<Visitor> {
        Visitor::new(options, invite, options.name_or_default(), false)
    }

    pub(crate) fn bot(options: &Options, invite: Option<&Invite>, default_name: Name) -> Result<Visitor> {
        Visitor::new(options, invite, options.name.clone().unwrap_or(default_name), true)
    }

    fn new(options: &Options, invite: Option<&Invite>, name: Name, bot: bool) -> Result<Visitor> {
        let server = options.server(invite);
        Ok(Visitor { token: options.token(&server, bot)?, server, name, name_was_given: options.name.is_some(), bot })
    }

    /// Whether a guest that a killed copy left could be this one. A bot's name says its level, so it always counts.
    pub(super) fn could_be(&self, saved: &Saved) -> bool {
        saved.bot == self.bot && (!(self.name_was_given || self.bot) || saved.name == self.name.as_str())
    }

    pub(super) async fn connect(&self) -> Result<Client> {
        let identity = match self.token.clone() {
            Some(token) => Identity::token(token),
            None if self.bot => Identity::bot(self.name.clone()),
            None => Identity::guest(self.name.clone()),
        };
        Client::connect(self.server.clone(), identity).await.map_err(|error| explain(&self.server, error))
    }
}
