use boardwire_tests::{Server, Table, X_WINS, assert_includes, cell};
use serde_json::json;

#[test]
fn a_bad_room_is_refused_with_the_field_that_is_wrong() {
    let server = Server::start();
    let mut client = server.guest("Ada");
    let won = X_WINS.map(|(row, col)| cell(row, col));
    for (mut create, field) in [
        (json!({"game": "gomoku", "size": 26}), "size"),
        (json!({"game": "tictactoe", "size": 5}), "size"),
        (json!({"game": "gomoku", "seat": 2}), "seat"),
        (json!({"game": "gomoku", "clock": {"tick_ms": 250}}), "clock"),
        (json!({"game": "snake", "clock": {"tick_ms": 250, "per_move_ms": 500}}), "clock"),
        (json!({"game": "gomoku", "clock": {"initial_ms": 999, "increment_ms": 0}}), "initial_ms"),
        (json!({"game": "gomoku", "opening": [cell(7, 7), cell(7, 7)]}), "opening[1]"),
        (json!({"game": "tictactoe", "opening": won}), "opening[4]"),
        (json!({"game": "snake", "opening": ["up"]}), "opening"),
        (json!({"game": "snake", "rated": true, "seed": 1}), "seed"),
        (json!({"game": "gomoku", "opponent": {"level": "godlike"}}), "opponent.level"),
        (json!({"game": "gomoku", "opponent": {}}), "opponent.level"),
    ] {
        create["type"] = "create".into();
        let answer = client.ask(create);
        assert_includes!(answer, {"code": "bad_message"});
        assert!(answer["message"].as_str().unwrap().contains(field), "{answer}");
    }
    assert_eq!(client.refusal(json!({"type": "create", "game": "gomoku", "rated": true})), "account_required");
}

#[test]
fn an_opening_counts_as_turns_and_a_seed_fixes_the_map() {
    let server = Server::start();
    let opened = Table::invite(&server, json!({"game": "gomoku", "size": 5, "opening": [cell(0, 1)]}));
    assert_includes!(opened.state, {"turn": 1, "to_move": [1], "history": [[cell(0, 1), null]], "running": false});
    let map = |seed: u64| Table::invite(&server, json!({"game": "snake-wide", "seed": seed})).state["board"].take();
    assert_eq!(map(7), map(7));
    assert_ne!(map(7), map(8));
}

#[test]
fn a_room_waits_for_its_absent_host() {
    let server = Server::start();
    let [mut host, mut guest, mut late] = ["Host", "Guest", "Late"].map(|name| server.guest(name));
    let room = host.ask(json!({"type": "create", "game": "gomoku", "seat": 1, "public": true}))["room"].take();
    let [watch, join, leave] = ["watch", "join", "leave"].map(|kind| json!({"type": kind, "room": room}));
    let token = host.token();
    guest.ask(watch);
    let listed = || server.get("/api/rooms")["rooms"].as_array().unwrap().len();
    drop(host);
    guest.take(json!({"type": "presence", "connected": false}));
    assert_eq!(listed(), 0);
    let host = server.resume(&token);
    guest.take(json!({"type": "presence", "connected": true}));
    assert_eq!(listed(), 1);
    drop(host);
    guest.take(json!({"type": "presence", "connected": false}));

    let waiting = late.ask(join.clone());
    assert_includes!(waiting, {"status": "waiting", "seat": 0});
    assert!((800_000..=900_000).contains(&waiting["forfeit_in_ms"][1].as_u64().unwrap()), "{waiting}");
    assert_eq!(guest.refusal(join.clone()), "room_full");
    late.act(leave);
    assert_includes!(late.ask(json!({"type": "queue", "game": "snake"})), {"type": "queued"});
    assert_includes!(guest.ask(join.clone()), {"status": "waiting", "seat": 0, "connected": [true, false]});
    assert_includes!(guest.ask(join), {"status": "waiting", "seat": 0});
    Table::once_playing([server.resume(&token), guest], json!({"status": "playing"}));
}

#[test]
fn a_room_that_its_host_leaves_is_gone() {
    let server = Server::start();
    let [mut host, mut watcher] = ["Host", "Watcher"].map(|name| server.guest(name));
    let room = host.ask(json!({"type": "create", "game": "gomoku"}))["room"].take();
    watcher.ask(json!({"type": "watch", "room": room}));
    assert_eq!(host.refusal(json!({"type": "resign", "room": room})), "not_started");
    host.act(json!({"type": "leave", "room": room}));
    for client in [&mut host, &mut watcher] {
        client.take(json!({"type": "ended", "result": {"winner": null, "reason": "aborted"}}));
        assert_eq!(client.refusal(json!({"type": "join", "room": room})), "no_such_room");
    }
    assert_includes!(server.resume(&host.token()).welcome, {"rooms": [], "last_room": null});
}

#[test]
fn a_finished_game_can_be_watched_and_its_moves_repeated_after_everyone_has_left() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    assert_eq!(table.refusal(0, |table| table.request("leave")), "already_playing");
    table.play(&X_WINS);
    let mut before = server.guest("Early").ask(table.request("watch"));
    before["connected"] = json!([false, false]);
    (0..2).for_each(|seat| table.act(seat, |table| table.request("leave")));
    table.act(0, |table| table.a_move(4, cell(0, 2)));
    assert_eq!(table.refusal(1, |table| table.a_move(5, cell(2, 2))), "game_over");
    assert_eq!(server.guest("Late").ask(table.request("watch")), before);
}

#[test]
fn a_real_time_game_steps_by_itself_until_a_snake_crashes() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "snake", "clock": {"tick_ms": 50}}));
    table.act(0, |table| table.a_move(0, "up"));
    table.act(1, |table| table.a_move(0, "down"));
    table.both_take(json!({"type": "ended", "result": {"reason": "collision"}}));
    let steps = table.seats[0].drain();
    assert!(!steps.is_empty());
    for (turn, step) in steps.iter().enumerate() {
        assert_includes!(step, {"type": "moved", "turn": turn, "moves": ["up", "down"], "grew": turn < 10});
    }
}
