//! What goes wrong on the server's side must not stall an event or be held against a player.

use std::fs;

use boardwire_tests::{Account, FIRST_MOVER, Server, assert_includes, cell};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value::Null;
use serde_json::json;

/// Takes the top row, but only if it has been asked each of its turns once.
const PLANNER: &str = "let plan; function move(state) {
    if (state.turn < 2) plan = [0, 1, 2].map(col => ({row: 0, col}));
    console.log(Date.now());
    return plan.shift() }";

/// Plays at random above the last row, and fails if the game is not the one that it remembers.
const GAMBLER: &str = "const mine = []; function move(state) {
    const same = (a, b) => a.row == b.row && a.col == b.col;
    if (!mine.every(([turn, cell]) => same(cell, state.history[turn][state.seat]))) throw new Error('confused');
    mine.push([state.turn, state.legal_moves[Math.floor(Math.random() * 200)]]);
    return mine.at(-1)[1] }";

fn children(server: &Server) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", server.pid().as_raw_pid())).unwrap().flatten();
    let ids: String = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    ids.split_whitespace().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap()).collect()
}

#[test]
fn a_bot_whose_process_is_killed_is_started_again() {
    let server = Server::one_process("--rate-limits off");
    let ada = Account::new(&server, "Ada");
    let id = ada.bot(&server, "tictactoe", "One", PLANNER);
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
fn a_bot_has_its_data_and_its_log_after_a_restart() {
    let mut server = Server::start();
    let ada = Account::new(&server, "Ada");
    let id = ada.bot(&server, "tictactoe", "Planner", PLANNER);
    for (resigns, turns) in [(false, json!([{"turn": 0}, {"turn": 2}, {"turn": 4}])), (true, json!([{}, {}]))] {
        let mut person = server.resume(&ada.token);
        let create = json!({"type": "create", "game": "tictactoe", "seat": 1, "opponent": {"bot": id}});
        let room = person.ask(create)["room"].take();
        person.take(json!({"type": "moved", "room": room, "turn": 0}));
        person.act(json!({"type": "move", "room": room, "turn": 1, "move": cell(2, 0)}));
        person.take(json!({"type": "moved", "room": room, "turn": 2}));
        let killed_at = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis();
        server.restart();

        let mut person = server.resume(&ada.token);
        person.act(if resigns {
            json!({"type": "resign", "room": room})
        } else {
            json!({"type": "move", "room": room, "turn": 3, "move": cell(2, 1)})
        });
        assert_includes!(person.take(json!({"type": "ended"})), {"result": {"winner": 0}, "forfeit_cause": null});
        let log = ada.call(&server, &format!("GET /api/bots/{id}/logs/{}", room.as_str().unwrap()), Null);
        assert_includes!(log, {"turns": turns, "failure": null});
        assert!(log["turns"][1]["output"].as_str().unwrap().trim().parse::<u128>().unwrap() <= killed_at);
    }
}

#[test]
fn a_rated_tournament_game_is_played_again_if_its_bot_fails_after_a_restart() {
    let mut server = Server::start();
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(&server, name));
    let cup = ada.tournament(&server, json!({"game": "gomoku", "format": "round_robin", "rated": true}));
    ada.call(&server, &format!("POST {cup}/entrants"), json!({"bot": ada.bot(&server, "gomoku", "Dice", GAMBLER)}));
    bob.call(&server, &format!("POST {cup}/entrants"), Null);
    let mut person = server.resume(&bob.token);
    ada.call(&server, &format!("POST {cup}/start"), Null);
    let state = person.take(json!({"type": "state", "status": "playing"}));
    let (room, seat) = (&state["room"], state["seat"].as_i64().unwrap());
    for number in 0..4 {
        let turn = seat + 2 * number;
        if turn > 0 {
            person.take(json!({"type": "moved", "turn": turn - 1}));
        }
        if number == 3 {
            server.restart();
            person = server.resume(&bob.token);
        }
        person.act(json!({"type": "move", "room": room, "turn": turn, "move": cell(14, 8 + 2 * number)}));
    }
    assert_includes!(person.take(json!({"type": "ended"})), {
        "result": {"reason": "aborted"}, "ratings": null, "forfeit_cause": "the server could not resume the game",
    });

    let again = person.take(json!({"type": "state", "turn": 0}))["room"].take();
    person.act(json!({"type": "resign", "room": again}));
    assert_includes!(ada.until(&server, &cup, |cup| cup["status"] == "finished"), {
        "games": [{"room": again}],
        "standings": [{"player": {"name": "Ada/Dice"}, "points": 1.0}, {"points": 0.0}],
    });
}

#[test]
fn a_room_says_when_its_bot_waits_for_a_process() {
    // One of the four is for a game against a person.
    let server = Server::one_process("--rate-limits off --bot-processes 4");
    let sit = |name| {
        let owner = Account::new(&server, name);
        let (id, mut client) = (owner.bot(&server, "tictactoe", "One", FIRST_MOVER), server.resume(&owner.token));
        let create = json!({"type": "create", "game": "tictactoe", "seat": 1, "opponent": {"bot": id}});
        (client.ask(create)["room"].take(), client)
    };
    let (room, mut first) = sit("Ada");
    first.take(json!({"type": "moved"}));
    let (_, mut second) = sit("Bob");
    second.take(json!({"type": "state", "status": "playing", "bot_wait": "process"}));
    second.drain();

    first.act(json!({"type": "resign", "room": room}));
    assert_includes!(second.take(json!({"type": "state"})), {"turn": 0, "bot_wait": null});
    second.take(json!({"type": "moved", "turn": 0}));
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
