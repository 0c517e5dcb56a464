//! What a new account needs, which depends on how the server takes registrations.

use anyhow::{Result, bail};
use boardwire_client::{Error, ServerAddress};
use boardwire_protocol::api::{Registration, ServerInfo};

use crate::advice::explain;
use crate::api::Api;

/// Asking this first finds a closed or absent server before anything is typed.
pub(super) fn needs_code(server: &ServerAddress) -> Result<bool> {
    match Api::new(server, None).get::<ServerInfo>("server", &[]).map(|info| info.registration) {
        Ok(Registration::Closed) => {
            bail!("{server} takes no new accounts. You can play as a guest, or `boardwire login` if you have one")
        }
        Ok(registration) => Ok(registration == Registration::Code),
        // Registering will get the same answer, if it matters.
        Err(Error::Refused(_)) => Ok(false),
        Err(error) => Err(explain(server, error)),
    }
}
