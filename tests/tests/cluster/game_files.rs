//! Nodes that have different game files, and nodes of a release that has none.

use std::process::Command;

use boardwire_tests::{Database, GameFolder, HIGH_CARD, NIM, Server, Table, assert_includes, nim_of, wait_until};
use serde_json::json;

use crate::harness::{Cluster, start_node};
use crate::services::Services;

fn start_with(folder: &GameFolder, postgres: &str, nats: &str) -> Server {
    Server::one_process(&format!("{} --database {postgres} --nats {nats}", folder.flags()))
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn every_node_offers_every_file_in_the_version_that_was_stored_last() {
    let slower = nim_of(9).replace("  setup", "  clock: { per_move_ms: 99000 },\n  setup");
    let folders =
        [GameFolder::with(&[("nim.js", NIM)]), GameFolder::with(&[("nim.js", &slower), ("high-card.js", HIGH_CARD)])];
    let mut cluster = Cluster::with_nodes(|postgres, nats| {
        [start_with(&folders[0], postgres, nats), start_with(&folders[1], postgres, nats), start_node(postgres, nats)]
    });
    let everywhere = |cluster: &Cluster, id, name| cluster.nodes.iter().for_each(|node| node.wait_for_game(id, name));
    everywhere(&cluster, "nim", Some("Nim 9"));
    everywhere(&cluster, "high-card", Some("High card"));
    let table = Table::queue([0, 2].map(|node| cluster.nodes[node].guest("Ada")), json!({"game": "nim"}));
    assert_includes!(table.state, {"view": {"left": 9}, "clock": {"per_move_ms": 99_000}});

    // Starting again does not make an older version the newest.
    assert!(cluster.nodes[0].terminate());
    cluster.nodes[0].restart();
    assert_eq!(cluster.nodes[0].game("nim")["name"], "Nim 9");
    folders[0].save("nim.js", &nim_of(7));
    cluster.nodes[0].hang_up();
    everywhere(&cluster, "nim", Some("Nim 7"));
    folders[0].remove("nim.js");
    cluster.nodes[0].hang_up();
    everywhere(&cluster, "nim", Some("Nim 9"));

    let mut waiting = cluster.nodes[2].guest("Waiting");
    assert_includes!(waiting.ask(json!({"type": "queue", "game": "high-card"})), {"type": "queued"});
    folders[1].remove("high-card.js");
    cluster.nodes[1].hang_up();
    waiting.take(json!({"type": "unqueued", "game": "high-card"}));
    everywhere(&cluster, "high-card", None);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_node_that_never_saw_a_file_takes_over_its_room_with_the_same_secrets() {
    let folder = GameFolder::with(&[("high-card.js", HIGH_CARD)]);
    let mut cluster = Cluster::with_nodes(|postgres, nats| {
        [start_with(&folder, postgres, nats), start_node(postgres, nats), start_node(postgres, nats)]
    });
    let mut table = cluster.table_on(0, [1, 2], json!({"game": "high-card"}));
    let before = table.choose(0, "a/b c");
    cluster.nodes.iter_mut().for_each(Server::kill);
    cluster.database.query("UPDATE nodes SET expires_at = now() - interval '1 hour'");

    let newcomer = start_node(&cluster.database.url(), cluster.services.url("nats"));
    assert!(newcomer.game("high-card").is_null());
    let seats = table.seats.each_ref().map(|seat| newcomer.resume(&seat.token()));
    let mut table = Table::once_playing(seats, json!({"type": "state", "turn": 1}));
    assert_eq!(table.state["view"], before["view"]);
    (1..4).for_each(|turn| drop(table.choose(turn % 2, "好")));
    assert_includes!(table.both_take(json!({"type": "ended"})), {"result": {"reason": "rules"}});

    assert_includes!(newcomer.resume(&table.seats[0].token()).welcome, {"last_room": table.room});
    assert_includes!(newcomer.get(&format!("/api/records/{}", table.room))["history"][0], [{"action": "a/b c"}, null]);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn game_files_and_nodes_of_release_0_1_keep_each_other_out() {
    // As that release joins, but with a lease that lasts.
    const JOIN: &str = "INSERT INTO nodes VALUES (1, clock_timestamp() + interval '1 hour', 0)";
    let (services, folder) = (Services::start(), GameFolder::with(&[("nim.js", NIM)]));
    let database = Database::create(services.url("postgres"));
    let without_files = start_node(&database.url(), services.url("nats"));
    database.query(JOIN);

    let node = start_with(&folder, &database.url(), services.url("nats"));
    wait_until(|| node.log().contains("the cluster has a node of an earlier release"));
    assert!(node.game("nim").is_null());
    assert_eq!(node.guest("Ada").refusal(json!({"type": "queue", "game": "nim"})), "unknown_game");
    assert_eq!(database.query("SELECT count(*) FROM game_versions"), [0]);

    database.query("DELETE FROM nodes WHERE id = 1");
    [&node, &without_files].iter().for_each(|node| node.wait_for_game("nim", Some("Nim")));
    let rejoining = Command::new("psql").args(["--no-psqlrc", "--command", JOIN, &database.url()]).output().unwrap();
    assert!(String::from_utf8_lossy(&rejoining.stderr).contains("upgrade this node"), "{rejoining:?}");
}
