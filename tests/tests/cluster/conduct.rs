//! Chat keys, blocks and takebacks, with the room, the sockets and the HTTP requests on different nodes.

use boardwire_tests::{Account, Table, assert_includes, cell, wait_until};
use serde_json::Value::Null;
use serde_json::json;

use crate::games::retry_while_unavailable;
use crate::harness::Cluster;

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn keys_takebacks_and_blocks_hold_across_nodes_and_outlive_the_rooms_node() {
    let mut cluster = Cluster::start();
    let mut table = cluster.table_on(0, [1, 2], json!({"game": "gomoku"}));
    let (chat, watch) = (json!({"type": "chat", "room": table.room, "text": "hi", "key": "k"}), table.request("watch"));
    let mut tabs = [0, 1, 2].map(|node| cluster.nodes[node].resume(&table.seats[1].token()));
    tabs.iter_mut().for_each(|tab| tab.send(chat.clone()));
    tabs.iter_mut().for_each(|tab| tab.act(chat.clone()));
    table.play(&[(7, 7)]);
    [0, 1].into_iter().for_each(|seat| table.act(seat, |table| table.offer("offer", "takeback")));
    assert_includes!(table.seats[0].ask(watch.clone()), {"turn": 0, "chat": [{"text": "hi"}]});

    let blocker = Account { token: table.seats[0].token() };
    let block = format!("PUT /api/blocks/{}", table.state["players"][1]["id"].as_str().unwrap());
    blocker.call(&cluster.nodes[2], &block, Null);
    wait_until(|| table.seats[0].ask(watch.clone())["chat"] == json!([]));

    cluster.kill(0);
    assert_includes!(retry_while_unavailable(&mut table.seats[0], &watch), {"turn": 0, "takebacks": 1, "chat": []});
    let resent = table.a_move(0, cell(7, 7));
    assert_includes!(retry_while_unavailable(&mut table.seats[0], &resent), {"code": "wrong_turn"});
    assert_includes!(retry_while_unavailable(&mut table.seats[1], &chat), {"type": "ok"});
    assert_includes!(retry_while_unavailable(&mut table.seats[1], &watch), {"chat": [{"text": "hi"}]});

    let resign = table.request("resign");
    assert_includes!(retry_while_unavailable(&mut table.seats[0], &resign), {"type": "ok"});
    let ([mut blocker, mut blocked], queue) = (table.seats, json!({"type": "queue", "game": "renju"}));
    let mut third = cluster.nodes[1].guest("Third");
    for client in [&mut blocker, &mut blocked, &mut third] {
        assert_includes!(retry_while_unavailable(client, &queue), {"type": "queued"});
    }
    Table::once_playing([blocker, third], json!({"type": "state", "game": "renju"}));
}
