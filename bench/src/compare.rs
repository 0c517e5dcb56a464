//! The same games on each server in turn, several times over, so that a noisy minute harms all alike.

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::stream::FuturesUnordered;
use futures::{SinkExt, StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;

use crate::script::{Cell, MOVES, script};
use crate::socket::{Socket, receive};
use crate::targets::{Boardwire, Colyseus, Relay, Target};

/// Each run plays one round that is not counted, so that a JIT compiler is warm, and then these.
const ROUNDS: usize = 4;
const CONNECTING_AT_ONCE: usize = 32;
const ROUND_LIMIT: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Games at once
    #[arg(long, default_value = "500")]
    games: NonZero<usize>,
    /// Runs to take the median of
    #[arg(long, default_value = "5")]
    runs: NonZero<usize>,
    /// Idle connections to measure the cost of one by
    #[arg(long, default_value = "9000")]
    idle: NonZero<usize>,
}

struct Run {
    cpu_us_per_move: f64,
    resident_mib: f64,
}

pub(crate) async fn run(options: &Options) -> Result<()> {
    let (games, idle_pairs) = (options.games.get(), options.idle.get().div_ceil(2));
    let mut runs: [Vec<Run>; 3] = Default::default();
    for _ in 0..options.runs.get() {
        runs[0].push(measure_play::<Boardwire>(games).await?);
        runs[1].push(measure_play::<Colyseus>(games).await?);
        runs[2].push(measure_play::<Relay>(games).await?);
    }
    let idle_kib = [
        measure_idle::<Boardwire>(idle_pairs).await?,
        measure_idle::<Colyseus>(idle_pairs).await?,
        measure_idle::<Relay>(idle_pairs).await?,
    ];
    let cpu = runs.each_ref().map(|runs| median(runs.iter().map(|run| run.cpu_us_per_move)));
    let memory = runs.each_ref().map(|runs| median(runs.iter().map(|run| run.resident_mib)));

    println!(
        "| Server | CPU per move | × Colyseus | Memory at {} sockets | × Colyseus | Per idle connection |",
        2 * games
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    for (row, name) in [Boardwire::NAME, Colyseus::NAME, Relay::NAME].into_iter().enumerate() {
        let (cpu, cpu_ratio, memory, memory_ratio) =
            (cpu[row], cpu[row] / cpu[1], memory[row], memory[row] / memory[1]);
        println!(
            "| {name} | {cpu:.1} µs | {cpu_ratio:.2} | {memory:.1} MiB | {memory_ratio:.2} | {:.1} KiB |",
            idle_kib[row]
        );
    }
    Ok(())
}

async fn measure_play<C: Target>(games: usize) -> Result<Run> {
    let (server, script) = (C::start()?, script());
    let (mut cpu, mut resident_kib) = (Duration::ZERO, 0.0);
    for round in 0..=ROUNDS {
        let seating = stream::iter(0..games).map(|game| C::seat_two(&server.address, round * games + game));
        let mut tables: Vec<_> = seating.buffer_unordered(CONNECTING_AT_ONCE).try_collect().await?;

        let before = server.cpu_time()?;
        let seats =
            tables.iter_mut().flat_map(|(room, sockets)| sockets.iter_mut().enumerate().map(|seat| (&*room, seat)));
        let players: FuturesUnordered<_> =
            seats.map(|(room, (seat, socket))| play::<C>(room, seat, socket, &script)).collect();
        tokio::time::timeout(ROUND_LIMIT, players.try_collect::<()>()).await.context("the games did not finish")??;
        if round > 0 {
            cpu += server.cpu_time()? - before;
            resident_kib = server.resident_kib()?.max(resident_kib);
        }
    }
    let cpu_us_per_move = cpu.as_secs_f64() * 1e6 / (ROUNDS * games * MOVES) as f64;
    let run = Run { cpu_us_per_move, resident_mib: resident_kib / 1024.0 };
    eprintln!("{}: {:.1} µs a move, {:.1} MiB", C::NAME, run.cpu_us_per_move, run.resident_mib);
    Ok(run)
}

/// Moves as soon as it may, and checks that it hears of every move in order.
async fn play<C: Target>(room: &str, seat: usize, socket: &mut Socket, script: &[Cell]) -> Result<()> {
    for (turn, &cell) in script.iter().enumerate() {
        if turn % 2 == seat {
            socket.send(C::encode_move(room, turn, cell)?).await?;
        }
        let announced = C::decode_moved(&receive(socket).await?)?;
        ensure!(announced == turn, "{} announced turn {announced} in place of {turn}", C::NAME);
    }
    Ok(())
}

/// KiB of resident memory for each connection.
async fn measure_idle<C: Target>(pairs: usize) -> Result<f64> {
    let server = C::start()?;
    let before = server.resident_kib()?;
    let mut connected = stream::iter(0..pairs)
        .map(|pair| C::connect_two_idle(&server.address, pair))
        .buffer_unordered(CONNECTING_AT_ONCE);
    // Each is read, and so answers pings, lest the server drop the first before the last is open.
    let mut listening = JoinSet::new();
    while let Some(sockets) = connected.try_next().await? {
        for mut socket in sockets {
            listening.spawn(async move { receive(&mut socket).await.map(drop) });
        }
    }
    let grown = server.resident_kib()? - before;
    ensure!(listening.try_join_next().is_none(), "{} did not leave an idle connection alone", C::NAME);
    Ok(grown / (2 * pairs) as f64)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}
