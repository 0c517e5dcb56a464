//! A class's contest: a double round robin of hosted bots, a kill of the server, and an ordinary game meanwhile.

mod audit;
mod class;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use futures::SinkExt;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::http::{get, items, post, register, text};
use crate::process::ServerProcess;
use crate::script::script;
use crate::socket::receive;
use crate::targets::{Boardwire, Target};

const THINK_TIME: Duration = Duration::from_millis(20);
/// How many of the ordinary game's moves are made between polls of the tournament.
const MOVES_PER_POLL: usize = 5;
/// With no move announced or no game decided for this long, the run has failed.
const STALL: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// How many bots enter, two of them broken
    #[arg(long, default_value = "30", value_parser = value_parser!(u32).range(4..=64))]
    bots: u32,
    /// The CPU time for a move
    #[arg(long, default_value = "100", value_parser = value_parser!(u32).range(10..=1000))]
    cpu_ms: u32,
    /// The percentage of that time that the working bots use up on every move, as the server's estimate assumes
    #[arg(long, default_value = "0", value_parser = value_parser!(u32).range(..=90))]
    busy: u32,
}

pub(crate) async fn run(options: &Options) -> Result<()> {
    let mut server = ServerProcess::boardwire()?;
    let teacher = register(&server, "Teacher")?;
    let terms = json!({"title": "Contest", "game": "gomoku", "format": "double_round_robin", "cpu_ms": options.cpu_ms});
    let created = post(&server, "tournaments", Some(&teacher), &terms)?;
    let path = format!("tournaments/{}", text(&created["id"])?);
    let students = class::enter(&server, &path, options)?;
    let estimate = get(&server, &path)?["estimate"].take();

    let began = Instant::now();
    post(&server, &format!("{path}/start"), Some(&teacher), &json!({}))?;
    let (games, mut latencies) = ((options.bots * (options.bots - 1)) as usize, Vec::new());
    let before_kill = play_beside(&server, &path, games / 2, &mut latencies).await?;
    server.crash_and_restart()?;
    ensure!(before_kill["status"] == "running", "the tournament ended before the kill; use more --bots or --busy");
    let tournament = play_beside(&server, &path, usize::MAX, &mut latencies).await?;
    let seconds = began.elapsed().as_secs_f64();
    audit::check(&server, &students, &before_kill, &tournament)?;

    latencies.sort();
    let ms = |share: f64| latencies[((latencies.len() - 1) as f64 * share) as usize].as_secs_f64() * 1e3;
    println!("{} bots played {games} games, each once, with a kill after {}", options.bots, decided(&before_kill));
    println!(
        "{seconds:.1} s, against an estimate of {} to {} s; the bots used {}% of their time",
        estimate["least_seconds"], estimate["seconds"], options.busy
    );
    let (moves, p50, p99, max) = (latencies.len(), ms(0.5), ms(0.99), ms(1.0));
    println!("an ordinary game meanwhile, {moves} moves: p50 {p50:.1} ms, p99 {p99:.1} ms, max {max:.1} ms");
    Ok(())
}

/// Plays ordinary games until the tournament is over or has `enough` results, and returns it. A move's latency is from
/// sending it until the opponent has it.
async fn play_beside(
    server: &ServerProcess,
    path: &str,
    enough: usize,
    latencies: &mut Vec<Duration>,
) -> Result<Value> {
    let mut progress = (0, Instant::now());
    loop {
        let (room, mut sockets) = timeout(STALL, Boardwire::seat_two(&server.address, latencies.len())).await??;
        for (turn, cell) in script().into_iter().enumerate() {
            sleep(THINK_TIME).await;
            let (mover, sent) = (turn % 2, Instant::now());
            sockets[mover].send(Boardwire::encode_move(&room, turn, cell)?).await?;
            Boardwire::decode_moved(&timeout(STALL, receive(&mut sockets[1 - mover])).await??)?;
            latencies.push(sent.elapsed());
            timeout(STALL, receive(&mut sockets[mover])).await??;
            if turn % MOVES_PER_POLL == 0 {
                let tournament = get(server, path)?;
                let results = decided(&tournament);
                if results >= enough || tournament["status"] != "running" {
                    return Ok(tournament);
                } else if results > progress.0 {
                    progress = (results, Instant::now());
                }
                ensure!(progress.1.elapsed() < STALL, "the tournament stalled after {results} games");
            }
        }
    }
}

fn decided(tournament: &Value) -> usize {
    items(&tournament["games"]).filter(|game| !game["result"].is_null()).count()
}
