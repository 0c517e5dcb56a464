//! The command line of `boardwire-server admin`.

use std::net::IpAddr;
use std::time::Duration;

use clap::{Args, Subcommand};
use ipnet::IpNet;

use crate::net::limits::parse_ip;
use crate::support::errors::one_line;
use crate::support::units::period;

const REASON_CHARS: usize = 200;

/// Formats the examples at the end of a command's help.
macro_rules! examples {
    ($($example:literal),+) => { concat!("Examples:", $("\n  boardwire-server admin ", $example),+) };
}

#[derive(Args)]
#[command(after_help = examples!(
    "reports",
    "find troll",
    "ban Troll --for 7d --reason \"spam in chat\"",
    "list --config /etc/boardwire.toml",
    "--database /var/lib/boardwire/boardwire.db reset-password Ada"
))]
pub(crate) struct Admin {
    #[command(subcommand)]
    pub(super) action: Action,
}

#[derive(Subcommand)]
pub(super) enum Action {
    /// Show the ids of the players whose names contain some text
    #[command(after_help = examples!("find troll", "find Ada/"))]
    Find {
        /// Part of a name, in any case, or a player's id
        name: String,
    },
    /// Show the bans and mutes in force
    #[command(after_help = examples!("list"))]
    List,
    /// Show the players' open reports, each with its room's chat
    #[command(after_help = examples!("reports", "reports 12"))]
    Reports {
        /// Only this report, with all of its chat however long
        number: Option<i64>,
    },
    /// Delete reports that have been dealt with
    #[command(after_help = examples!("close-report 12", "close-report 12 13 14"))]
    CloseReport {
        /// As `reports` shows them
        #[arg(required = true, value_name = "NUMBER")]
        numbers: Vec<i64>,
    },
    /// Shut a player out, and take them and their bots out of the queue and the rankings
    #[command(after_help = examples!("ban Troll", "ban 5f0c1a52-7d0e-4b7a-9c55-0d6f3e2a8b14 --for 12h --reason spam"))]
    Ban {
        /// An account's name, or an account's or a guest's id
        player: String,
        #[command(flatten)]
        details: SanctionDetails,
    },
    /// End a player's ban
    #[command(after_help = examples!("unban Troll"))]
    Unban {
        /// An account's name, or an account's or a guest's id
        player: String,
    },
    /// Keep a player from chatting
    #[command(after_help = examples!("mute Troll", "mute Troll --for 1d --reason insults"))]
    Mute {
        /// An account's name, or an account's or a guest's id
        player: String,
        #[command(flatten)]
        details: SanctionDetails,
    },
    /// Let a player chat again
    #[command(after_help = examples!("unmute Troll"))]
    Unmute {
        /// An account's name, or an account's or a guest's id
        player: String,
    },
    /// Shut out everyone at an address or in a range
    #[command(after_help = examples!("ban-address 203.0.113.7 --for 2w", "ban-address 2001:db8:5::/48"))]
    BanAddress {
        /// An IP address or a CIDR range. An IPv6 address stands for its /64
        #[arg(value_parser = address_range)]
        address: IpNet,
        #[command(flatten)]
        details: SanctionDetails,
    },
    /// End the ban on an address or a range
    #[command(after_help = examples!("unban-address 203.0.113.7"))]
    UnbanAddress {
        /// As it was banned
        #[arg(value_parser = address_range)]
        address: IpNet,
    },
    /// Give an account a new password, which is printed, and log it out everywhere
    #[command(after_help = examples!("reset-password Ada", "reset-password Ada --password-stdin < password.txt"))]
    ResetPassword {
        /// The account's name or id
        account: String,
        /// Take the first line of standard input as the password
        #[arg(long)]
        password_stdin: bool,
    },
    /// Delete a hosted bot with its code and logs. Its records stay
    #[command(after_help = examples!("remove-bot \"Troll/Rude name\""))]
    RemoveBot {
        /// OWNER/TITLE, or the bot's id
        bot: String,
    },
}

#[derive(Args)]
pub(super) struct SanctionDetails {
    /// How long, such as 30m, 12h or 7d [default: until it is lifted]
    #[arg(long = "for", value_name = "TIME", value_parser = period)]
    pub length: Option<Duration>,

    /// Why, which the player is told
    #[arg(long, value_name = "TEXT", value_parser = reason)]
    pub reason: Option<String>,
}

fn reason(text: &str) -> Result<String, String> {
    one_line("a reason", text, REASON_CHARS).map_err(|error| error.message)
}

/// Normalised as clients' addresses are: IPv4 where possible, and no narrower than an IPv6 /64.
fn address_range(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let typed = parse_ip(text).map(IpNet::from).or_else(|| text.parse().ok());
    let typed = typed.ok_or("expected an address or a range, such as 203.0.113.7 or 203.0.113.0/24")?;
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
            assert_eq!(super::address_range(typed).ok().map(|range| range.to_string()).as_deref(), range, "{typed}");
        }
    }
}
