//! One node plays the ladders' games, and any node answers for them.

use boardwire_tests::{Account, FIRST_MOVER, assert_ladder_adds_up, wait_until};
use serde_json::Value;

use crate::harness::{Cluster, others};

const LADDER: &str = "/api/ladders/tictactoe";
const RECORDED: &str = r#"ladder_pairs_total{outcome="recorded"}"#;

fn games(ladder: &Value) -> u64 {
    ladder["games"].as_u64().unwrap()
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn another_node_carries_on_the_ladders_when_their_owner_is_killed() {
    let mut cluster = Cluster::start();
    let ada = Account::new(&cluster.nodes[0], "Ada");
    ada.ladder_bot(&cluster.nodes[0], "tictactoe", "One", FIRST_MOVER);
    let owner = cluster.owner("ladders", "");
    let [reader, writer] = others(owner);
    let before = games(&ada.until(&cluster.nodes[reader], LADDER, |ladder| games(ladder) >= 10));
    assert_eq!([reader, writer].map(|node| cluster.nodes[node].metric(RECORDED)), [0.0; 2]);

    cluster.kill(owner);
    ada.ladder_bot(&cluster.nodes[writer], "tictactoe", "Two", FIRST_MOVER);
    let is_placed = |entry: &Value| entry["name"] == "Ada/Two" && games(entry) >= 10;
    let after = ada.until(&cluster.nodes[reader], LADDER, |it| it["entries"].as_array().unwrap().iter().any(is_placed));
    assert!(games(&after) >= before + 10);
    assert_ladder_adds_up(&after);
    let heir = cluster.owner("ladders", "");
    wait_until(|| [reader, writer].iter().all(|&node| (cluster.nodes[node].metric(RECORDED) > 0.0) == (node == heir)));
}
