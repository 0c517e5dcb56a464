//! Databases that earlier releases wrote must open whole. `fixtures/README.md` says how each was made.

use std::path::Path;

use boardwire_tests::{
    Account, Client, PASSWORD, SERVICE_KEY, Server, Table, assert_as_before, assert_club_goes_on,
    assert_game_file_goes_on, assert_includes, assert_ladder_goes_on, assert_opens_whole, cell,
};
use serde_json::{Value, json};

/// A server on a copy of the fixture, and what the release that wrote it answered for each path.
fn open(name: &str) -> (Server, Value) {
    let (fixture, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name), tempfile::tempdir().unwrap());
    std::fs::copy(fixture.with_extension("db"), folder.path().join("test.db")).unwrap();
    let answers = serde_json::from_slice(&std::fs::read(fixture.with_extension("json")).unwrap()).unwrap();
    (Server::in_folder(folder, &["--rate-limits", "off", "--service-key", SERVICE_KEY]), answers)
}

fn log_in(server: &Server, name: &str) -> Client {
    let session = server.http("POST", "/api/sessions", None, Some(json!({"name": name, "password": PASSWORD}))).json();
    server.resume(session["token"].as_str().unwrap())
}

#[test]
fn format_1() {
    let (server, answers) = open("format-1");
    assert!(answers.as_object().unwrap().len() >= 8);
    for (path, answer) in answers.as_object().unwrap() {
        assert_as_before(&server.get(path), answer);
    }

    let mut live = Table::once_playing(["Ada", "小明"].map(|name| log_in(&server, name)), json!({"type": "state"}));
    assert_includes!(live.state, {
        "game": "gomoku", "rated": true, "history": [[cell(7, 7), null], [null, cell(8, 8)]], "chat": [{"text": "to be continued"}],
    });
    live.play(&[(7, 8)]);
    live.act(1, |table| table.request("resign"));
    assert_includes!(live.both_take(json!({"type": "ended"})), {"ratings": [{"before": 1500}, {"before": 1500}]});

    let mut robot = server.resume(FORMAT_1_API_TOKEN);
    robot.take(json!({"type": "state", "status": "waiting", "game": "snake-wide", "clock": {"tick_ms": 250}}));
    robot.take(
        json!({"type": "state", "status": "playing", "turn": 2, "players": [{"name": "Robot"}, {"name": "Easy bot"}]}),
    );
}

const FORMAT_1_API_TOKEN: &str = "fixture-token";

#[test]
fn format_2() {
    let (server, answers) = open("format-2");
    assert!(answers.as_object().unwrap().len() >= 5);
    for (path, answer) in answers.as_object().unwrap() {
        assert_as_before(&server.get(path), answer);
    }

    let mut person = log_in(&server, "Ada");
    let ada = Account { token: person.token() };
    let bots = ada.call(&server, "GET /api/bots", Value::Null)["bots"].take();
    assert_includes!(bots, [{"title": "First", "versions": [{"version": 2}, {"version": 1}], "queue": {"rated": true}}]);
    let logs = format!("GET /api/bots/{}/logs", bots[0]["player"]["id"].as_str().unwrap());
    assert_eq!(ada.call(&server, &logs, Value::Null)["games"].as_array().unwrap().len(), 2);

    let state = person.take(json!({"type": "state", "turn": 1, "players": [{"name": "Ada/First", "version": 1}, {}]}));
    person.act(json!({"type": "move", "room": state["room"], "turn": 1, "move": cell(1, 1)}));
    person.take(json!({"type": "moved", "turn": 2}));
    person.act(json!({"type": "resign", "room": state["room"]}));
    let cup = format!("/api/tournaments/{}", state["tournament"].as_str().unwrap());
    assert_includes!(ada.until(&server, &cup, |cup| cup["status"] == "finished"), {"games": [{"points": [1.0, 0.0]}]});
}

#[test]
fn format_3() {
    let (server, answers) = open("format-3");
    assert!(answers.as_object().unwrap().len() >= 5);
    for (path, answer) in answers.as_object().unwrap() {
        assert_as_before(&server.get(path), answer);
    }

    let refusal = server.http("POST", "/api/sessions", None, Some(json!({"name": "Troll", "password": PASSWORD})));
    assert_includes!(refusal.json(), {"code": "banned", "message": "you are banned from this server: spam"});
    let in_force = crate::operator::operate(&server, "admin list");
    assert!(in_force.contains("203.0.113.0/24\n") && in_force.contains("2001:db8::/64 until 2125-"), "{in_force}");
    let mut live = Table::once_playing(["Ada", "小明"].map(|name| log_in(&server, name)), json!({"turn": 2}));
    live.play(&[(7, 8)]);
    assert_eq!(live.refusal(0, |table| json!({"type": "chat", "room": table.room, "text": "hi"})), "not_allowed");
}

#[test]
fn format_4() {
    let (server, answers) = open("format-4");
    assert_opens_whole([&server; 2], server.database().to_str().unwrap(), &answers);
}

#[test]
fn format_5() {
    let (server, answers) = open("format-5");
    assert_opens_whole([&server; 2], server.database().to_str().unwrap(), &answers);
    assert_game_file_goes_on([&server; 2]);
}

#[test]
fn format_6() {
    let (server, answers) = open("format-6");
    assert_opens_whole([&server; 2], server.database().to_str().unwrap(), &answers);
    assert_game_file_goes_on([&server; 2]);
    assert_club_goes_on([&server; 2], server.database().to_str().unwrap());
}

#[test]
fn format_7() {
    let (server, answers) = open("format-7");
    assert_opens_whole([&server; 2], server.database().to_str().unwrap(), &answers);
    assert_game_file_goes_on([&server; 2]);
    assert_club_goes_on([&server; 2], server.database().to_str().unwrap());
    assert_ladder_goes_on([&server; 2]);
}

#[test]
fn an_operators_command_upgrades_an_older_file_that_no_server_has() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1.db");
    std::fs::copy(fixture, folder.path().join("boardwire.db")).unwrap();
    let output = crate::operator::run_in(folder.path(), "admin mute Ada", b"");
    assert!(output.status.success(), "{output:?}");
}
