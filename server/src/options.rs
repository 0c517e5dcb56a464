use std::path::PathBuf;

use clap::{Parser, ValueEnum};

const EXAMPLES: &str = "\
Examples:
  boardwire-server                          for this machine only
  boardwire-server --listen 0.0.0.0:8080    let other machines in
  boardwire-server --rate-limits off        for a load test";

/// A real-time game server for tic-tac-toe, gomoku and the snake duel.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
pub(crate) struct Options {
    /// The address to listen on; port 0 takes any free port
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    pub listen: String,

    /// The SQLite file, created if it is missing
    #[arg(long, value_name = "FILE", default_value = "boardwire.db", value_parser = database_file)]
    pub database: PathBuf,

    /// Whether to limit how often one client may do things
    #[arg(long, default_value = "on")]
    pub rate_limits: Switch,

    /// Whether accounts may upload bots for the server to run
    #[arg(long, default_value = "on")]
    pub hosted_bots: Switch,

    /// How many hosted bots may be alive at once, each with up to 128 MiB; other games wait
    #[arg(long, value_name = "COUNT", default_value_t = 64, value_parser = clap::value_parser!(u16).range(4..))]
    pub bot_processes: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

fn database_file(text: &str) -> Result<PathBuf, &'static str> {
    if text.contains("://") { Err("expected the path of an SQLite file, not a URL") } else { Ok(text.into()) }
}
