//! What `/metrics` reports.

use std::sync::LazyLock;
use std::time::Duration;

use boardwire_games::GameId;
use metrics::{
    Counter, Gauge, Histogram, counter, describe_counter, describe_gauge, describe_histogram, gauge, histogram,
};
use metrics_exporter_prometheus::{BuildError, Matcher, PrometheusBuilder, PrometheusHandle};

const CONNECTIONS: &str = "boardwire_connections";
const ROOMS: &str = "boardwire_rooms";
const TURNS: &str = "boardwire_turns_total";
const GAMES: &str = "boardwire_games_total";
const GAME_FAULTS: &str = "boardwire_game_faults_total";
const LADDER_PAIRS: &str = "boardwire_ladder_pairs_total";
const LADDER_WORK: &str = "boardwire_ladder_work_seconds";
const ERRORS: &str = "boardwire_errors_total";
const LIMITED: &str = "boardwire_limited_total";
const MOVE: &str = "boardwire_move_seconds";
const COMMIT: &str = "boardwire_commit_seconds";
const QUEUE_WAIT: &str = "boardwire_queue_wait_seconds";

const LATENCY_BUCKETS: &[f64] = &[0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];
const WAIT_BUCKETS: &[f64] = &[0.01, 0.1, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0];
const UPKEEP_EVERY: Duration = Duration::from_millis(250);

pub(crate) fn install() -> Result<PrometheusHandle, BuildError> {
    let handle = PrometheusBuilder::new()
        .set_buckets(LATENCY_BUCKETS)?
        .set_buckets_for_metric(Matcher::Full(QUEUE_WAIT.into()), WAIT_BUCKETS)?
        .install_recorder()?;
    for (name, help) in [(CONNECTIONS, "Open WebSocket connections."), (ROOMS, "Rooms in memory.")] {
        describe_gauge!(name, help);
        gauge!(name).set(0);
    }
    for (name, help) in [(TURNS, "Turns stored and announced."), (GAMES, "Games recorded.")] {
        describe_counter!(name, help);
        counter!(name).absolute(0);
    }
    describe_counter!(GAME_FAULTS, "Games that a fault of their file ended, by game.");
    describe_counter!(LADDER_PAIRS, "Pairs of games on the ladders, by what came of them.");
    describe_counter!(ERRORS, "Errors sent to clients, by code.");
    // Starts at zero, since an alert on the increase of this code would miss a series that first appears at 1.
    ["socket", "http"].into_iter().for_each(|via| counter!(ERRORS, "code" => "unavailable", "via" => via).absolute(0));
    describe_counter!(LIMITED, "Requests refused and connections dropped, by the limit that they met.");
    for (name, help) in [
        (MOVE, "From reading a move to announcing its turn."),
        (COMMIT, "The time that a transaction took to store."),
        (LADDER_WORK, "Each piece of work that was charged to the ladders' share of the processor."),
        (QUEUE_WAIT, "From queueing to being matched."),
    ] {
        describe_histogram!(name, help);
        drop(histogram!(name));
    }
    Ok(handle)
}

/// Folds the samples into their buckets, or they would pile up until the next scrape. Never returns.
pub(crate) async fn run_upkeep(handle: &PrometheusHandle) {
    loop {
        tokio::time::sleep(UPKEEP_EVERY).await;
        handle.run_upkeep();
    }
}

pub(crate) fn count_turn() {
    // Looked up once, since this is on the path of every move.
    static COUNTER: LazyLock<Counter> = LazyLock::new(|| counter!(TURNS));
    COUNTER.increment(1);
}

pub(crate) fn count_game() {
    counter!(GAMES).increment(1);
}

pub(crate) fn count_game_fault(game: GameId) {
    counter!(GAME_FAULTS, "game" => game.to_string()).increment(1);
}

pub(crate) fn count_ladder_pair(outcome: &'static str) {
    counter!(LADDER_PAIRS, "outcome" => outcome).increment(1);
}

pub(crate) fn time_ladder_work(took: Duration) {
    static HISTOGRAM: LazyLock<Histogram> = LazyLock::new(|| histogram!(LADDER_WORK));
    HISTOGRAM.record(took);
}

pub(crate) fn count_error(code: &str, via: &'static str) {
    counter!(ERRORS, "code" => code.to_owned(), "via" => via).increment(1);
}

/// `limit` is the name of its setting, where it has one.
pub(crate) fn count_limited(limit: &'static str) {
    counter!(LIMITED, "limit" => limit).increment(1);
}

pub(crate) fn time_move(took: Duration) {
    static HISTOGRAM: LazyLock<Histogram> = LazyLock::new(|| histogram!(MOVE));
    HISTOGRAM.record(took);
}

pub(crate) fn time_commit(took: Duration) {
    static HISTOGRAM: LazyLock<Histogram> = LazyLock::new(|| histogram!(COMMIT));
    HISTOGRAM.record(took);
}

pub(crate) fn time_queue_wait(waited: Duration) {
    static HISTOGRAM: LazyLock<Histogram> = LazyLock::new(|| histogram!(QUEUE_WAIT));
    HISTOGRAM.record(waited);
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
