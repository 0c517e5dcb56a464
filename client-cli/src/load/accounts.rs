//! The accounts that play a rated run.

use anyhow::{Context, Result};
use boardwire_client::Error;
use boardwire_protocol::ErrorCode;
use boardwire_protocol::api::{Credentials, Session};
use ureq::http::Method;

use super::http::{self, Http};
use super::run::Run;

/// One for each player, or none if the run is not rated.
pub(super) fn register(run: &Run, http: &Http) -> Result<Vec<Session>> {
    let count = if run.args.rated { 2 * run.args.games } else { 0 };
    let names: Vec<_> = (1..=count).map(|number| format!("{} {number}", run.name.as_str())).collect();
    let password = format!("{:032x}", rand::random::<u128>());
    let registered = http::for_each(&names, |name| {
        let mut credentials = Credentials::new(name.clone(), password.clone());
        credentials.bot = Some(true);
        let post = |path| http.ask(|api| api.send(Method::POST, path, &credentials));
        let session = match post("accounts")? {
            // An attempt that seemed to fail had worked.
            Err(refusal) if refusal.code == ErrorCode::NameTaken => post("sessions")?,
            session => session,
        };
        Ok(session.map_err(Error::Refused)?)
    });
    registered.context("cannot register the bots")
}
