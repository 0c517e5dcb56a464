//! The command line. Each flag is also a `BOARDWIRE_*` variable and a key of the configuration file.

mod layers;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use boardwire_protocol::api::Registration;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use super::admin::{Admin, Backup, Migrate};
use super::database::Database;
use super::logging::{LogFormat, LogLevel};
use crate::domain::hosted_bot::CPU_MS;
use crate::net::limits::LimitSettings;
use crate::support::units::{Switch, count, ms, percent, time};

const SERVICE_KEY_CHARS: usize = 32;

const EXAMPLES: &str = "\
Each flag is also a variable and a key of the --config file: --max-rooms 500,
BOARDWIRE_MAX_ROOMS=500 or max_rooms = 500. A flag wins over a variable, and that over the file.
A SIZE is like 64KiB, a TIME like 500ms or 10s, and a RATE like 500/10m.

Examples:
  boardwire-server                                   for this machine only
  boardwire-server --listen 0.0.0.0:8080             let other machines in
  boardwire-server --games games --watch             with your own games, as you write them
  boardwire-server --trusted-proxies 127.0.0.1       behind a proxy on this machine
  boardwire-server --listen 0.0.0.0:443 --tls-cert fullchain.pem --tls-key privkey.pem
  boardwire-server --config boardwire.toml           with settings from a file
  boardwire-server --database postgres://db/boardwire --nats nats://bus:4222
  boardwire-server --rate-limits off                 for a load test";

/// A real-time game server for tic-tac-toe, gomoku, the snake duel and your own games.
// Not `Debug`: it holds secrets.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_override_self = true)]
pub(crate) struct Options {
    #[command(subcommand)]
    pub task: Option<Task>,

    /// A TOML file of settings
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,

    /// An SQLite file, created if it is missing, or a postgres:// URL
    #[arg(long, value_name = "FILE|URL", default_value = "boardwire.db", value_parser = Database::parse, global = true)]
    pub database: Database,

    /// Be a node of a cluster on PostgreSQL, through these NATS servers, with commas between them
    #[arg(long, value_name = "URL")]
    pub nats: Option<String>,

    #[command(flatten)]
    pub game_files: GameFiles,

    #[command(flatten)]
    pub network: Network,

    #[command(flatten)]
    pub users: Users,

    #[command(flatten)]
    pub monitoring: Monitoring,

    #[command(flatten)]
    pub limits: LimitSettings,
}

/// What to do instead of serving.
#[derive(Subcommand)]
pub(crate) enum Task {
    /// Read reports, ban or mute a player, ban an address, reset a password or remove a bot, while the server runs or not
    Admin(Admin),
    /// Copy the SQLite database to a file, while the server runs or not
    Backup(Backup),
    /// Copy the SQLite database into PostgreSQL, and verify the copy
    Migrate(Migrate),
    /// Print a script that completes this program's flags
    #[command(after_help = "Example:\n  boardwire-server completions bash > /etc/bash_completion.d/boardwire-server")]
    Completions { shell: Shell },
}

#[derive(Args)]
#[command(next_help_heading = "Your own games")]
pub(crate) struct GameFiles {
    /// Offer each NAME.js in this folder as the game NAME; SIGHUP reads it again
    #[arg(long, value_name = "FOLDER")]
    pub games: Option<PathBuf>,

    /// Read a game file again whenever it is saved, added or removed
    #[arg(long, value_name = "SWITCH", default_value = "off", num_args = 0..=1, default_missing_value = "on")]
    pub watch: Switch,
}

#[derive(Args)]
#[command(next_help_heading = "Network")]
pub(crate) struct Network {
    /// The address to listen on; port 0 takes any free port
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    pub listen: String,

    /// Serve HTTPS with this PEM certificate chain, which SIGHUP reads again
    #[arg(long, value_name = "FILE")]
    pub tls_cert: Option<PathBuf>,

    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE")]
    pub tls_key: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Accounts and their bots")]
pub(crate) struct Users {
    /// Who may register [default: code if there is one, or else open]
    #[arg(long, value_name = "WAY", value_parser = registration())]
    registration: Option<Registration>,

    /// The code to register with. Other users of this machine can see a flag, so prefer the variable or the file
    #[arg(long, value_name = "CODE")]
    registration_code: Option<String>,

    /// Turns on the service API for a site's back end, with a key of 32 characters or more. Prefer the variable or the file
    #[arg(long, value_name = "KEY")]
    service_key: Option<String>,

    /// Whether accounts may upload bots for the server to run
    #[arg(long, value_name = "SWITCH", default_value = "on")]
    pub hosted_bots: Switch,

    /// How many hosted bots may be alive at once, each with up to 128 MiB; other games wait
    #[arg(long, value_name = "COUNT", default_value = "64", value_parser = count(4..=65_535))]
    pub bot_processes: usize,

