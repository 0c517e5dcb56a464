//! One node's way to the others is slow or gone, and what many players need after an outage.

use std::thread::sleep;
use std::time::Duration;

use boardwire_tests::{Server, Table, X_WINS, assert_includes, wait_until};
use serde_json::json;

use crate::games::{expect_the_win, nearly_won, retry_while_unavailable, win, winning_move};
use crate::harness::{Cluster, status};
use crate::pausable_proxy::PausableProxy;

/// The room is on node 0. The clock of the first seat, which is on node 1 behind the proxy, has just started.
fn game_through(proxy: &PausableProxy, clock_ms: u32) -> (Cluster, Table) {
    let cluster = Cluster::with_nodes(|postgres, nats| {
        let start = |nats| Server::one_process(&format!("--max-lag-credit 1ms --database {postgres} --nats {nats}"));
        [nats.into(), proxy.before(nats), nats.into()].map(start)
    });
    let mut table = cluster.table_on(0, [1, 0], nearly_won(clock_ms));
    table.play(&X_WINS[2..4]);
    (cluster, table)
}

fn wait_ms(ms: u64) {
    sleep(Duration::from_millis(ms));
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_move_read_in_time_counts_though_a_later_request_reaches_the_room_first() {
    let proxy = PausableProxy::default();
    let (_cluster, mut table) = game_through(&proxy, 2_000);
    let (the_move, watch) = (winning_move(&table), table.request("watch"));
    wait_ms(1_750);
    let paused = proxy.pause();
    table.seats[0].send(the_move);
    wait_ms(300);
    table.seats[1].send(watch);
    wait_ms(50);
    drop(paused);
    table.seats.iter_mut().for_each(expect_the_win);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_stall_too_short_to_break_a_link_flags_no_one() {
    let proxy = PausableProxy::default();
    let (_cluster, mut table) = game_through(&proxy, 3_000);
    let paused = proxy.pause();
    wait_ms(1_400);
    drop(paused);
    wait_ms(1_900);
    win(&mut table);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_node_that_alone_is_cut_off_sends_its_players_to_the_others() {
    let proxy = PausableProxy::default();
    let (cluster, mut table) = game_through(&proxy, 5_000);
    let _paused = proxy.pause();
    assert_eq!(table.seats[0].close_code(), 1012);
    assert_eq!(cluster.nodes.each_ref().map(|node| status(node, "/readyz")), [200, 503, 200]);
    table.seats[0] = cluster.nodes[2].resume(&table.seats[0].token());
    win(&mut table);
    assert_eq!(cluster.deaths(), 0);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn after_an_outage_a_crowd_is_served_again_and_its_rooms_are_shared() {
    let mut cluster = Cluster::start();
    let mut crowd = Vec::from_iter((0..130).map(|_| cluster.nodes[0].guest("Ada")));
    for host in 0..12 {
        cluster.nodes[host % 3].guest("Host").ask(json!({"type": "create", "game": "gomoku"}));
    }
    cluster.services.order("stop nats");
    wait_until(|| cluster.nodes.iter().all(|node| status(node, "/readyz") == 503));
    cluster.services.order("start nats");
    cluster.wait_until_ready();

    let mut pair = [crowd.remove(0), crowd.pop().unwrap()];
    for player in &mut pair {
        assert_includes!(retry_while_unavailable(player, &json!({"type": "queue", "game": "snake"})), {"type": "queued"});
    }
    let of_the_rooms = |query: &str| cluster.database.query(&format!("{query} FROM leases WHERE kind = 'room'"));
    let table = Table::once_playing(pair, json!({"type": "state", "status": "playing"}));
    wait_until(|| of_the_rooms("SELECT count(node)") == [13]);
    let owners = format!("SELECT count(DISTINCT node) FILTER (WHERE name != '{}')", table.room);
    assert_ne!(of_the_rooms(&owners), [1]);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_ticket_does_not_outlive_a_socket_that_closes_at_once() {
    let cluster = Cluster::start();
    for clock_s in 10..30 {
        let clock = json!({"per_move_ms": clock_s * 1_000});
        cluster.nodes[0].guest("Ada").send(json!({"type": "queue", "game": "gomoku", "clock": clock}));
    }
    let left = "SELECT (SELECT count(*) FROM presence) + (SELECT count(*) FROM tickets)";
    wait_until(|| cluster.database.query(left) == [0]);
}
