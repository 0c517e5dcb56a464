//! PostgreSQL databases that earlier releases wrote must open whole. `examples/write_postgres_fixture.rs` made each.

use std::path::Path;
use std::process::Command;

use boardwire_tests::{
    Account, Database, PASSWORD, Server, Table, assert_as_before, assert_includes, binary, cell, output_of,
};
use serde_json::Value::{self, Null};
use serde_json::json;

use crate::rig::start_node;
use crate::services::Services;

#[test]
#[ignore = "needs PostgreSQL and NATS"]
fn every_earlier_database_opens_whole() {
    let services = Services::start();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let files = fixtures.read_dir().unwrap().map(|file| file.unwrap().path());
    let dumps = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|extension| extension == "sql")));
    assert!(dumps.contains(&fixtures.join("postgres-2.sql")));
    for dump in dumps {
        println!("opening {}", dump.display());
        let database = Database::create(services.url("postgres"));
        output_of(
            Command::new("psql")
                .args(["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file"])
                .arg(&dump)
                .arg(database.url()),
        );
        let nodes = [(); 2].map(|()| start_node(&database.url(), services.url("nats")));
        let answers: Value = serde_json::from_slice(&std::fs::read(dump.with_extension("json")).unwrap()).unwrap();
        assert!(answers.as_object().unwrap().len() >= 20);
        let ada = log_in(&nodes[0], "Ada");
        for (path, answer) in answers.as_object().unwrap() {
            assert_as_before(&ada.call(&nodes[1], &format!("GET {path}"), Null), answer);
        }
        sanctions_are_in_force(&nodes[0], &database);
        rooms_go_on(&nodes);
    }
}

fn session(node: &Server, name: &str) -> Value {
    node.http("POST", "/api/sessions", None, Some(json!({"name": name, "password": PASSWORD}))).json()
}

fn log_in(node: &Server, name: &str) -> Account {
    Account { token: session(node, name)["token"].as_str().unwrap().into() }
}

fn sanctions_are_in_force(node: &Server, database: &Database) {
    assert_includes!(session(node, "Troll"), {"code": "banned", "message": "you are banned from this server: spam"});
    let in_force =
        output_of(Command::new(binary("boardwire-server")).args(["admin", "list", "--database", &database.url()]));
    assert!(in_force.contains("203.0.113.0/24") && in_force.contains("小明"), "{in_force}");
}

fn rooms_go_on(nodes: &[Server; 2]) {
    let connect = |node: usize, name| nodes[node].resume(&log_in(&nodes[node], name).token);
    let mut live = Table::once_playing([connect(0, "Ada"), connect(1, "小明")], json!({"type": "state", "turn": 2}));
    assert_includes!(live.state, {
        "rated": true, "history": [[cell(7, 7), null], [null, cell(8, 8)]], "chat": [{"text": "to be continued"}],
    });
    live.play(&[(7, 8)]);
    let muted = usize::from(live.state["players"][1]["name"] == "小明");
    assert_eq!(live.refusal(muted, |table| json!({"type": "chat", "room": table.room, "text": "hi"})), "not_allowed");
    live.act(1, |table| table.request("resign"));
    assert_includes!(live.both_take(json!({"type": "ended"})), {"ratings": [{"before": 1500}, {"before": 1500}]});

    let mut host = connect(0, "Host");
    let waiting = host.take(json!({"type": "state", "status": "waiting", "game": "snake-wide"}));
    assert_includes!(nodes[1].guest("Guest").ask(json!({"type": "join", "room": waiting["room"]})), {"status": "playing"});

    let mut grace = connect(1, "Grace");
    let state = grace.take(json!({"type": "state", "turn": 1, "players": [{"name": "Ada/First", "version": 2}, {}]}));
    grace.act(json!({"type": "move", "room": state["room"], "turn": 1, "move": cell(1, 1)}));
    grace.take(json!({"type": "moved", "turn": 2}));
    grace.act(json!({"type": "resign", "room": state["room"]}));
    let cup = format!("/api/tournaments/{}", state["tournament"].as_str().unwrap());
    let end = Account { token: grace.token() }.until(&nodes[0], &cup, |cup| cup["status"] == "finished");
    assert_includes!(end, {"games": [{"points": [1.0, 0.0]}]});
}
