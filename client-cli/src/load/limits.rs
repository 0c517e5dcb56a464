//! The limits that a large run meets, and what to change.

use std::io::ErrorKind;

use anyhow::{Context, Result, anyhow, ensure};
use boardwire_client::{Error, ServerAddress};
use boardwire_protocol::ErrorCode;

use crate::errors;

pub(super) const RATE_LIMITED: &str =
    "the server is limiting these bots; for a load test, start it with `--rate-limits off`";
const MORE_FILES: &str = "raise the hard limit that `ulimit -Hn` shows (`nofile` in /etc/security/limits.conf, \
                          or `--ulimit nofile=N` for a container), or lower --games or --spectators";
const MORE_PORTS: &str = "widen the range (on Linux, `sysctl net.ipv4.ip_local_port_range=\"1024 65535\"`), \
                          or lower --games, --spectators or --churn";
/// Standard streams, the runtime's own, and name look-ups.
const SPARE_FILES: u64 = 32;
/// `EMFILE`, which has no `ErrorKind`.
const TOO_MANY_OPEN_FILES: i32 = 24;

pub(super) fn raise_open_files(connections: u32) -> Result<()> {
    let limit = rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the open-file limit")?;
    let needed = u64::from(connections) + SPARE_FILES;
    ensure!(needed <= limit, "this run needs {needed} open files and may have {limit}; {MORE_FILES}");
    Ok(())
}

/// What to change, if a connection failed because this machine has run out of something.
pub(super) fn explain_exhaustion(error: &Error) -> Option<anyhow::Error> {
    let Error::Unreachable(cause) = error else { return None };
    match cause.kind() {
        ErrorKind::AddrNotAvailable | ErrorKind::AddrInUse => Some(anyhow!("out of local ports; {MORE_PORTS}")),
        _ => (cause.raw_os_error() == Some(TOO_MANY_OPEN_FILES)).then(|| anyhow!("out of open files; {MORE_FILES}")),
    }
}

pub(super) fn is_rate_limit(error: &Error) -> bool {
    match error {
        Error::Refused(refusal) => refusal.code == ErrorCode::RateLimited,
        Error::Network(cause) => cause.starts_with("HTTP 429"),
        _ => false,
    }
}

/// Why a bot could not connect, after `connected` others did.
pub(super) fn explain(server: &ServerAddress, error: Error, connected: u32) -> anyhow::Error {
    match error {
        _ if is_rate_limit(&error) => anyhow!(RATE_LIMITED),
        _ if connected == 0 => errors::explain(server, error),
        _ => explain_exhaustion(&error).unwrap_or_else(|| {
            anyhow!(
                "{server} took {connected} connections and then no more: {error}. \
                 Check its log and its open-file limit, or give a longer --ramp"
            )
        }),
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    #[test]
    fn each_limit_says_what_to_change() {
        let refusal = boardwire_protocol::Error::new(ErrorCode::RateLimited, "slow down");
        for (error, advice) in [
            (Error::Unreachable(io::Error::from_raw_os_error(TOO_MANY_OPEN_FILES)), "ulimit -Hn"),
            (Error::Unreachable(ErrorKind::AddrNotAvailable.into()), "ip_local_port_range"),
            (Error::Refused(refusal), "--rate-limits off"),
            (Error::Network("no answer".into()), "its open-file limit"),
        ] {
            let said = explain(&"127.0.0.1:1".parse().unwrap(), error, 500).to_string();
            assert!(said.contains(advice), "{said}");
        }
    }
}
