//! Hosted bots and tournaments in a game file.

use boardwire_tests::{Account, FIRST_MOVER, GameFolder, HIGH_CARD, NIM, Server, Table, assert_includes, nim_of};
use serde_json::Value::Null;
use serde_json::{Value, json};

fn start(files: &[(&str, &str)]) -> (GameFolder, Server, Account) {
    let folder = GameFolder::with(files);
    let server = Server::with_line(&format!("{} --watch", folder.flags()));
    let ada = Account::new(&server, "Ada");
    (folder, server, ada)
}

/// A round robin of three bots that has not started.
fn cup_of_bots(server: &Server, ada: &Account, game: &str) -> String {
    let rules = json!({"game": game, "format": "round_robin", "entries_per_owner": 3, "cpu_ms": 900});
    let cup = ada.tournament(server, rules);
    for title in ["A", "B", "C"] {
        let bot = ada.bot(server, game, &format!("{game} {title}"), FIRST_MOVER);
        ada.call(server, &format!("POST {cup}/entrants"), json!({"bot": bot}));
    }
    cup
}

#[test]
fn the_starters_play_a_game_file_and_a_trial_shows_the_bots_views() {
    let (_folder, server, ada) = start(&[("high-card.js", HIGH_CARD)]);
    let trial = format!("POST /api/bots/{}/try", ada.bot(&server, "high-card", "Mine", FIRST_MOVER));
    let hosting = server.get("/api/bots/languages?game=high-card");
    let [javascript, python, wasm] = &hosting["languages"].as_array().unwrap()[..] else { panic!("{hosting}") };
    assert!(wasm["starter"].is_string());
    let mut drafts = vec![
        json!({"language": "javascript", "code": javascript["starter"]}),
        json!({"language": "javascript", "code": "const move = (state) => state.legal_moves[1].action"}),
    ];
    if cfg!(target_os = "linux") {
        drafts.push(json!({"language": "python", "code": python["starter"]}));
        drafts.push(json!({"language": "python", "code": "def move(state): return '好'"}));
    }
    for draft in drafts {
        let played = ada.call(&server, &trial, json!({"draft": draft, "seat": 1}));
        assert_includes!(played, {"result": {"reason": "rules"}, "log": {"failure": null}, "views": [{}, {}, {}, {}, {}]});
        assert_includes!(played["views"][1], {"turn": 1, "to_move": [1], "view": {"turn": 1}});
        assert!(played["views"][1]["view"]["card"].is_number());
    }
    assert_eq!(ada.refusal(&server, &trial, json!({"level": "hard"})), "400 bad_message");
}

#[test]
fn a_bot_is_told_only_its_seats_view_and_its_log_waits_for_the_end() {
    let (_folder, mut server, ada) = start(&[("high-card.js", HIGH_CARD)]);
    let printer = "function move(state) { console.log(JSON.stringify(state)); return state.legal_moves[0] }";
    let bot = ada.bot(&server, "high-card", "Printer", printer);
    let mut person = server.resume(&ada.token);
    let state = person.ask(json!({"type": "create", "game": "high-card", "seat": 0, "opponent": {"bot": bot}}));
    let (room, card) = (state["room"].as_str().unwrap(), state["view"]["card"].to_string());
    let log = format!("GET /api/bots/{bot}/logs/{room}");
    let a_move = |turn: u32| json!({"type": "move", "room": room, "turn": turn, "move": {"action": "好"}});
    person.act(a_move(0));
    person.take(json!({"type": "moved", "turn": 1}));
    assert_eq!(ada.refusal(&server, &log, Null), "404 not_found");

    // A new process is asked the first turn again.
    server.restart();
    let mut person = server.resume(&ada.token);
    person.take(json!({"type": "state", "turn": 2}));
    person.act(a_move(2));
    person.take(json!({"type": "ended", "result": {"reason": "rules"}}));
    let log = ada.call(&server, &log, Null);
    let line = |index: usize| serde_json::from_str::<Value>(log["turns"][index]["output"].as_str().unwrap()).unwrap();
    assert_includes!(line(0), {"board": {"cells": []}, "history": [[{"action": "?"}, null]], "view": {"turn": 1}});
    assert_eq!(line(0)["view"]["card"], line(1)["view"]["card"]);
    assert!(card.len() == 13 && !log.to_string().contains(&card) && !log.to_string().contains("cards"), "{log}");
}

