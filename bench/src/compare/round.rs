//! What a client is asked to play, and what it reports. `js/client.js` reads and writes these as JSON.

use std::net::Ipv4Addr;

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Load;
use super::server::{Kind, Protocol, Server};
use crate::script::{CONNECT_FOUR, WINNER, script};
use crate::socket::source_address;

const THINK_MS: std::ops::RangeInclusive<u64> = 50..=150;
const STARTS_SPREAD_OVER_MS: u64 = 500;

/// Many games at once, each from its first move to its end, on new connections.
#[derive(Serialize)]
pub(super) struct Round {
    pub protocol: Protocol,
    pub address: String,
    game: &'static str,
    pub moves: Vec<Value>,
    pub winner: usize,
    pub games: Vec<Game>,
}

#[derive(Serialize)]
pub(super) struct Game {
    source: Ipv4Addr,
    /// The pause before each turn's move.
    pub think_ms: Vec<u64>,
}

/// For every move, the time from sending it until each player had it from the server.
#[derive(Default, Deserialize)]
pub(super) struct Waits {
    pub mover_ms: Vec<f64>,
    pub opponent_ms: Vec<f64>,
}

/// The players of all the games. They fail unless each hears of every move in order, and then of the right winner.
pub(super) trait Players {
    /// Closes the last round's connections, and begins this round's games without moving.
    async fn seat(&mut self, round: &Round) -> Result<()>;

    /// Plays the round that was seated, and keeps its connections open.
    async fn play(&mut self, round: &Round) -> Result<Waits>;
}

impl Round {
    /// The pauses are seeded, and so the same for every server and client.
    pub(super) fn new(server: &Server, address: &str, load: Load, games: usize) -> Round {
        let (game, moves): (_, Vec<_>) = match server.kind {
            Kind::ConnectFour => ("connect-four", CONNECT_FOUR.chars().map(|it| json!({"action": it})).collect()),
            _ => ("gomoku", script().into_iter().map(|cell| json!(cell)).collect()),
        };
        let mut random = StdRng::seed_from_u64(0);
        let mut think_ms = |turn| match (load, turn) {
            (Load::Paced, 0) => random.random_range(0..STARTS_SPREAD_OVER_MS),
            (Load::Paced, _) => random.random_range(THINK_MS),
            _ => 0,
        };
        let games = (0..games)
            .map(|game| Game { source: source_address(game), think_ms: (0..moves.len()).map(&mut think_ms).collect() })
            .collect();
        Round { protocol: server.protocol(), address: address.into(), game, moves, winner: WINNER, games }
    }
}

impl Waits {
    pub(super) fn extend(&mut self, more: Waits) {
        self.mover_ms.extend(more.mover_ms);
        self.opponent_ms.extend(more.opponent_ms);
    }
}
