//! Which servers may share a database.

use std::process::Command;
use std::thread::scope;

use boardwire_tests::{Database, Server, Table, X_WINS, assert_includes, binary};
use serde_json::json;

use crate::rig::start_node;
use crate::services::Services;

fn complaint(flags: &[&str]) -> String {
    let mut server = Command::new("timeout");
    let output = server.arg("60").arg(binary("boardwire-server")).args(["--listen", "127.0.0.1:0"]).args(flags);
    let output = output.output().unwrap();
    assert_eq!((output.status.code(), output.stdout.as_slice()), (Some(1), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
}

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
        let complaint = complaint(flags);
        assert!(complaint.contains("another server is already using") && complaint.contains("--nats"), "{complaint}");
    }
    table.play(&X_WINS[2..3]);

    alone.restart();
    let seats = table.seats.map(|seat| alone.resume(&seat.token()));
    Table::once_playing(seats, json!({"type": "state", "turn": 3})).play(&X_WINS[3..]);
    assert!(alone.terminate());

    let node = start_node(&url, nats);
    assert_includes!(node.get("/api/records"), {"records": [{"room": table.room, "turn": 5}]});
    assert!(complaint(&["--database", &url]).contains("another server is already using"));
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
