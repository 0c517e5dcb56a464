//! Where a request comes from.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;

use axum::http::HeaderMap;
use ipnet::IpNet;

/// An IPv4 address, or the first 64 bits of an IPv6 one, since a single machine may use all that share them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

#[cfg(test)]
impl Address {
    pub(crate) fn example(host: u8) -> Address {
        Address([192, 0, 2, host].into())
    }
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Address {
        Address(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & u128::MAX << 64).into(),
            ip => ip,
        })
    }
}

impl From<Address> for IpAddr {
    fn from(address: Address) -> IpAddr {
        address.0
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.0.is_ipv6() { "/64" } else { "" })
    }
}

pub(super) fn networks(list: &str) -> Result<Vec<IpNet>, &'static str> {
    let network = |text: &str| text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    let networks: Result<_, _> = list.split([',', ' ']).filter(|text| !text.is_empty()).map(network).collect();
    networks.map_err(|_| "expected addresses or ranges, such as 127.0.0.1,::1,10.0.0.0/8")
}

pub(crate) struct Proxies(pub(super) Vec<IpNet>);

impl Proxies {
    pub(crate) fn include(&self, ip: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&ip.to_canonical()))
    }

    /// Each proxy appends its peer to `X-Forwarded-For`, so the client is the last entry that is not a trusted proxy.
    /// Anything before that may be forged.
    pub(crate) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Address {
        let lists = headers.get_all("x-forwarded-for").iter();
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev().peekable();
        if self.0.is_empty() && peer.to_canonical().is_loopback() && hops.peek().is_some() {
            static ADVICE: Once = Once::new();
            ADVICE.call_once(|| tracing::warn!("all clients of a proxy count as one; name it with --trusted-proxies"));
        }
        let mut client = peer;
        while self.include(client)
            && let Some(hop) = hops.next().and_then(|hop| parse_ip(str::from_utf8(hop).ok()?.trim()))
        {
            client = hop;
        }
        client.into()
    }
}

/// Also takes brackets and a port, which proxies and logs may add.
pub(crate) fn parse_ip(text: &str) -> Option<IpAddr> {
    text.trim_matches(['[', ']']).parse().or_else(|_| text.parse().map(|it: SocketAddr| it.ip())).ok()
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn the_client_is_the_last_hop_that_is_not_trusted() {
        let proxies = Proxies(networks("127.0.0.1, 10.0.0.0/8").unwrap());
        for (peer, lists, client) in [
            ("192.0.2.1", &["198.51.100.7"][..], "192.0.2.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("::ffff:127.0.0.1", &["198.51.100.7"], "198.51.100.7"),
            ("127.0.0.1", &["forgé, 203.0.113.9, 198.51.100.7:4711", "10.1.2.3"], "198.51.100.7"),
            ("127.0.0.1", &["203.0.113.9, unknown"], "127.0.0.1"),
            ("127.0.0.1", &["[2001:db8:1:2:3:4:5:6]:443"], "2001:db8:1:2::/64"),
        ] {
            let mut headers = HeaderMap::new();
            for list in lists {
                headers.append("x-forwarded-for", HeaderValue::from_bytes(list.as_bytes()).unwrap());
            }
            assert_eq!(proxies.client(peer.parse().unwrap(), &headers).to_string(), client, "{lists:?}");
        }
    }
}
