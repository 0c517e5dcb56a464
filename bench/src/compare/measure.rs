//! One run: a fresh server and a fresh client under one load.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tokio::time::{sleep, timeout};

use super::node_client::NodePlayers;
use super::round::{Players, Round, Waits};
use super::rust_client::RustPlayers;
use super::server::{Protocol, Server};
use super::{Client, Load, Options};
use crate::targets::{Boardwire, Colyseus};

/// A flat-out round is over in about a second, which is too short to measure by itself.
const FLAT_OUT_ROUNDS: usize = 3;
/// For a server to finish the work of opening and closing connections, which is not counted.
const SETTLE: Duration = Duration::from_millis(100);
const RUN_LIMIT: Duration = Duration::from_secs(300);

pub(super) struct Figures {
    pub cpu_us_per_move: f64,
    pub switches_per_move: f64,
    pub moves_per_s: f64,
    pub opponent_p50_ms: f64,
    pub opponent_p99_ms: f64,
    pub mover_p50_ms: f64,
    pub resident_mib: f64,
}

pub(super) async fn measure(server: &Server, load: Load, client: Client, options: &Options) -> Result<Figures> {
    let measuring = async {
        match (client, server.protocol()) {
            (Client::Node, _) => play(server, load, NodePlayers::start()?, options).await,
            (Client::Rust, Protocol::Boardwire) => play(server, load, RustPlayers::<Boardwire>::new(), options).await,
            (Client::Rust, Protocol::Colyseus) => play(server, load, RustPlayers::<Colyseus>::new(), options).await,
        }
    };
    timeout(RUN_LIMIT, measuring).await.context("the games did not finish")?
}

async fn play(server: &Server, load: Load, mut players: impl Players, options: &Options) -> Result<Figures> {
    let process = server.start()?;
    let [warm_up, round] =
        [Load::FlatOut, load].map(|load| Round::new(server, &process.address, load, options.games.get()));
    for _ in 0..options.warm_up {
        players.seat(&warm_up).await?;
        players.play(&warm_up).await?;
    }

    let rounds = if load == Load::FlatOut { FLAT_OUT_ROUNDS } else { 1 };
    let (mut cpu, mut took, mut switches, mut resident_kib) = (Duration::ZERO, Duration::ZERO, 0, 0.0);
    let mut waits = Waits::default();
    for _ in 0..rounds {
        players.seat(&round).await?;
        sleep(SETTLE).await;
        let (switches_before, cpu_before, began) = (process.context_switches()?, process.cpu_time()?, Instant::now());
        waits.extend(players.play(&round).await?);
        took += began.elapsed();
        cpu += process.cpu_time()? - cpu_before;
        switches += process.context_switches()?.since(&switches_before);
        resident_kib = process.resident_kib()?.max(resident_kib);
    }

    let moves = rounds * round.games.len() * round.moves.len();
    let heard = [waits.mover_ms.len(), waits.opponent_ms.len()];
    ensure!(heard == [moves; 2], "of {moves} moves, movers and opponents heard {heard:?}");
    Ok(Figures {
        cpu_us_per_move: cpu.as_secs_f64() * 1e6 / moves as f64,
        switches_per_move: switches as f64 / moves as f64,
        moves_per_s: moves as f64 / took.as_secs_f64(),
        opponent_p50_ms: quantile(&mut waits.opponent_ms, 0.5),
        opponent_p99_ms: quantile(&mut waits.opponent_ms, 0.99),
        mover_p50_ms: quantile(&mut waits.mover_ms, 0.5),
        resident_mib: resident_kib / 1024.0,
    })
}

/// Halfway between two values where it falls on neither.
pub(super) fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    let position = (values.len() - 1) as f64 * share;
    f64::midpoint(values[position.floor() as usize], values[position.ceil() as usize])
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:.1} µs and {:.2} switches a move, opponent {:.2} ms, mover {:.2} ms, {:.1} MiB",
            self.cpu_us_per_move, self.switches_per_move, self.opponent_p50_ms, self.mover_p50_ms, self.resident_mib
        )
    }
}
