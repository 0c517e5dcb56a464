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
        Error::Tls(ref cause) => anyhow!("cannot use {server}: {error}{}", about_tls(cause)),
        Error::Refused(_) => error.into(),
        other => anyhow!("cannot use {server}: {other}"),
    }
}

fn about_tls(cause: &str) -> &'static str {
    if ["UnknownIssuer", "BadSignature", "root CA"].iter().any(|sign| cause.contains(sign)) {
        ". Its certificate is not from an authority that this machine trusts; to trust a private one, set \
         SSL_CERT_FILE to that authority's PEM file"
    } else if cause.contains("CaUsedAsEndEntity") {
        ". Its certificate is marked as an authority's; the server needs one made with CA:FALSE"
    } else if cause.contains("corrupt message") {
        ". It may not use TLS on that port; try http://"
    } else {
        ""
    }
}
