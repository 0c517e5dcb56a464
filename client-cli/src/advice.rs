//! What went wrong with a server, and what to do about it.

use anyhow::anyhow;
use boardwire_client::{Error, ServerAddress};
use boardwire_protocol::close;

pub(crate) const GET_AN_ACCOUNT: &str = "run `boardwire register` or `boardwire login` first";

pub(crate) fn explain(server: &ServerAddress, error: Error) -> anyhow::Error {
    match error {
        _ if error.is_bad_token() || matches!(error, Error::Closed(close::TOKEN_REVOKED)) => anyhow!(
            "your token for {server} has expired or was revoked. Run `boardwire login` again, replace it if it came \
             from --token or BOARDWIRE_TOKEN, or add --guest"
        ),
        Error::Unreachable(_) | Error::Network(_) if server.is_loopback() => anyhow!(
            "no server at {server}: {error}. Start one with `boardwire-server` (or `cargo run --release`), \
             name another with --server, or play without one with `boardwire local gomoku`"
        ),
        Error::Unreachable(_) | Error::Network(_) => {
            anyhow!("no server at {server}: {error}. Check the address and that it is running")
        }
        Error::Refused(_) => error.into(),
        other => anyhow!("cannot use {server}: {other}"),
    }
}
