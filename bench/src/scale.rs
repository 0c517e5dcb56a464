//! Boardwire under the large loads of `boardwire load`, each on a fresh server.

use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::load::{finish_load, start_load};
use crate::process::ServerProcess;

const ENDURANCE_GAMES: f64 = 50_000.0;
const ENDURANCE_LOADS_AT_MOST: usize = 30;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The default is all of them
    scenarios: Vec<Scenario>,
    /// Seconds to measure for, after the ramp
    #[arg(long, default_value = "30")]
    duration: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scenario {
    /// 900 and then 9,000 games at a move a second
    Crowd,
    /// 1,000 real-time snake games
    Ticks,
    /// 900 games beside one that has 5,000 spectators
    Spectators,
    /// 50,000 games of tic-tac-toe, watching memory and the gauges
    Endurance,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let scenarios = if options.scenarios.is_empty() { Scenario::value_variants() } else { &options.scenarios };
    let duration = Duration::from_secs(options.duration);
    scenarios.iter().try_for_each(|scenario| match scenario {
        Scenario::Crowd => {
            steady(&["--games 900 --think-ms 1000"], duration)?;
            steady(&["--games 9000 --think-ms 1000"], duration)
        }
        Scenario::Ticks => steady(&["--games 1000 --game snake --clock tick:250"], duration),
        // The crowd has a generator of its own, whose busy moments must not count as the other games' latency.
        Scenario::Spectators => steady(
            &["--games 900 --think-ms 1000", "--games 1 --game gomoku-standard --think-ms 1000 --spectators 5000"],
            duration,
        ),
        Scenario::Endurance => endurance(),
    })
}

/// Runs these loads at once on one server.
fn steady(loads: &[&str], duration: Duration) -> Result<()> {
    let (server, ramp) = (ServerProcess::boardwire()?, Duration::from_secs(10));
    let timing = format!("--ramp {} --duration {}", ramp.as_secs(), duration.as_secs());
    let running =
        loads.iter().map(|flags| start_load([&server], &format!("{flags} {timing}"))).collect::<Result<Vec<_>>>()?;
    // The server's cost is taken over the middle half, clear of the ramp and of the wind-down.
    sleep(ramp + duration / 4);
    let sample = || anyhow::Ok((server.cpu_time()?, server.metric("boardwire_turns_total")?));
    let (cpu_before, turns_before) = sample()?;
    sleep(duration / 2);
    let (cpu_after, turns_after) = sample()?;
    let cpu_us = (cpu_after - cpu_before).as_secs_f64() * 1e6 / (turns_after - turns_before);
    let (sockets, mib) = (server.metric("boardwire_connections")?, server.resident_kib()? / 1024.0);

    println!("{sockets} sockets, {mib:.0} MiB, {cpu_us:.1} µs of server CPU a turn");
    for (flags, load) in loads.iter().zip(running) {
        let summary = finish_load(load)?;
        println!("  {flags}");
        for field in ["moves_per_s", "errors", "missed_ticks", "latency_ms", "tick_lateness_ms", "spectator_latency_ms"]
        {
            if let Some(value) = summary.get(field) {
                println!("    {field}: {value}");
            }
        }
    }
    Ok(())
}

fn endurance() -> Result<()> {
    let server = ServerProcess::boardwire()?;
    for _ in 0..ENDURANCE_LOADS_AT_MOST {
        let errors = finish_load(start_load([&server], "--games 500 --game tictactoe --duration 5")?)?["errors"].take();
        sleep(Duration::from_secs(2));
        let games = server.metric("boardwire_games_total")?;
        let (rooms, sockets) = (server.metric("boardwire_rooms")?, server.metric("boardwire_connections")?);
        let mib = server.resident_kib()? / 1024.0;
        println!("after {games} games: {mib:.1} MiB, {rooms} rooms, {sockets} connections, {errors} errors");
        if games >= ENDURANCE_GAMES {
            return Ok(());
        }
    }
    anyhow::bail!("gave up before {ENDURANCE_GAMES} games")
}
