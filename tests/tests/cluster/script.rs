//! `scripts/cluster` itself.

use std::path::Path;

use boardwire_tests::{Client, Table, X_WINS};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::services::{Services, script};

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn it_serves_on_three_nodes_until_a_signal_and_leaves_nothing() {
    let mut services = Services::from(script().arg("--orders"));
    let guest = |node| Client::connect(services.url(node).trim_start_matches("http://")).hello(json!({"name": node}));
    Table::queue([guest("node1"), guest("node3")], json!({"game": "tictactoe"})).play(&X_WINS);
    services.order("freeze postgres");

    kill_process(Pid::from_child(&services.script), Signal::TERM).unwrap();
    assert!(services.script.wait().unwrap().success());
    assert!(!Path::new(services.url("logs")).exists());
    for name in ["postgres", "nats", "node1", "node2", "node3"] {
        assert!(!Path::new("/proc").join(&services.lines[name][2]).exists(), "{name} is still there");
    }
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn it_gives_a_command_the_urls_and_ends_as_that_does() {
    let command = "echo $BOARDWIRE_TEST_POSTGRES $BOARDWIRE_TEST_NATS $BOARDWIRE_TEST_SERVERS; exit 7";
    let output = script().args(["--nodes", "2", "sh", "-c", command]).output().unwrap();
    let urls = String::from_utf8(output.stdout).unwrap();
    let schemes: Vec<_> = urls.split_whitespace().filter_map(|url| url.split(':').next()).collect();
    assert_eq!((output.status.code(), schemes), (Some(7), vec!["postgres", "nats", "http", "http"]));

    let output = script().env("BOARDWIRE_BIN", "nowhere").output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("boardwire-server is not in nowhere"));
}
