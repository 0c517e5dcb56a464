//! Rooms of game files: what each viewer is told, what is kept, and what a mistake in a file costs.

use boardwire_tests::{GameFolder, HIGH_CARD, NIM, Server, Table, assert_includes, cell};
use serde_json::{Value, json};

fn start(files: &[(&str, &str)]) -> (GameFolder, Server) {
    let folder = GameFolder::with(files);
    let server = Server::with_line(&folder.flags());
    (folder, server)
}

fn action(text: &str) -> Value {
    json!({"action": text})
}

/// Plays the next of alternating moves, and returns each seat's `moved`.
fn play(table: &mut Table, text: &str) -> [Value; 2] {
    let turn = table.turn;
    table.act(turn % 2, |table| table.a_move(turn, action(text)));
    table.turn += 1;
    table.seats.each_mut().map(|client| client.take(json!({"type": "moved", "turn": turn})))
}

/// [`NIM`] with `code` at the end of `play`, on line 9.
fn nim_with(code: &str) -> String {
    NIM.replace("state.seat = 1 - state.seat;", &format!("state.seat = 1 - state.seat; {code}"))
}

#[test]
fn a_game_is_checked_played_recorded_and_replayed() {
    let (_folder, server) = start(&[("nim.js", NIM)]);
    let mut table = Table::invite(&server, json!({"game": "nim"}));
    assert_includes!(table.state, {
        "board": {"cells": []}, "view": {"left": 5, "seat": 0}, "picture": [{"text": "|||||"}],
        "legal_moves": [action("1"), action("2"), action("3")],
    });
    for text in ["4", "", "a move that is far too long to be one", "1\n"] {
        assert_eq!(table.refusal(0, |table| table.a_move(0, action(text))), "illegal_move");
    }
    assert_eq!(table.refusal(0, |table| table.a_move(0, cell(0, 0))), "bad_message");
    assert_eq!(table.refusal(1, |table| table.a_move(0, action("1"))), "not_your_turn");

    let [mover, other] = play(&mut table, "3");
    assert_includes!(mover, {"moves": [action("3"), null], "view": {"left": 2}, "legal_moves": []});
    assert_includes!(other, {"picture": [{"text": "||"}], "legal_moves": [action("1"), action("2")]});
    play(&mut table, "2");
    assert_includes!(table.both_take(json!({"type": "ended"})), {"result": {"winner": 1, "reason": "rules"}});

    let path = format!("/api/records/{}", table.room);
    assert_includes!(server.get(&path), {"history": [[action("3"), null], [null, action("2")]], "view": {"left": 0}});
    assert_includes!(server.get(&format!("{path}/views?from=1")), {"next": null, "views": [
        {"turn": 1, "view": {"left": 2}, "picture": [{"text": "||"}], "to_move": [1]},
        {"turn": 2, "view": {"left": 0}, "to_move": []},
    ]});
    for refused in ["/views?seat=2", "/views?from=-1", "/review", "?format=sgf"] {
        assert_eq!(server.http("GET", &format!("{path}{refused}"), None, None).json()["code"], "bad_message");
    }
    for path in ["/api/imports?game=nim", "/api/reviews?game=nim"] {
        let refusal = server.http("POST", path, None, None).json();
        assert!(refusal["message"].as_str().unwrap().ends_with("nim is from a game file"), "{refusal}");
    }
}

#[test]
fn an_action_in_a_built_in_game_is_a_bad_message() {
    let (_folder, server) = start(&[("nim.js", NIM)]);
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    for text in ["4", "", "a move that is far too long to be one", "1\n"] {
        for seat in 0..2 {
            assert_eq!(table.refusal(seat, |table| table.a_move(0, action(text))), "bad_message");
        }
    }
}

#[test]
fn a_long_replay_comes_in_pages() {
    let (_folder, server) = start(&[("nim.js", &nim_with("state.padding = 'x'.repeat(200000);"))]);
    let mut table = Table::invite(&server, json!({"game": "nim"}));
    for _ in 0..5 {
        play(&mut table, "1");
    }
    let page = |from: u32| server.get(&format!("/api/records/{}/views?from={from}", table.room));
    let turns = |page: &Value| Vec::from_iter(page["views"].as_array().unwrap().iter().map(|it| it["turn"].clone()));
    let [first, second] = [0, 4].map(page);
    assert_eq!(
        json!([turns(&first), first["next"], turns(&second), second["next"]]),
        json!([[0, 1, 2, 3], 4, [4, 5], null])
    );
}

