//! PostgreSQL or NATS goes away for longer than the running clocks have left.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use boardwire_tests::{Table, X_WINS, assert_includes, wait_until};
use serde_json::json;

use crate::games::{expect_the_win, nearly_won, retry_while_unavailable, win, winning_move};
use crate::harness::{Cluster, status};

/// Longer than a lease and than every clock.
const OUTAGE: Duration = Duration::from_secs(8);

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn postgres_is_stopped() {
    survive_outage("stop", "start", "postgres");
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn postgres_crashes() {
    survive_outage("kill", "start", "postgres");
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn postgres_is_frozen() {
    survive_outage("freeze", "thaw", "postgres");
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn nats_is_stopped() {
    survive_outage("stop", "start", "nats");
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn nats_is_frozen() {
    survive_outage("freeze", "thaw", "nats");
}

fn survive_outage(begin: &str, end: &str, service: &str) {
    let mut cluster = Cluster::start();
    // The last clock runs out before any node can know that something is frozen.
    let mut tables = [(0, [0, 0], 6_000), (1, [1, 2], 6_000), (2, [0, 1], 1_800)]
        .map(|(owner, seats, clock_ms)| cluster.table_on(owner, seats, nearly_won(clock_ms)));
    let mut spectator = cluster.spectator(2, &tables[0]);
    let [mut waiting, mut newcomer] = [0, 1].map(|node| cluster.nodes[node].guest("Ada"));
    let queue = json!({"type": "queue", "game": "gomoku"});
    waiting.ask(queue.clone());
    tables.iter_mut().for_each(|table| drop(table.play(&X_WINS[2..4])));
    cluster.services.order(&format!("{begin} {service}"));
    let began = Instant::now();

    for node in &cluster.nodes {
        wait_until(|| status(node, "/readyz") == 503);
        assert_eq!(status(node, "/healthz"), 200);
    }
    for table in &mut tables {
        assert_eq!(table.refusal(0, winning_move), "unavailable");
    }
    for request in [queue.clone(), json!({"type": "create", "game": "snake"}), tables[0].request("watch")] {
        assert_eq!(newcomer.refusal(request), "unavailable");
    }
    let mut tab = cluster.nodes[2].connect();
    let hello = json!({"type": "hello", "token": tables[1].seats[1].token()});
    if service == "nats" {
        assert_includes!(tab.ask(hello.clone()), {"type": "welcome", "rooms": [tables[1].room]});
        cluster.nodes[0].guest("New");
    } else {
        scope(|threads| {
            threads.spawn(|| assert_eq!(status(&cluster.nodes[0], "/api/records"), 503));
            assert_eq!(tab.refusal(hello), "unavailable");
        });
    }

    sleep(OUTAGE.saturating_sub(began.elapsed()));
    scope(|threads| {
        tables.iter_mut().for_each(|table| drop(threads.spawn(|| win(table))));
        cluster.services.order(&format!("{end} {service}"));
    });
    expect_the_win(&mut spectator);
    if service == "nats" {
        tab.take(json!({"type": "state", "room": tables[1].room}));
    }
    cluster.wait_until_ready();
    for table in &tables {
        assert_includes!(cluster.record(0, table), {"turn": 5, "result": {"reason": "line"}});
    }
    assert_includes!(retry_while_unavailable(&mut newcomer, &queue), {"type": "queued"});
    Table::once_playing([waiting, newcomer], json!({"type": "state", "status": "playing"}));
    assert_eq!(cluster.deaths(), 0);
}