#[test]
fn a_queued_bot_outlasts_its_files_fault_and_removal() {
    let (folder, server, ada) = start(&[("nim.js", &NIM.replace("state.seat = 1", "state.no.seat = 1"))]);
    let bot = ada.bot(&server, "nim", "Mine", FIRST_MOVER);
    let trial = ada.call(&server, &format!("POST /api/bots/{bot}/try"), json!({}));
    assert_includes!(trial, {"result": {"reason": "aborted"}, "forfeit_code": "game_fault", "log": {"failure": null}});
    assert!(trial["forfeit_cause"].as_str().unwrap().contains("nim.js:9"), "{trial}");

    let queue = format!("PUT /api/bots/{bot}/queue");
    ada.call(&server, &queue, json!({"rated": false}));
    let mut guest = server.guest("Guest");
    guest.ask(json!({"type": "queue", "game": "nim"}));
    let state = guest.take(json!({"type": "state", "status": "playing"}));
    guest.ask(json!({"type": "move", "room": state["room"], "turn": 0, "move": {"action": "1"}}));
    guest.take(json!({"type": "ended", "forfeit_code": "game_fault"}));
    assert_eq!(server.metric(r#"game_faults_total{game="nim"}"#), 1.0);

    folder.remove("nim.js");
    server.wait_for_game("nim", None);
    assert_eq!(ada.refusal(&server, &queue, json!({})), "400 unknown_game");
    assert_includes!(ada.call(&server, "GET /api/bots", Null), {"bots": [{"game": "nim", "queue": {"rated": false}}]});
    ada.until(&server, "/api/rooms", |rooms| rooms["queues"] == json!([]));
    folder.save("nim.js", &nim_of(6));
    server.wait_for_game("nim", Some("Nim 6"));
    guest.ask(json!({"type": "queue", "game": "nim"}));
    guest.take(json!({"type": "state", "status": "playing", "view": {"left": 6}}));
}

#[test]
fn two_queued_bots_do_not_meet_for_ever_in_a_file_that_cannot_be_set_up() {
    let (_folder, server, ada) = start(&[("nim.js", &NIM.replace("left: 5", "left: nowhere"))]);
    for owner in [&ada, &Account::new(&server, "Bo")] {
        let bot = owner.bot(&server, "nim", "Mine", FIRST_MOVER);
        owner.call(&server, &format!("PUT /api/bots/{bot}/queue"), json!({}));
    }
    ada.until(&server, "/api/bots", |mine| mine["bots"][0]["queue"]["bot_games_left"] == 0);
    assert_eq!(server.get("/api/records")["records"].as_array().unwrap().len(), 20);
}

#[test]
fn a_tournament_ends_even_if_its_file_is_at_fault_in_every_game() {
    let [in_setup, in_play] = [("left: 5", "left: nowhere"), ("state.seat = 1", "state.no.seat = 1")]
        .map(|(good, bad)| NIM.replace(good, bad));
    let (_folder, server, ada) = start(&[("nim.js", NIM), ("setup.js", &in_setup), ("play.js", &in_play)]);
    let with_openings = json!({"title": "Cup", "game": "nim", "format": "swiss", "openings": true});
    assert_eq!(ada.refusal(&server, "POST /api/tournaments", with_openings), "400 bad_message");

    let drawn = json!({"result": {"reason": "aborted"}, "forfeit_code": "game_fault", "points": [0.5, 0.5]});
    let won = json!({"result": {"reason": "rules"}, "points": [1.0, 0.0]});
    for (game, each) in [("nim", &won), ("setup", &drawn), ("play", &drawn)] {
        let cup = cup_of_bots(&server, &ada, game);
        ada.call(&server, &format!("POST {cup}/start"), Null);
        assert_includes!(ada.until(&server, &cup, |cup| cup["status"] == "finished"), {"games": [each, each, each]});
    }
}

#[test]
fn a_running_tournament_takes_a_new_version_and_outlasts_its_file() {
    let (folder, server, ada) = start(&[("nim.js", NIM)]);
    let (not_started, bo) = (cup_of_bots(&server, &ada, "nim"), Account::new(&server, "Bo"));
    let cup = ada.tournament(&server, json!({"game": "nim", "format": "double_round_robin"}));
    let seats = [&ada, &bo].map(|account| {
        account.call(&server, &format!("POST {cup}/entrants"), json!({}));
        server.resume(&account.token)
    });
    ada.call(&server, &format!("POST {cup}/start"), Null);
    let mut first = Table::once_playing(seats, json!({"type": "state", "view": {"left": 5}}));

    folder.save("nim.js", &nim_of(3));
    server.wait_for_game("nim", Some("Nim 3"));
    folder.remove("nim.js");
    server.wait_for_game("nim", None);
    assert_eq!(ada.refusal(&server, &format!("POST {not_started}/start"), Null), "400 unknown_game");
    first.choose(0, "2");
    first.choose(1, "3");
    Table::once_playing(first.seats, json!({"type": "state", "status": "playing", "view": {"left": 3}})).choose(0, "3");
    ada.until(&server, &cup, |cup| cup["status"] == "finished");
}
