//! What goes wrong on the server's side must not stall an event or be held against a player.

use std::fs;

use boardwire_tests::{Account, FIRST_MOVER, Server, assert_includes, cell};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value::Null;
use serde_json::json;

fn children(server: &Server) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", server.pid().as_raw_pid())).unwrap().flatten();
    let ids: String = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    ids.split_whitespace().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap()).collect()
}

#[test]
fn a_bot_whose_process_is_killed_is_started_again() {
    let server = Server::one_process("--rate-limits off");
    let ada = Account::new(&server, "Ada");
    let id = ada.bot(&server, "tictactoe", "One", FIRST_MOVER);
    let mut client = server.resume(&ada.token);
    let create = json!({"type": "create", "game": "tictactoe", "seat": 1, "opponent": {"bot": id}});
    let room = client.ask(create)["room"].take();
    for (turn, signal) in [(1, Signal::TERM), (3, Signal::KILL)] {
        client.take(json!({"type": "moved", "turn": turn - 1}));
        let [child] = children(&server)[..] else { panic!("there is not one child") };
        kill_process(child, signal).unwrap();
        client.act(json!({"type": "move", "room": room, "turn": turn, "move": cell(2, turn / 2)}));
    }
    assert_includes!(client.take(json!({"type": "ended"})), {"result": {"winner": 0, "reason": "line"}});
}

#[test]
fn with_hosting_turned_off_bots_win_nothing_and_no_rating_moves() {
    let mut before = Server::one_process("--rate-limits off");
    let [ada, bob, eve] = ["Ada", "Bob", "Eve"].map(|name| Account::new(&before, name));
    let entries = [&ada, &bob].map(|owner| (owner, json!({"bot": owner.bot(&before, "snake", "Bot", FIRST_MOVER)})));
    let [running, open] = [(); 2].map(|()| {
        let cup = ada.tournament(&before, json!({"game": "snake", "format": "round_robin", "rated": true}));
        for (owner, entry) in entries.iter().chain([&(&eve, Null)]) {
            owner.call(&before, &format!("POST {cup}/entrants"), entry.clone());
        }
        cup
    });
    // The first round waits for Eve.
    ada.call(&before, &format!("POST {running}/start"), Null);
    assert!(before.terminate());

    let folder = tempfile::tempdir().unwrap();
    fs::copy(before.database(), folder.path().join("test.db")).unwrap();
    let server = Server::in_folder(folder, &["--hosted-bots", "off"]);
    let _present = server.resume(&eve.token);
    assert_includes!(ada.until(&server, &running, |cup| cup["status"] == "finished"), {
        "standings": [{"player": {"name": "Eve"}, "points": 2.0}, {"points": 0.0}, {"points": 0.0}],
    });
    assert_includes!(server.get("/api/rankings/snake"), {"rankings": []});
    assert_eq!(ada.refusal(&server, &format!("POST {open}/start"), Null), "403 not_allowed");
}

#[test]
fn a_tournament_goes_on_past_a_game_that_cannot_be_resumed() {
    let mut server = Server::one_process("--rate-limits off");
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(&server, name));
    let cup = ada.tournament(&server, json!({"game": "tictactoe", "format": "double_round_robin"}));
    let _present = [&ada, &bob].map(|person| {
        person.call(&server, &format!("POST {cup}/entrants"), Null);
        server.resume(&person.token)
    });
    ada.call(&server, &format!("POST {cup}/start"), Null);
    ada.until(&server, &cup, |cup| cup["games"][0]["room"].is_string());
    assert!(server.terminate());
    let (mut file, field) = (fs::read(server.database()).unwrap(), b"layout_is_chosen");
    while let Some(at) = file.windows(field.len()).position(|bytes| bytes == field) {
        file[at] = b'X';
    }
    fs::write(server.database(), file).unwrap();

    server.restart();
    let [mut first, _second] = [&ada, &bob].map(|person| server.resume(&person.token));
    let room = first.take(json!({"type": "state", "status": "playing"}))["room"].take();
    first.act(json!({"type": "resign", "room": room}));
    assert_includes!(ada.until(&server, &cup, |cup| cup["status"] == "finished"), {"games": [
        {"room": null, "points": [0.5, 0.5], "forfeit_cause": "the server could not resume the game"}, {"room": room},
    ]});
}
