//! The service API when a node dies, and during an upgrade. `tests/server/service.rs` also runs on a cluster.

use boardwire_tests::{BackEnd, Database, SERVICE_KEY, Server, Table, X_WINS, assert_includes};
use serde_json::json;

use crate::games::retry_while_unavailable;
use crate::harness::{Cluster, others};
use crate::services::Services;

fn start_node(postgres: &str, nats: &str) -> Server {
    Server::one_process(&format!("--rate-limits off --database {postgres} --nats {nats} --service-key {SERVICE_KEY}"))
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn an_arranged_game_outlives_its_node_and_is_reported_once_by_any_other() {
    let (mut cluster, site) =
        (Cluster::with_nodes(|postgres, nats| [(); 3].map(|()| start_node(postgres, nats))), BackEnd::default());
    let (ada, grace) = (site.sign_in(&cluster.nodes[0], "Ada"), site.sign_in(&cluster.nodes[1], "Grace"));
    let order = json!({"rated": true, "reference": "final"});
    let room = site.arrange(&cluster.nodes[2], [&ada, &grace], order.clone());
    let owner = cluster.owner("room", &room);
    cluster.kill(owner);

    let [one, other] = others(owner).map(|node| &cluster.nodes[node]);
    assert_eq!(site.arrange(one, [&ada, &grace], order), room);
    let join = json!({"type": "join", "room": room});
    assert_includes!(retry_while_unavailable(&mut one.guest("Stranger"), &join), {"code": "room_full"});
    let mut seats = [ada.connect(one), grace.connect(other)];
    for (seat, client) in seats.iter_mut().enumerate() {
        client.take(json!({"type": "invitation", "room": room}));
        assert_includes!(retry_while_unavailable(client, &join), {"seat": seat});
    }
    let state = seats[0].take(json!({"status": "playing"}));
    Table { seats, room: room.clone(), state, turn: 0 }.play(&X_WINS);

    let page = site.results(one, "");
    assert_includes!(page, {"results": [{"room": room, "reference": "final", "external_ids": ["user-Ada", "user-Grace"]}]});
    assert_includes!(site.results(other, &format!("after={}", page["next"].as_str().unwrap())), {"results": []});
}

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn no_seat_is_reserved_while_the_cluster_has_a_node_of_release_0_1() {
    let (services, site) = (Services::start(), BackEnd::default());
    let database = Database::create(services.url("postgres"));
    let node = start_node(&database.url(), services.url("nats"));
    database.query("INSERT INTO nodes VALUES (1, clock_timestamp() + interval '1 hour', 1000)");
    let [ada, grace] = ["Ada", "Grace"].map(|name| site.sign_in(&node, name));
    let order = json!({"game": "tictactoe", "players": [ada.id, grace.id]});
    assert_eq!(site.0.refusal(&node, "POST /api/service/rooms", order), "403 not_allowed");
    let challenge = json!({"type": "create", "game": "tictactoe", "opponent": {"player": "Grace"}});
    assert_eq!(ada.connect(&node).refusal(challenge), "not_allowed");

    database.query("DELETE FROM nodes WHERE id = 1");
    site.arrange(&node, [&ada, &grace], json!({}));
}