    /// How much of all the machine's cores the bots' ladders may use; 0 turns them off
    #[arg(long, value_name = "PERCENT", default_value = "25", value_parser = percent)]
    pub ladder_share: usize,

    /// A bot's CPU time for a move on a ladder, up to 1s
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = move_time)]
    pub ladder_move_time: Duration,
}

#[derive(Args)]
#[command(next_help_heading = "Logs and metrics")]
pub(crate) struct Monitoring {
    /// The form of the log, on standard error
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,

    /// The least that is worth a line [default: the level in RUST_LOG, or else info]
    #[arg(long, value_name = "LEVEL")]
    pub log_level: Option<LogLevel>,

    /// Serve /metrics at this address, and not at the public one
    #[arg(long, value_name = "HOST:PORT")]
    pub metrics_listen: Option<String>,
}

impl Options {
    /// The options, and warnings for the log. Prints and exits for `--help` or a bad flag.
    pub(crate) fn read() -> Result<(Options, Vec<String>)> {
        let command = Options::command().mut_args(|arg| arg.ignore_case(true));
        let flags = Options::parse_with(command.clone());
        if matches!(flags.task, Some(Task::Completions { .. })) {
            return Ok((flags, Vec::new()));
        }
        let (variables, mut warnings) = layers::read_variables(&command);
        let named = variables.iter().find(|it| it.setting == "config").map(|it| PathBuf::from(&it.value));
        let mut values = flags.config.or(named).map_or(Ok(Vec::new()), |path| layers::read_file(&path, &command))?;
        values.extend(variables);
        let options = Options::parse_with(layers::with_defaults(command, values)?);
        options.check()?;
        warnings.extend(options.users.warning().map(Into::into));
        Ok((options, warnings))
    }

    fn parse_with(command: Command) -> Options {
        let parsed = command.try_get_matches().and_then(|matches| Options::from_arg_matches(&matches));
        parsed.unwrap_or_else(|error| super::secret::censor(error).exit())
    }

    fn check(&self) -> Result<()> {
        let (network, times) = (&self.network, &self.limits.times);
        ensure!(
            self.nats.is_none() || matches!(self.database, Database::Postgres(_)),
            "--nats needs --database postgres://…, which the nodes share"
        );
        ensure!(
            self.nats.as_ref().is_none_or(|urls| !urls.trim().is_empty()),
            "--nats is empty; give a URL or leave it out"
        );
        ensure!(
            self.game_files.watch == Switch::Off || self.game_files.games.is_some(),
            "--watch needs --games FOLDER"
        );
        ensure!(network.tls_cert.is_some() == network.tls_key.is_some(), "TLS needs both --tls-cert and --tls-key");
        ensure!(
            self.users.registration() != Registration::Code || self.users.registration_code().is_some(),
            "registration by code needs --registration-code"
        );
        if let Some(key) = self.users.service_key() {
            ensure!(
                key.len() >= SERVICE_KEY_CHARS && key.bytes().all(|byte| matches!(byte, b' '..=b'~')),
                "the service key (BOARDWIRE_SERVICE_KEY, service_key or --service-key) needs at least \
                 {SERVICE_KEY_CHARS} characters, all printable ASCII; `openssl rand -hex 32` makes one"
            );
        }
        ensure!(times.silence_timeout > times.ping_interval, "--silence-timeout must be longer than --ping-interval");
        Ok(())
    }
}

impl Users {
    pub(crate) fn registration(&self) -> Registration {
        self.registration.unwrap_or(self.registration_code().map_or(Registration::Open, |_| Registration::Code))
    }

    pub(crate) fn registration_code(&self) -> Option<&str> {
        self.registration_code.as_deref().filter(|code| !code.trim().is_empty())
    }

    pub(crate) fn service_key(&self) -> Option<&str> {
        self.service_key.as_deref().map(str::trim)
    }

    fn warning(&self) -> Option<&'static str> {
        let is_open = self.registration() == Registration::Open;
        self.registration_code.as_ref().filter(|_| is_open).map(|_| match self.registration_code() {
            Some(_) => "the registration code is ignored, since --registration is open",
            None => "the registration code is empty, so registration is open to anyone",
        })
    }
}

pub(crate) fn print_completions(shell: Shell) {
    // Through a buffer, since the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Options::command(), env!("CARGO_PKG_NAME"), &mut script);
    std::io::Write::write_all(&mut std::io::stdout(), &script).ok();
}

fn move_time(text: &str) -> Result<Duration, String> {
    time(text).ok().filter(|&time| ms(time) <= CPU_MS).ok_or_else(|| "expected a time from 10ms to 1s".into())
}

fn registration() -> impl TypedValueParser<Value = Registration> {
    PossibleValuesParser::new(["open", "code", "closed"])
        .try_map(|way| serde_json::from_value(way.to_lowercase().into()))
}
