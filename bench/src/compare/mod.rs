//! The same games on each server in turn, several times over, so that a noisy minute harms all alike.

mod idle;
mod measure;
mod node_client;
mod report;
mod round;
mod rust_client;
mod server;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use self::measure::{Figures, measure};
use self::server::{Kind, Server};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// `boardwire`, `limits` (with its default rate limits), `connect-four` (from a game file), `bun`, `colyseus`, or
    /// another build of Boardwire as 'LABEL=[VARIABLE=VALUE ...] PATH [FLAG ...]'. May be repeated
    #[arg(long = "server", value_name = "SERVER", default_values = ["boardwire", "limits", "connect-four", "bun", "colyseus"])]
    servers: Vec<String>,
    /// What the players do
    #[arg(long = "load", value_name = "LOAD", value_delimiter = ',', default_value = "paced,flat-out,idle")]
    loads: Vec<Load>,
    /// What the players are written in
    #[arg(long = "client", value_name = "CLIENT", value_delimiter = ',', default_value = "node,rust")]
    clients: Vec<Client>,
    /// Games at once
    #[arg(long, default_value = "500")]
    games: NonZero<usize>,
    /// Runs to take the median of
    #[arg(long, default_value = "3")]
    runs: NonZero<usize>,
    /// Rounds that each server first plays flat out and uncounted, so that a JIT compiler is warm
    #[arg(long, default_value = "1", value_name = "ROUNDS")]
    warm_up: usize,
    /// Idle connections to measure the cost of one by
    #[arg(long, default_value = "9000")]
    idle: NonZero<usize>,
    /// The server for `boardwire`, `limits` and `connect-four` [default: the one beside this program]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// The folder with connect-four.js [default: examples/games]
    #[arg(long, value_name = "FOLDER")]
    game_files: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Load {
    /// Wait 50 to 150 ms before each move
    Paced,
    /// Move as soon as they may
    FlatOut,
    /// Connect and do nothing. Measured once, with the Rust client
    Idle,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Client {
    /// Node, with the `ws` package
    Node,
    /// Rust, with tokio-tungstenite
    Rust,
}

/// The servers under one load from one client.
struct Comparison<'a> {
    load: Load,
    client: Client,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    server: &'a Server,
    runs: Vec<Figures>,
}

pub(crate) async fn run(options: &Options) -> Result<()> {
    let servers = options.servers.iter().map(|text| Server::parse(text, options)).collect::<Result<Vec<_>>>()?;
    let mut comparisons = plan(&servers, options);
    let measures_idle = options.loads.contains(&Load::Idle);
    ensure!(measures_idle || !comparisons.is_empty(), "connect-four needs --load paced and --client node");

    for run in 0..options.runs.get() {
        for comparison in &mut comparisons {
            let (title, count) = (comparison.title(), comparison.rows.len());
            // Each run begins with another server, so that none always follows the same one.
            for index in 0..count {
                let row = &mut comparison.rows[(run + index) % count];
                let name = format!("{title}, run {}: {}", run + 1, row.server.name);
                let measuring = measure(row.server, comparison.load, comparison.client, options);
                let figures = measuring.await.with_context(|| name.clone())?;
                eprintln!("{name}: {figures}");
                row.runs.push(figures);
            }
        }
    }
    report::print(&comparisons, options.games.get());

    if measures_idle {
        let pairs = options.idle.get().div_ceil(2);
        println!("| Server | Memory per idle connection, of {} |\n| --- | --- |", 2 * pairs);
        for server in servers.iter().filter(|server| server.kind != Kind::ConnectFour) {
            let kib = idle::kib_per_connection(server, pairs).await.with_context(|| server.name.clone())?;
            println!("| {} | {kib:.1} KiB |", server.name);
        }
    }
    Ok(())
}

fn plan<'a>(servers: &'a [Server], options: &Options) -> Vec<Comparison<'a>> {
    let mut comparisons = Vec::new();
    for &load in options.loads.iter().filter(|&&load| load != Load::Idle) {
        for &client in &options.clients {
            let takes_part =
                |server: &&Server| server.kind != Kind::ConnectFour || (load, client) == (Load::Paced, Client::Node);
            let rows = servers.iter().filter(takes_part).map(|server| Row { server, runs: Vec::new() }).collect();
            comparisons.push(Comparison { load, client, rows });
        }
    }
    comparisons.retain(|comparison| !comparison.rows.is_empty());
    comparisons
}

impl Comparison<'_> {
    fn title(&self) -> String {
        let load = if self.load == Load::Paced { "Paced" } else { "Flat out" };
        let client = if self.client == Client::Node { "Node" } else { "Rust" };
        format!("{load}, {client} client")
    }
}
