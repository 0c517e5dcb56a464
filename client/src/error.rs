use std::time::Duration;

use boardwire_protocol::{ErrorCode, close, printable};

/// Why a client cannot do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operating system could not open a connection to the server.
    #[error("{0}")]
    Unreachable(std::io::Error),
    /// The server did not answer, or the connection broke.
    #[error("{0}")]
    Network(String),
    /// TLS could not be set up, as with a certificate that is not trusted.
    #[error("TLS failed: {0}")]
    Tls(String),
    /// Something answered, but not as a Boardwire server does.
    #[error("it does not answer as a Boardwire server does ({0})")]
    NotBoardwire(String),
    /// The server turned down `hello`.
    #[error("{}", printable(&.0.message))]
    Refused(boardwire_protocol::Error),
    /// The server closed the connection with this code.
    #[error("{}", describe_close(*.0))]
    Closed(u16),
    /// The queue of requests is full, so this one was not taken.
    #[error("too many requests are waiting for an answer")]
    Backlog,
    /// The client neither sits in that room nor watches it.
    #[error("this client is not in that room")]
    UnknownRoom,
}

impl Error {
    /// Whether the server does not know the token that it was given.
    pub fn is_bad_token(&self) -> bool {
        matches!(self, Error::Refused(refusal) if refusal.code == ErrorCode::BadToken)
    }

    /// Whether connecting again could help. A proxy answers for a server that is restarting, so that counts.
    pub fn is_passing(&self) -> bool {
        match self {
            Error::Refused(refusal) => matches!(refusal.code, ErrorCode::Unavailable | ErrorCode::RateLimited),
            Error::Closed(code) => !matches!(*code, close::TOKEN_REVOKED | close::BANNED),
            _ => true,
        }
    }

    pub(crate) fn wait_asked_for(&self) -> Duration {
        let asked_ms = if let Error::Refused(refusal) = self { refusal.retry_after_ms } else { None };
        Duration::from_millis(asked_ms.unwrap_or(0).into())
    }
}

fn describe_close(code: u16) -> &'static str {
    match code {
        close::TOO_BIG => "a message was too big for the server",
        close::RESTARTING => "the server is restarting",
        close::FULL => "the server is full",
        close::TOKEN_REVOKED => "this login was revoked",
        close::BANNED => "this player is banned from the server",
        close::TOO_SLOW => "this connection could not keep up",
        _ => "the server closed the connection",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_revoked_token_or_a_ban_stops_reconnecting() {
        let codes = [1000, 1009, 1012, 1013, 4001, 4003, 4008];
        let last: Vec<u16> = codes.into_iter().filter(|&code| !Error::Closed(code).is_passing()).collect();
        assert_eq!(last, [4001, 4003]);
    }
}
