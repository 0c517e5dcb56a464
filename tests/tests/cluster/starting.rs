//! Which servers may share a database, and moving to one.

use std::process::Command;
use std::thread::scope;

use boardwire_tests::{Database, Server, Table, X_WINS, assert_includes, binary};
use serde_json::json;

use crate::harness::{Cluster, start_node, start_up_error};
use crate::services::Services;

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn postgres_alone_serves_one_node_and_refuses_a_second() {
    let services = Services::start();
    let (database, nats) = (Database::create(services.url("postgres")), services.url("nats"));
    let url = database.url();
    let mut alone = Server::one_process(&format!("--database {url}"));
    let mut table = Table::queue([alone.guest("Ada"), alone.guest("Grace")], json!({"game": "tictactoe"}));
    table.play(&X_WINS[..2]);
    for flags in [&["--database", &url][..], &["--database", &url, "--nats", nats]] {
        let start_up_error = start_up_error(flags);
        assert!(
            start_up_error.contains("another server is already using") && start_up_error.contains("--nats"),
            "{start_up_error}"
        );
    }
    table.play(&X_WINS[2..3]);

    alone.restart();
    let seats = table.seats.map(|seat| alone.resume(&seat.token()));
    Table::once_playing(seats, json!({"type": "state", "turn": 3})).play(&X_WINS[3..]);
    assert!(alone.terminate());

    let node = start_node(&url, nats);
    assert_includes!(node.get("/api/records"), {"records": [{"room": table.room, "turn": 5}]});
    assert!(start_up_error(&["--database", &url]).contains("another server is already using"));
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn nodes_that_start_together_on_an_empty_database_become_one_service() {
    let services = Services::start();
    for _ in 0..3 {
        let (database, nats) = (Database::create(services.url("postgres")), services.url("nats"));
        let nodes = scope(|threads| {
            [(); 5].map(|()| threads.spawn(|| start_node(&database.url(), nats))).map(|node| node.join().unwrap())
        });
        for pair in nodes.windows(2) {
            Table::queue([pair[0].guest("Ada"), pair[1].guest("Grace")], json!({"game": "tictactoe"})).play(&X_WINS);
        }
        assert_eq!(database.query("SELECT count(*) FROM nodes"), [5]);
    }
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_single_servers_file_is_migrated_and_its_live_game_ends_on_a_cluster() {
    let mut single = Server::one_process("");
    let rated = json!({"game": "tictactoe", "rated": true});
    let mut finished = Table::queue([single.account("Ada"), single.account("Grace")], rated.clone());
    finished.play(&X_WINS);
    let path = format!("/api/records/{}", finished.room);
    finished.seats.iter_mut().for_each(|seat| drop(seat.drain()));
    let mut live = Table::invite_between(finished.seats, rated);
    live.play(&X_WINS[..3]);
    let record = single.get(&path);
    assert!(single.terminate());

    let cluster = Cluster::with_nodes(|postgres, nats| {
        let mut migrate = Command::new(binary("boardwire-server"));
        let output =
            migrate.args(["migrate", "--to", postgres]).arg("--database").arg(single.database()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        [(); 3].map(|()| start_node(postgres, nats))
    });
    assert_eq!(cluster.nodes[0].get(&path), record);
    let seats = [0, 1].map(|seat| cluster.nodes[1 + seat].resume(&live.seats[seat].token()));
    Table::once_playing(seats, json!({"type": "state", "turn": 3})).play(&X_WINS[3..]);
    assert_includes!(cluster.nodes[0].get("/api/rankings/tictactoe"), {"rankings": [{"games": 2}, {"games": 2}]});
}

#[test]
fn systemd_never_gives_up_on_a_server_whose_database_is_late() {
    // The limit counts only in this section.
    let (unit, service) = include_str!("../../../docs/boardwire.service").split_once("[Service]").unwrap();
    assert!(unit.lines().any(|line| line == "StartLimitIntervalSec=0"));
    assert!(service.lines().any(|line| line == "Restart=on-failure"));
}
