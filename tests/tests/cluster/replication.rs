//! A primary PostgreSQL and its synchronous standby: one is stopped, or they change places.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use boardwire_tests::{Database, Server, Table, X_WINS, assert_includes, cell, query, wait_until};
use serde_json::{Value, json};

use crate::games::{expect_the_win, nearly_won, retry_while_unavailable, win, winning_move};
use crate::harness::{Cluster, start_node, start_up_error, status};
use crate::pausable_proxy::PausableProxy;
use crate::services::{Services, address};

/// As `docs/cluster.md` says.
const CONNECTIONS_PER_NODE: i64 = 18;
const SESSIONS: &str = "pg_stat_activity WHERE application_name = 'boardwire'";

fn with_standby() -> Services {
    let services = Services::with(&["--standby"]);
    let synchronous = "SELECT count(*) FROM pg_stat_replication WHERE sync_state = 'sync'";
    wait_until(|| query(services.url("postgres"), synchronous) == [1]);
    services
}

/// The answers to ten `hello`s at once.
fn ten_hellos(node: &Server) -> [Value; 10] {
    let mut guests = [(); 10].map(|()| node.connect());
    guests.iter_mut().for_each(|guest| guest.send(json!({"type": "hello", "name": "Visitor", "id": 1})));
    guests.map(|mut guest| guest.take(json!({"re": 1})))
}

fn game_with_one_move_left(node: &Server) -> Table {
    let mut table = Table::invite(node, nearly_won(120_000));
    table.play(&X_WINS[2..4]);
    table
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_switchover_in_which_the_primary_restarts_as_a_standby() {
    switch_over(|services| {
        services.order("stop postgres");
        std::fs::write(services.file("postgres/postgres/standby.signal"), "").unwrap();
        services.order("start postgres");
    });
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_switchover_in_which_the_primary_keeps_its_sessions_but_refuses_writes() {
    switch_over(|services| services.set("default_transaction_read_only", "on"));
}

/// Two nodes use a proxy, which like a stale DNS name points to the demoted primary for a while. The third is given
/// both servers.
fn switch_over(demote: impl FnOnce(&mut Services)) {
    let (services, name) = (with_standby(), PausableProxy::default());
    let by_name = name.before(services.url("postgres"));
    let database = Database::create(&by_name);
    let both = ["postgres", "standby"].map(|server| address(services.url(server))).join(",");
    let urls = [database.url(), database.url(), database.url().replace(address(&by_name), &both)];
    let nodes = urls.map(|url| start_node(&url, services.url("nats")));
    let mut cluster = Cluster { nodes, database, services };
    let mut tables = [0, 2].map(|node| game_with_one_move_left(&cluster.nodes[node]));
    cluster.nodes.iter().for_each(|node| drop(ten_hellos(node)));

    demote(&mut cluster.services);
    assert_eq!(query(cluster.services.url("standby"), "SELECT pg_promote()::int::bigint"), [1]);
    for _ in 0..3 {
        assert_includes!(json!(ten_hellos(&cluster.nodes[0])), vec![json!({"code": "unavailable"}); 10]);
    }
    assert_eq!(status(&cluster.nodes[0], "/readyz"), 503);
    assert!(start_up_error(&["--database", &cluster.database.url()]).contains("it is read-only"));
    name.redirect_to(cluster.services.url("standby"));

    tables.iter_mut().for_each(win);
    cluster.wait_until_ready();
    for node in &cluster.nodes {
        assert_includes!(json!(ten_hellos(node)), vec![json!({"type": "welcome"}); 10]);
    }
    for table in &tables {
        assert_includes!(cluster.record(1, table), {"turn": 5, "result": {"reason": "line"}});
    }
    assert_eq!(cluster.deaths(), 0);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_node_reads_its_rooms_again_from_a_new_primary_however_soon_it_reaches_it() {
    let (services, name) = (with_standby(), PausableProxy::default());
    let node = start_node(&name.before(services.url("postgres")), services.url("nats"));
    let mut table = game_with_one_move_left(&node);
    // So that the old primary leaves no commit waiting.
    services.set("synchronous_standby_names", "");
    assert_eq!(query(services.url("standby"), "SELECT pg_promote()::int::bigint"), [1]);
    name.redirect_to(services.url("standby"));
    name.cut();

    wait_until(|| node.log().contains("PostgreSQL has restarted or failed over"));
    win(&mut table);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn while_the_standby_is_stopped_a_node_is_not_ready_and_keeps_to_its_connections() {
    let mut services = with_standby();
    let url = services.url("postgres").to_owned();
    let node = start_node(&url, services.url("nats"));
    let mut table = game_with_one_move_left(&node);
    services.order("stop standby");
    assert_eq!(status(&node, "/readyz"), 503, "even with no one asking for anything");

    scope(|threads| {
        // Each of these waves leaves commits waiting, and together they would pass the bound.
        let visiting = threads.spawn(|| {
            for _ in 0..4 {
                assert_includes!(json!(ten_hellos(&node)), vec![json!({"code": "unavailable"}); 10]);
            }
        });
        let began = Instant::now();
        while !visiting.is_finished() {
            let sessions = query(&url, &format!("SELECT count(*) FROM {SESSIONS}"))[0];
            assert!(sessions <= CONNECTIONS_PER_NODE, "{sessions} sessions after {:?}", began.elapsed());
            sleep(Duration::from_millis(100));
        }
    });
    assert_eq!(table.refusal(0, winning_move), "unavailable");
    assert_eq!(status(&node, "/readyz"), 503);
    let heard = table.seats[1].drain();
    assert!(heard.iter().all(|message| message["result"].is_null()), "{heard:?}");

    services.order("start standby");
    wait_until(|| status(&node, "/readyz") == 200);
    // The move was in doubt, so it may have been stored.
    let request = winning_move(&table);
    retry_while_unavailable(&mut table.seats[0], &request);
    table.seats.iter_mut().for_each(expect_the_win);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_move_whose_wait_for_the_standby_is_cancelled_is_not_announced() {
    let mut services = with_standby();
    let url = services.url("postgres").to_owned();
    let node = Server::one_process(&format!("--log-level error --database {url}"));
    let mut table = Table::invite(&node, nearly_won(120_000));
    services.order("stop standby");

    let mut request = table.a_move(2, cell(0, 1));
    request["id"] = (-1).into();
    table.seats[0].send(request);
    let cancel = format!(
        "SELECT count(pg_cancel_backend(pid)) FROM {SESSIONS} AND wait_event = 'SyncRep' AND query LIKE '%INTO journal%'"
    );
    wait_until(|| query(&url, &cancel) == [1]);
    assert_includes!(table.seats[0].take(json!({"re": -1})), {"code": "unavailable"});
    wait_until(|| node.log().contains("canceling wait for synchronous replication"));
    let heard = table.seats[1].drain();
    assert!(heard.iter().all(|message| message["type"] != "moved" && message["turn"] != 3), "{heard:?}");

    services.order("start standby");
    table.seats[1].take(json!({"type": "state", "turn": 3}));
}
