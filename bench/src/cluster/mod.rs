//! What a cluster costs against a single server, and how soon it gets over the loss of a node.

mod cost;
mod failover;
mod services;

use anyhow::Result;
use clap::value_parser;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Games in the run that goes as fast as it can
    #[arg(long, default_value = "500", value_parser = value_parser!(u32).range(1..))]
    flat_out: u32,
    /// Games in the run at a move a second
    #[arg(long, default_value = "2000", value_parser = value_parser!(u32).range(1..))]
    paced: u32,
    /// Live games when a node is lost
    #[arg(long, default_value = "1000", value_parser = value_parser!(u32).range(12..))]
    failover: u32,
    /// Seconds to measure each run for
    #[arg(long, default_value = "12", value_parser = value_parser!(u32).range(1..))]
    duration: u32,
    /// Times the failovers, and measures nothing else
    #[arg(long)]
    failover_only: bool,
}

pub(crate) async fn run(options: &Options) -> Result<()> {
    if !options.failover_only {
        cost::compare(options.flat_out, 0, options.duration).await?;
        cost::compare(options.paced, 1_000, options.duration).await?;
    }
    for signal in ["KILL", "TERM"] {
        failover::time(signal, options.failover as usize).await?;
    }
    Ok(())
}
