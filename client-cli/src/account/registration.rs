//! Making an account: what the server asks for, and the guest whose games it keeps.

use anyhow::{Result, bail};
use boardwire_client::{Error, ServerAddress};
use boardwire_protocol::api::{Credentials, Registration, ServerInfo, Session};
use boardwire_protocol::{Player, printable};
use ureq::http::Method;

use super::start_session;
use crate::api::Api;
use crate::args::Options;
use crate::errors::explain;
use crate::online::Slots;
use crate::plain::print_line;

/// Called first, so that a server that is down or closed to new accounts is found before anything is typed.
pub(super) fn needs_code(server: &ServerAddress) -> Result<bool> {
    match Api::new(server, None).get::<ServerInfo>("server", &[]).map(|info| info.registration) {
        Ok(Registration::Closed) => {
            bail!("{server} takes no new accounts. You can play as a guest, or `boardwire login` if you have one")
        }
        Ok(registration) => Ok(registration == Registration::Code),
        // If this error matters, the request to register will meet it too.
        Err(Error::Refused(_)) => Ok(false),
        Err(error) => Err(explain(server, error)),
    }
}

/// Upgrades a guest to the account: the guest of `--token`, or else a saved one with the account's or the default name.
pub(super) fn register(server: &ServerAddress, credentials: &Credentials, options: &Options) -> Result<()> {
    let bot = credentials.bot.unwrap_or(false);
    let names = [credentials.name.clone(), options.name_or_default().into()];
    let slots = Slots::of(server).ok().filter(|_| !bot && !options.guest);
    let kept = slots.and_then(|slots| names.iter().find_map(|name| slots.guest_named(name)));
    let given = options.token(server, bot).ok().flatten();
    let guest = given.iter().chain(kept.as_ref().map(|(_, token)| token)).find_map(|token| {
        let player: Player = Api::new(server, Some(token.clone())).get("accounts/current", &[]).ok()?;
        player.guest.then(|| (player, token.clone()))
    });

    let api = Api::new(server, guest.as_ref().map(|(_, token)| token.clone()));
    let session: Session = api.send(Method::POST, "accounts", credentials).map_err(|error| explain(server, error))?;
    let guest = guest.filter(|(guest, _)| guest.id == session.player.id);
    if let Some((slot, _)) = kept.filter(|(_, token)| *token == session.token) {
        slot.erase();
    }
    start_session(server, session, "Registered")?;
    guest.map_or(Ok(()), |(guest, _)| {
        print_line(&format!(
            "The games that you played as the guest {} are this account's now.",
            printable(&guest.name)
        ))
    })
}
