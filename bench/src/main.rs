//! Benchmarks, for Linux. `bench/run` builds what they need; `docs/performance.md` has the figures.

mod cluster;
mod compare;
mod contest;
mod http;
mod ladder;
mod load;
mod process;
mod scale;
mod script;
mod socket;
mod targets;
mod usage;

use clap::{Parser, Subcommand};
use tokio::runtime::Builder;

/// Measures Boardwire, a Bun server and a Colyseus room in one interleaved run on loopback.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Args {
    #[command(flatten)]
    compare: compare::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Measures Boardwire alone under large loads from `boardwire load`
    Scale(scale::Options),
    /// Runs a double round robin of hosted bots through a kill of the server, and checks every game
    Contest(contest::Options),
    /// Enters bots of known strengths on a ladder, and times it until they are in order and it has settled
    Ladder(ladder::Options),
    /// Measures one, two and three nodes on PostgreSQL and NATS against a single server, and times failovers
    Cluster(cluster::Options),
}

fn main() -> anyhow::Result<()> {
    let options = Args::parse();
    match options.command {
        Some(Command::Cluster(cluster)) => {
            Builder::new_current_thread().enable_all().build()?.block_on(cluster::run(&cluster))
        }
        Some(Command::Scale(scale)) => scale::run(&scale),
        Some(Command::Ladder(ladder)) => ladder::run(&ladder),
        Some(Command::Contest(contest)) => {
            Builder::new_current_thread().enable_all().build()?.block_on(contest::run(&contest))
        }
        // The players take one core, and leave the rest to the server.
        None => Builder::new_current_thread().enable_all().build()?.block_on(compare::run(&options.compare)),
    }
}
