//! An address or a range as an operator types it.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;

/// In the form that clients' addresses have: IPv4 where it can be, and no narrower than an IPv6 /64.
pub(super) fn parse(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let alone = text.trim_matches(['[', ']']).parse::<IpAddr>().or_else(|_| text.parse().map(|it: SocketAddr| it.ip()));
    let typed = alone.map(IpNet::from).or_else(|_| text.parse());
    let typed = typed.map_err(|_| "expected an address or a range, such as 203.0.113.7 or 203.0.113.0/24")?;
    let (address, length) = match (typed.addr().to_canonical(), typed) {
        (IpAddr::V4(address), IpNet::V6(_)) if typed.prefix_len() >= 96 => (address.into(), typed.prefix_len() - 96),
        _ => (typed.addr(), typed.prefix_len().min(64)),
    };
    Ok(IpNet::new_assert(address, length).trunc())
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_is_read_as_logs_and_people_write_it() {
        for (typed, range) in [
            (" 203.0.113.7\r", Some("203.0.113.7/32")),
            ("203.0.113.7:4711", Some("203.0.113.7/32")),
            ("203.0.113.7/24", Some("203.0.113.0/24")),
            ("::ffff:203.0.113.7", Some("203.0.113.7/32")),
            ("::ffff:203.0.113.7/120", Some("203.0.113.0/24")),
            ("[2001:DB8:1:2:3::4]", Some("2001:db8:1:2::/64")),
            ("2001:db8:1:2::/48", Some("2001:db8:1::/48")),
            ("203.0.113.7/33", None),
            ("example.org", None),
        ] {
            assert_eq!(super::parse(typed).ok().map(|range| range.to_string()).as_deref(), range, "{typed}");
        }
    }
}
