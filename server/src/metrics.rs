//! What `/metrics` reports.

use std::sync::LazyLock;
use std::time::Duration;

use metrics::{Counter, Gauge, Histogram, counter, describe_counter, describe_gauge, gauge, histogram};
use metrics_exporter_prometheus::{BuildError, PrometheusBuilder, PrometheusHandle};

const CONNECTIONS: &str = "boardwire_connections";
const ROOMS: &str = "boardwire_rooms";
const TURNS: &str = "boardwire_turns_total";
const GAMES: &str = "boardwire_games_total";

pub(crate) fn install() -> Result<PrometheusHandle, BuildError> {
    let handle = PrometheusBuilder::new().install_recorder()?;
    for (name, help) in [(CONNECTIONS, "Open WebSocket connections."), (ROOMS, "Rooms in memory.")] {
        describe_gauge!(name, help);
        gauge!(name).set(0);
    }
    for (name, help) in [(TURNS, "Turns stored and announced."), (GAMES, "Games recorded.")] {
        describe_counter!(name, help);
        counter!(name).absolute(0);
    }
    Ok(handle)
}

pub(crate) fn count_turn() {
    // Looked up once, since this is on the path of every move.
    static COUNTER: LazyLock<Counter> = LazyLock::new(|| counter!(TURNS));
    COUNTER.increment(1);
}

pub(crate) fn count_game() {
    counter!(GAMES).increment(1);
}

/// From reading a move to announcing its turn.
pub(crate) fn time_move(took: Duration) {
    static HISTOGRAM: LazyLock<Histogram> = LazyLock::new(|| histogram!("boardwire_move_seconds"));
    HISTOGRAM.record(took);
}

pub(crate) fn time_commit(took: Duration) {
    static HISTOGRAM: LazyLock<Histogram> = LazyLock::new(|| histogram!("boardwire_commit_seconds"));
    HISTOGRAM.record(took);
}

pub(crate) fn time_queue_wait(waited: Duration) {
    histogram!("boardwire_queue_wait_seconds").record(waited);
}

/// Adds one to a gauge for as long as it lives.
pub(crate) struct Counted(Gauge);

impl Counted {
    pub(crate) fn connection() -> Counted {
        Counted::on(gauge!(CONNECTIONS))
    }

    pub(crate) fn room() -> Counted {
        Counted::on(gauge!(ROOMS))
    }

    fn on(gauge: Gauge) -> Counted {
        gauge.increment(1);
        Counted(gauge)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.decrement(1);
    }
}
