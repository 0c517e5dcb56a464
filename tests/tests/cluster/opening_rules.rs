use boardwire_tests::{Account, Database, Table, assert_includes, wait_until};
use serde_json::json;

use crate::games::retry_while_unavailable;
use crate::harness::{Cluster, others, start_node};
use crate::services::Services;

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn an_opening_goes_on_after_the_death_of_the_node_on_which_the_seats_were_exchanged() {
    let mut cluster = Cluster::start();
    let connect = |node: usize, mut hello: serde_json::Value| {
        hello["supports"] = json!(["taraguchi10"]);
        cluster.nodes[node].connect().hello(hello)
    };
    let guests = [0, 1].map(|node| connect(node, json!({"name": "Ada"})));
    let table = Table::queue(guests, json!({"game": "renju", "opening_rule": "taraguchi10"}));
    let (owner, tokens) = (cluster.owner("room", &table.room), table.seats.each_ref().map(|seat| seat.token()));
    let seats = [0, 1].map(|seat| connect(others(owner)[seat], json!({"token": tokens[seat]})));
    let mut table = Table::once_playing(seats, json!({"status": "playing"}));
    table.act(0, |table| table.step(0, "place", &[(7, 7)]));
    table.act(1, |table| table.step(1, "swap", &[]));

    cluster.kill(owner);
    let step = table.step(2, "place", &[(6, 7)]);
    assert_includes!(retry_while_unavailable(&mut table.seats[0], &step), {"type": "ok"});
    for (opener_first, seat) in [(0, 1), (1, 0)] {
        table.seats[opener_first].take(json!({"type": "state", "turn": 2, "seat": seat, "to_move": [0]}));
    }
    table.act(0, |table| table.request("resign"));
    let record = cluster.record(others(owner)[0], &table);
    assert_includes!(record, {"result": {"winner": 0}, "opening_steps": [{"seat": 1}, {"seat": 0}, {"seat": 1}]});
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn a_ticket_goes_with_the_last_connection_on_any_node_that_supports_its_rule() {
    let cluster = Cluster::start();
    let mut released = cluster.nodes[0].guest("Ada");
    for node in [0, 1] {
        let mut newer = cluster.nodes[node].connect().hello(json!({"token": released.token(), "supports": ["swap2"]}));
        let queue = json!({"type": "queue", "game": "gomoku", "opening_rule": "swap2"});
        assert_includes!(newer.ask(queue.clone()), {"type": "queued"});
        assert_eq!(released.refusal(queue), "not_allowed");
        drop(newer);
        released.take(json!({"type": "unqueued", "opening_rule": "swap2"}));
        wait_until(|| cluster.database.query("SELECT supports FROM presence") == [0]);
    }
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn opening_rules_wait_until_the_last_node_of_release_0_1_has_left() {
    let services = Services::start();
    let database = Database::create(services.url("postgres"));
    let node = start_node(&database.url(), services.url("nats"));
    database.query("INSERT INTO nodes VALUES (1, clock_timestamp() + interval '1 hour', 0)");

    let mut client = node.connect().hello(json!({"name": "Ada", "supports": ["swap2"]}));
    let request = |kind| json!({"type": kind, "game": "gomoku", "opening_rule": "swap2"});
    assert_eq!(["queue", "create"].map(|kind| client.refusal(request(kind))), ["not_allowed"; 2]);
    let cup = json!({"title": "Cup", "game": "gomoku", "format": "swiss", "opening_rule": "swap2"});
    assert_eq!(Account::new(&node, "Bob").refusal(&node, "POST /api/tournaments", cup), "403 not_allowed");

    database.query("DELETE FROM nodes WHERE id = 1");
    assert_includes!(client.ask(request("queue")), {"type": "queued"});
}
