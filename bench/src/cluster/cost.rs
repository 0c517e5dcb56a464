//! The cost of a move under one load, on a single server and on one, two and three nodes.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tokio::time::sleep;

use super::services::Services;
use crate::load::{finish_load, start_load};
use crate::process::ServerProcess;
use crate::usage::process_tree_cpu_time;

/// Left out of the measure, at each end of the load's steady part.
const MARGIN_S: u32 = 1;
const GAMES_BEGUN_EACH_SECOND: u32 = 400;

/// Totals so far.
#[derive(Default)]
struct Sample {
    moves: f64,
    games: f64,
    nodes_us: f64,
    nats_us: f64,
    postgres_us: f64,
    wal_bytes: f64,
    nats_bytes: f64,
}

pub(super) async fn compare(games: u32, think_ms: u32, seconds: u32) -> Result<()> {
    let ramp = games.div_ceil(GAMES_BEGUN_EACH_SECOND);
    let flags = format!("--games {games} --think-ms {think_ms} --ramp {ramp} --duration {}", seconds + 2 * MARGIN_S);
    println!("boardwire load {flags}\n\nCPU in µs and sizes in bytes, for each move; memory in KiB for each player.\n");
    println!(
        "| Nodes | Moves/s | Games ended | p50 ms | p99 ms | Errors | Nodes' CPU | NATS CPU | PostgreSQL CPU | All CPU \
         | Against SQLite | WAL | NATS bytes | Memory |\n{}|",
        "| --- ".repeat(14)
    );
    let mut single_us = None;
    for count in 0..=3 {
        let services = (count > 0).then(Services::start).transpose()?;
        let (name, nodes) = match &services {
            Some(services) => (count.to_string(), services.start_nodes(count)?),
            None => ("SQLite".into(), vec![ServerProcess::boardwire()?]),
        };
        let idle_kib = sum(&nodes, ServerProcess::resident_kib)?;
        let load = start_load(&nodes, &flags)?;
        sleep(Duration::from_secs((ramp + MARGIN_S).into())).await;
        let (before, began) = (Sample::take(&nodes, services.as_ref()).await?, Instant::now());
        sleep(Duration::from_secs(seconds.into())).await;
        let (after, took) = (Sample::take(&nodes, services.as_ref()).await?, began.elapsed());
        let player_kib = (sum(&nodes, ServerProcess::resident_kib)? - idle_kib) / f64::from(2 * games);
        let summary = finish_load(load)?;

        let moves = after.moves - before.moves;
        ensure!(moves > 0.0, "no move was played in the time measured: {summary}");
        let each = |total: fn(&Sample) -> f64| (total(&after) - total(&before)) / moves;
        let [nodes_us, nats_us, postgres_us] =
            [each(|it| it.nodes_us), each(|it| it.nats_us), each(|it| it.postgres_us)];
        let all_us = nodes_us + nats_us + postgres_us;
        println!(
            "| {name} | {:.0} | {} | {} | {} | {} | {nodes_us:.1} | {nats_us:.1} | {postgres_us:.1} | {all_us:.1} | {:.2}× \
             | {:.0} | {:.0} | {player_kib:.1} |",
            moves / took.as_secs_f64(),
            after.games - before.games,
            summary["latency_ms"]["p50"],
            summary["latency_ms"]["p99"],
            summary["errors"],
            all_us / *single_us.get_or_insert(all_us),
            each(|it| it.wal_bytes),
            each(|it| it.nats_bytes),
        );
    }
    println!();
    Ok(())
}

impl Sample {
    async fn take(nodes: &[ServerProcess], services: Option<&Services>) -> Result<Sample> {
        let mut sample = Sample {
            moves: sum(nodes, |node| node.metric("boardwire_turns_total"))?,
            nodes_us: sum(nodes, |node| Ok(node.cpu_time()?.as_secs_f64() * 1e6))?,
            games: sum(nodes, |node| node.metric("boardwire_games_total"))?,
            ..Sample::default()
        };
        if let Some(services) = services {
            let cpu_us = |name| anyhow::Ok(process_tree_cpu_time(services.pid(name)?)?.as_secs_f64() * 1e6);
            (sample.nats_us, sample.postgres_us) = (cpu_us("nats")?, cpu_us("postgres")?);
            (sample.nats_bytes, sample.wal_bytes) = (services.nats_bytes()?, services.wal_bytes().await?);
        }
        Ok(sample)
    }
}

fn sum(nodes: &[ServerProcess], of: impl Fn(&ServerProcess) -> Result<f64>) -> Result<f64> {
    nodes.iter().map(of).sum()
}
