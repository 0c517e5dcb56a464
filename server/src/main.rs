//! The Boardwire server. `ARCHITECTURE.md` explains how its parts fit together.

mod accounts;
mod connection;
mod contest;
mod hosting;
mod http;
mod hub;
mod lobby;
mod matchmaking;
mod metrics;
mod my_bots;
mod options;
mod pool;
mod rating;
mod refusal;
mod review;
mod room;
mod serve;
mod service;
#[cfg(test)]
mod simulation;
mod socket;
mod store;
mod time;
mod token;
mod tournament;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use options::Options;

fn main() -> ExitCode {
    boardwire_sandbox::run_child_if_asked();
    run()
}

#[tokio::main]
async fn run() -> ExitCode {
    let options = Options::parse();
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_writer(std::io::stderr);
    let colour = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    // A log on a full disk must not take the server down: reporting the failure would panic on the same disk.
    log.with_ansi(colour).log_internal_errors(false).init();

    match serve::run(options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
