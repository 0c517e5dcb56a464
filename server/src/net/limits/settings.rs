//! The limits as the operator sets them.

use std::time::Duration;

use boardwire_protocol::api::ChatAccess;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ipnet::IpNet;

use super::{Rate, address};
use crate::support::units::{Switch, count, period, size, time, time_or_zero};

const MOST: usize = 100_000_000;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitSettings {
    /// Open WebSockets [default: as many as the open-file limit allows]
    #[arg(long, value_name = "COUNT", value_parser = count(1..=MOST))]
    pub max_connections: Option<usize>,

    /// Waiting and live rooms [default: two for each socket that the open-file limit allows]
    #[arg(long, value_name = "COUNT", value_parser = count(1..=MOST))]
    pub max_rooms: Option<usize>,

    /// Games against the built-in bots
    #[arg(long, value_name = "COUNT", default_value = "1000", value_parser = count(0..=MOST))]
    pub max_bot_games: usize,

    /// Rooms that one connection follows
    #[arg(long, value_name = "COUNT", default_value = "256", value_parser = count(1..=MOST))]
    pub max_watched_rooms: usize,

    /// Who may chat
    #[arg(long, value_name = "WHO", default_value = "everyone", value_parser = chat_access())]
    pub chat: ChatAccess,

    /// Characters in a chat line
    #[arg(long, value_name = "COUNT", default_value = "500", value_parser = count(1..=2_000))]
    pub max_chat_length: usize,

    /// A message from a socket
    #[arg(long, value_name = "SIZE", default_value = "64KiB", value_parser = size(1..=16 << 10))]
    pub max_message_size: usize,

    /// An HTTP body, other than a record file or a bot's code
    #[arg(long, value_name = "SIZE", default_value = "16KiB", value_parser = size(1..=16 << 10))]
    pub max_body_size: usize,

    /// Messages waiting for a client to read them
    #[arg(long, value_name = "SIZE", default_value = "1MiB", value_parser = size(64..=1 << 20))]
    pub max_unsent_size: usize,

    /// How deep arrays and objects may nest
    #[arg(long, value_name = "COUNT", default_value = "32", value_parser = count(4..=100))]
    pub max_json_depth: usize,

    /// How long to keep a game that no account or hosted bot played, such as 90d [default: for ever]
    #[arg(long, value_name = "TIME", value_parser = period)]
    pub keep_guest_records: Option<Duration>,

    #[command(flatten)]
    pub times: Times,

    #[command(flatten)]
    pub clients: ClientLimits,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Times")]
pub(crate) struct Times {
    /// To finish a TLS handshake, and to send a request's headers or the next request's
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = time)]
    pub header_timeout: Duration,

    /// To send a request's body, and to go on reading an answer
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = time)]
    pub body_timeout: Duration,

    /// To say hello on a new socket
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = time)]
    pub hello_timeout: Duration,

    /// Between the server's pings
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = time)]
    pub ping_interval: Duration,

    /// Before a silent socket is dropped
    #[arg(long, value_name = "TIME", default_value = "35s", value_parser = time)]
    pub silence_timeout: Duration,

    /// The most network lag that a move gets back on its clock; 0 for none
    #[arg(long, value_name = "TIME", default_value = "500ms", value_parser = time_or_zero)]
    pub max_lag_credit: Duration,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits on one client")]
pub(crate) struct ClientLimits {
    /// Off lifts every limit in this group, for load tests
    #[arg(long, value_name = "SWITCH", default_value = "on")]
    pub rate_limits: Switch,

    /// Proxies whose X-Forwarded-For is believed, such as 127.0.0.1,10.0.0.0/8
    #[arg(long, value_name = "ADDRESSES", value_parser = address::networks, help_heading = "Network")]
    pub trusted_proxies: Vec<std::vec::Vec<IpNet>>,

    /// Open WebSockets from one address, and as many HTTP connections again [default: 512, or fewer if files are few]
    #[arg(long, value_name = "COUNT", value_parser = count(1..=MOST))]
    pub max_connections_per_address: Option<usize>,

    /// Messages on one socket, not counting moves that advance a game
    #[arg(long, value_name = "RATE", default_value = "400/10s")]
    pub message_rate: Rate,

    /// Chat lines from one player
    #[arg(long, value_name = "RATE", default_value = "20/20s")]
    pub chat_rate: Rate,

    /// Chat lines from all of one room's spectators together
    #[arg(long, value_name = "RATE", default_value = "100/10s")]
    pub spectator_chat_rate: Rate,

    /// New guests from one address
    #[arg(long, value_name = "RATE", default_value = "500/10m")]
    pub guest_rate: Rate,

    /// Rooms created from one address, other than between games that it plays
    #[arg(long, value_name = "RATE", default_value = "300/1m")]
    pub room_rate: Rate,

    /// Sign-ups from one address
    #[arg(long, value_name = "RATE", default_value = "150/1h")]
    pub sign_up_rate: Rate,

    /// Reports from one address
    #[arg(long, value_name = "RATE", default_value = "60/1h")]
    pub report_rate: Rate,

    /// Failed logins to one account from one address
    #[arg(long, value_name = "RATE", default_value = "10/10m")]
    pub failed_login_rate: Rate,

    /// Failed logins to any accounts from one address
    #[arg(long, value_name = "RATE", default_value = "200/10m")]
    pub address_failed_login_rate: Rate,
}

fn chat_access() -> impl TypedValueParser<Value = ChatAccess> {
    PossibleValuesParser::new(["everyone", "accounts", "off"])
        .try_map(|who| serde_json::from_value(who.to_lowercase().into()))
}
