//! Where rooms, queues and their messages go.

use std::collections::HashMap;

use boardwire_tests::{Table, fetch, wait_until};
use serde_json::json;

use crate::harness::{Cluster, start_node};

const LINES: u64 = 100;
const LINE_BYTES: u64 = 800;

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn rooms_spread_even_if_everyone_comes_to_one_node() {
    let cluster = Cluster::start();
    let entry_node = &cluster.nodes[0];
    let game = json!({"game": "gomoku"});
    let _invited: Vec<_> = (0..15).map(|_| Table::invite(entry_node, game.clone())).collect();
    let _matched: Vec<_> =
        (0..15).map(|_| Table::queue([entry_node.guest("A"), entry_node.guest("B")], game.clone())).collect();
    let rooms = cluster.nodes.each_ref().map(|node| node.metric("rooms"));
    assert!(rooms.iter().sum::<f64>() == 30.0 && rooms.iter().all(|&rooms| rooms >= 5.0), "{rooms:?}");
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn queues_spread_as_nodes_join_and_restart_and_each_waiting_ticket_is_paired_once() {
    let mut waiting = Vec::new();
    let mut cluster = Cluster::with_nodes(|postgres, nats| {
        let first = start_node(postgres, nats);
        for game in first.get("/api/games")["games"].as_array().unwrap() {
            let (mut player, queue) = (first.guest("Waiting"), json!({"type": "queue", "game": game["game"]}));
            assert_eq!(player.ask(queue.clone())["type"], "queued");
            waiting.push((player, queue));
        }
        [first, start_node(postgres, nats), start_node(postgres, nats)]
    });
    cluster.wait_until_queues_are_spread();
    assert!(cluster.nodes[1].terminate());
    cluster.nodes[1].restart();
    cluster.wait_until_queues_are_spread();
    cluster.kill(2);
    cluster.nodes[2].restart();
    wait_until(|| cluster.deaths() == 1);
    cluster.wait_until_queues_are_spread();

    let games = waiting.len() as i64;
    let tables = waiting.into_iter().enumerate().map(|(number, (player, queue))| {
        let mut newcomer = cluster.nodes[number % 3].guest("Newcomer");
        newcomer.send(queue);
        Table::once_playing([player, newcomer], json!({"type": "state", "status": "playing"}))
    });
    let _playing = Vec::from_iter(tables);
    let rooms = "SELECT (SELECT count(*) FROM live_rooms) + (SELECT count(*) FROM records)";
    assert_eq!([rooms, "SELECT count(*) FROM tickets"].map(|query| cluster.database.query(query)[0]), [games, 0]);
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_rooms_messages_go_only_to_nodes_with_someone_in_it_and_once_to_each() {
    let cluster = Cluster::start();
    let mut table = cluster.table_on(0, [0, 0], json!({"game": "gomoku"}));
    let _bystanders = cluster.nodes.each_ref().map(|node| node.guest("Bystander"));
    assert_eq!(copies_of_a_chat(&cluster, &mut table), [0, 0, 0]);

    let mut spectators = [(); 3].map(|()| cluster.spectator(1, &table));
    assert_eq!(copies_of_a_chat(&cluster, &mut table), [0, 0, 1]);
    spectators.iter_mut().for_each(|spectator| spectator.act(table.request("leave")));
    assert_eq!(copies_of_a_chat(&cluster, &mut table), [0, 0, 0]);

    let last = cluster.spectator(2, &table);
    assert_eq!(copies_of_a_chat(&cluster, &mut table), [0, 0, 1]);
    drop(last);
    wait_until(|| copies_of_a_chat(&cluster, &mut table) == [0, 0, 0]);
}

/// How many times NATS delivers a long chat to each node, fewest first. Heartbeats are far too small to count.
fn copies_of_a_chat(cluster: &Cluster, table: &mut Table) -> Vec<u64> {
    let before = bytes_delivered(cluster);
    for line in 0..LINES {
        let text = format!("{line:02}{}", "𝄞".repeat(LINE_BYTES as usize / 4 - 2));
        table.act(0, |table| json!({"type": "chat", "room": table.room, "text": text}));
    }
    let after = bytes_delivered(cluster);
    let mut copies: Vec<_> = after.iter().map(|(node, bytes)| (bytes - before[node]) / (LINES * LINE_BYTES)).collect();
    copies.sort_unstable();
    copies
}

fn bytes_delivered(cluster: &Cluster) -> HashMap<u64, u64> {
    let report = fetch("GET", &format!("{}/connz", cluster.services.url("monitor")), &[], "").json();
    let connections = report["connections"].as_array().unwrap().iter();
    connections.map(|it| (it["cid"].as_u64().unwrap(), it["out_bytes"].as_u64().unwrap())).collect()
}