#[test]
fn create_refuses_what_a_file_decides_for_itself() {
    let (_folder, server) = start(&[("high-card.js", HIGH_CARD)]);
    let mut host = server.guest("Host");
    let choices = [
        ("seed", json!(1)),
        ("size", json!(9)),
        ("opening", json!([action("好")])),
        ("clock", json!({"tick_ms": 100})),
        ("opponent", json!({"level": "hard"})),
    ];
    for (field, value) in choices {
        let refusal = host.ask(json!({"type": "create", "game": "high-card", field: value}));
        assert!(
            refusal["code"] == "bad_message" && refusal["message"].as_str().unwrap().starts_with(field),
            "{refusal}"
        );
    }
}

#[test]
fn secrets_reach_only_their_seat_survive_a_crash_and_are_dealt_anew_in_a_rematch() {
    let source =
        HIGH_CARD.replace("  view:", "  picture: (view) => (console.log(view), [{ text: `${view.card}` }]),\n  view:");
    let (_folder, mut server) = start(&[("high-card.js", &source)]);
    let mut table = Table::invite(&server, json!({"game": "high-card", "public": true}));
    let mut spectator = server.guest("Spectator");
    let mut public = vec![spectator.ask(table.request("watch"))];
    let [first, second] = play(&mut table, "a/b c");
    assert_eq!([&first["moves"][0], &second["moves"][0]], [&action("a/b c"), &action("?")]);
    let cards = [&first, &second].map(|moved| moved["view"]["card"].to_string());
    assert!(!first.to_string().contains(&cards[1]) && !second.to_string().contains(&cards[0]));
    public.push(spectator.take(json!({"type": "moved", "moves": [action("?"), null], "legal_moves": []})));
    for path in ["rooms".into(), format!("records/{}", table.room), format!("records/{}/views?seat=0", table.room)] {
        public.push(server.http("GET", &format!("/api/{path}"), None, None).json());
    }
    let public = format!("{}{}", json!(public), server.log());
    assert!(!public.contains(&cards[0]) && !public.contains(&cards[1]) && !public.contains("a/b c"), "{public}");

    server.kill();
    server.restart();
    table.seats = table.seats.each_ref().map(|client| server.resume(&client.token()));
    let restored = table.seats[1].take(json!({"type": "state"}));
    assert_includes!(restored, {"view": second["view"], "history": [[action("?"), null]]});
    play(&mut table, "\"}]");
    table.act(0, |table| table.request("resign"));
    let history = json!([[action("a/b c"), null], [null, action("\"}]")]]);
    assert_includes!(table.seats[1].take(json!({"type": "state", "status": "finished"})), {"history": history});
    let views = server.get(&format!("/api/records/{}/views?seat=1", table.room));
    assert_eq!(views["views"][1]["view"], second["view"]);

    (0..2).for_each(|seat| table.act(seat, |table| table.offer("offer", "rematch")));
    let rematch = table.seats[1].take(json!({"type": "state", "status": "playing", "seat": 0}));
    assert_ne!(rematch["view"]["card"].to_string(), cards[0]);
}

#[test]
fn a_fault_costs_one_game_and_no_rating() {
    let source = nim_with("if (moves[0] === '2') null.x; while (moves[0] === '3');");
    let (_folder, server) = start(&[("nim.js", &source)]);
    let mut sound = Table::invite(&server, json!({"game": "nim"}));
    for (text, cause) in [("2", "nim.js:9: play threw an error: TypeError"), ("3", "play took more than")] {
        let players = ["Ada", "Bob"].map(|name| server.account(&format!("{name}{text}")));
        let mut table = Table::queue(players, json!({"game": "nim", "rated": true}));
        let request = table.a_move(0, action(text));
        table.seats[0].send(request);
        play(&mut sound, "1");
        let ended = table.both_take(json!({"type": "ended"}));
        assert_includes!(ended, {"result": {"reason": "aborted"}, "forfeit_code": "game_fault", "ratings": null});
        assert!(ended["forfeit_cause"].as_str().unwrap().contains(cause), "{ended}");
        let record = server.get(&format!("/api/records/{}", table.room));
        assert_includes!(record, {"forfeit_cause": ended["forfeit_cause"], "turn": 0, "view": {"left": 5}});
    }
}

#[test]
fn the_built_in_bot_plays_its_turns_at_once_or_twice_running() {
    let source = NIM.replace("[state.seat],", "[[1], [1], [0, 1]][5 - state.left] ?? [1],");
    let source = source.replace("state.left -= Number(moves[state.seat]);", "state.left--;");
    let (_folder, server) = start(&[("nim.js", &source)]);
    let mut host = server.guest("Host");
    let room =
        host.ask(json!({"type": "create", "game": "nim", "seat": 0, "opponent": {"level": "easy"}}))["room"].clone();
    host.take(json!({"type": "committed", "turn": 2, "seat": 1}));
    host.act(json!({"type": "move", "room": room, "turn": 2, "move": action("1")}));
    assert_includes!(host.take(json!({"type": "ended"})), {"result": {"reason": "rules"}});
}
