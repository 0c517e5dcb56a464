use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use boardwire_protocol::{BadRoomId, RoomId};
use tokio_tungstenite::tungstenite::http::Uri;

/// The port that `boardwire-server` listens on unless told otherwise.
const DEFAULT_PORT: u16 = 8080;

/// Where a server is. It parses from `host`, `host:port`, or an `http`, `https`, `ws` or `wss` URL, and displays as
/// the address of the server's site.
///
/// ```
/// use boardwire_client::ServerAddress;
///
/// assert_eq!("localhost".parse::<ServerAddress>()?.to_string(), "http://localhost:8080");
/// assert_eq!("wss://example.com/ws".parse::<ServerAddress>()?.to_string(), "https://example.com");
/// # Ok::<(), boardwire_client::BadAddress>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    secure: bool,
    /// The host, with its port unless that is the scheme's own.
    authority: String,
    /// The path under which a proxy serves it, with no trailing slash.
    prefix: String,
    loopback: bool,
}

impl ServerAddress {
    /// The link that invites someone to `room`.
    pub fn room_link(&self, room: RoomId) -> String {
        format!("{self}/room/{room}")
    }

    /// Whether the address means "this machine", and so is of no use on another.
    pub fn is_loopback(&self) -> bool {
        self.loopback
    }

    pub(crate) fn socket_url(&self) -> String {
        format!("{}://{}{}/ws", if self.secure { "wss" } else { "ws" }, self.authority, self.prefix)
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}{}", if self.secure { "https" } else { "http" }, self.authority, self.prefix)
    }
}

impl FromStr for ServerAddress {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<ServerAddress, BadAddress> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("", text.trim()));
        let (secure, scheme_port) = match scheme.to_ascii_lowercase().as_str() {
            "" | "http" | "ws" => (false, 80),
            "https" | "wss" => (true, 443),
            _ => return Err(BadAddress::Scheme),
        };
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| BadAddress::Form)?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(BadAddress::Form)?;
        let after_host = uri.authority().and_then(|all| all.as_str().strip_prefix(host)).ok_or(BadAddress::Form)?;
        let port = match after_host.strip_prefix(':') {
            Some(port) => port.parse().ok().filter(|&port| port != 0).ok_or(BadAddress::Port)?,
            None if scheme.is_empty() => DEFAULT_PORT,
            None => scheme_port,
        };

        let host = host.to_ascii_lowercase();
        let ip = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let loopback = host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified());
        let path = uri.path().trim_end_matches('/');
        let prefix = path.rsplit_once("/room/").map(|(prefix, _)| prefix).or(path.strip_suffix("/ws")).unwrap_or(path);
        let authority = if port == scheme_port { host } else { format!("{host}:{port}") };
        Ok(ServerAddress { secure, authority, prefix: prefix.to_owned(), loopback })
    }
}

/// A room as someone passed it on: its code, or a link that also names the server.
///
/// ```
/// use boardwire_client::Invite;
///
/// let invite: Invite = "https://example.com/room/k3x9qm2d7t".parse()?;
/// assert_eq!(invite.server, Some("https://example.com".parse()?));
/// assert_eq!(invite.room.as_str(), "k3x9qm2d7t");
/// # Ok::<(), boardwire_client::BadAddress>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invite {
    /// The link's server. `None` if only a code was given.
    pub server: Option<ServerAddress>,
    /// The room to join or watch.
    pub room: RoomId,
}

impl FromStr for Invite {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Invite, BadAddress> {
        // Links are copied out of sentences and chat apps along with what surrounds them.
        let text =
            text.trim().trim_start_matches(['<', '(', '"', '\'']).trim_end_matches(['>', ')', '"', '\'', '.', ',']);
        match text.rsplit_once("/room/") {
            Some((server, rest)) => {
                let code = rest.split(['/', '?', '#']).next().unwrap_or(rest);
                Ok(Invite { server: Some(server.parse()?), room: code.parse()? })
            }
            None if text.contains('/') => Err(BadAddress::NotARoomLink),
            None => Ok(Invite { server: None, room: text.parse()? }),
        }
    }
}

/// Why a text is not a [`ServerAddress`] or an [`Invite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadAddress {
    /// It is neither a host nor a URL.
    #[error("a server is host:port or a URL, such as 127.0.0.1:8080 or https://example.com")]
    Form,
    /// The URL's scheme is not `http`, `https`, `ws` or `wss`.
    #[error("a server's URL starts with http://, https://, ws:// or wss://")]
    Scheme,
    /// The port is not a number from 1 to 65535.
    #[error("a port is a number from 1 to 65535")]
    Port,
    /// It is a link, but not to a room.
    #[error("a room's link ends in /room/ and its code")]
    NotARoomLink,
    /// The room's code is malformed.
    #[error(transparent)]
    Code(#[from] BadRoomId),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_address_leads_to_the_socket() {
        for (typed, url) in [
            (" localhost:9000\n", "ws://localhost:9000/ws"),
            ("Example.com", "ws://example.com:8080/ws"),
            ("[::1]:81", "ws://[::1]:81/ws"),
            ("http://example.com/", "ws://example.com/ws"),
            ("HTTPS://example.com:443", "wss://example.com/ws"),
            ("ws://example.com:81/ws", "ws://example.com:81/ws"),
            ("wss://example.com/games/ws/", "wss://example.com/games/ws"),
            ("https://example.com/room/k3x9qm2d7t?x=1", "wss://example.com/ws"),
        ] {
            assert_eq!(typed.parse::<ServerAddress>().unwrap().socket_url(), url);
        }
    }

    #[test]
    fn a_bad_address_says_which_part_is_wrong() {
        for (typed, error) in [
            ("", BadAddress::Form),
            ("two words", BadAddress::Form),
            ("ada@example.com", BadAddress::Form),
            ("ftp://example.com", BadAddress::Scheme),
            ("example.com:99999", BadAddress::Port),
            ("example.com:http", BadAddress::Port),
        ] {
            assert_eq!(typed.parse::<ServerAddress>(), Err(error), "{typed}");
        }
    }

    #[test]
    fn an_invite_is_a_code_or_a_pasted_link() {
        let server: ServerAddress = "https://example.com/games".parse().unwrap();
        let room = "k3x9qm2d7t".parse().unwrap();
        assert_eq!("K3X9QM2D7T".parse(), Ok(Invite { server: None, room }));
        let link = server.room_link(room);
        for pasted in [format!("<{link}>."), format!("{link}/?from=chat#board"), link] {
            assert_eq!(pasted.parse(), Ok(Invite { server: Some(server.clone()), room }));
        }
        assert_eq!("https://example.com".parse::<Invite>(), Err(BadAddress::NotARoomLink));
    }
}
