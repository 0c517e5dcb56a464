use boardwire_tests::{Account, FIRST_MOVER, PASSWORD, Server, assert_includes, cell};
use serde_json::Value::{self, Null};
use serde_json::json;

/// A WASI module whose `_start` is a loop of one `fd_read` and one `fd_write` of `up\n`.
pub(crate) const GOES_UP: &str = "
    AGFzbQEAAAABDAJgBH9/f38Bf2AAAAJEAhZ3YXNpX3NuYXBzaG90X3ByZXZpZXcxB2ZkX3JlYWQAABZ3YXNpX3NuYXBzaG90X3ByZXZpZXcxCGZk
    X3dyaXRlAAADBwYBAAABAQEEBQFwAQEBBQMBAAIGCAF/AUGQiAYLBxMCBm1lbW9yeQIABl9zdGFydAAHCrEBBmoBAX8jgICAgABBIGsiACSAgICA
    AANAIABBgIACNgIUIABBkIiAgAA2AhBBACAAQRBqQQEgAEEcahCDgICAABogAEEDNgIMIABBgIiAgAA2AghBASAAQQhqQQEgAEEcahCEgICAABoM
    AAsLFQAgACABIAIgAxCAgICAAEH//wNxCxUAIAAgASACIAMQgYCAgABB//8DcQsCAAsOABCFgICAABCFgICAAAsGABACEAYLCwsBAEGACAsEdXAK
    AA==";

fn javascript(code: &str) -> Value {
    json!({"language": "javascript", "code": code})
}

fn new_bot(title: &str, code: &str) -> Value {
    json!({"game": "tictactoe", "title": title, "language": "javascript", "code": code})
}

#[test]
fn bots_are_checked_versioned_bounded_and_private() {
    let server = Server::start();
    let [ada, eve] = ["Ada", "Eve"].map(|name| Account::new(&server, name));
    let broken = ada.send(&server, "POST /api/bots", new_bot("One", "\n\nfunction move( {{"));
    assert_includes!(broken.1, {"code": "bad_code", "line": 3});
    let path = format!("/api/bots/{}", ada.bot(&server, "tictactoe", "One", FIRST_MOVER));
    assert_eq!(ada.refusal(&server, "POST /api/bots", new_bot("ONE", FIRST_MOVER)), "409 name_taken");
    assert_eq!(ada.refusal(&server, "POST /api/bots", new_bot("Eve/One", FIRST_MOVER)), "400 bad_name");
    assert_eq!(ada.refusal(&server, "POST /api/bots", new_bot("Big", &" ".repeat(300_000))), "400 bad_code");

    for number in (2..=22).chain([22]) {
        ada.call(&server, &format!("POST {path}/versions"), javascript(&format!("{FIRST_MOVER} // {number}")));
    }
    let bot = ada.call(&server, &format!("PATCH {path}"), json!({"title": "Uno"}));
    assert_includes!(bot, {"player": {"name": "Ada/Uno", "bot": true, "version": 22}});
    assert_eq!(bot["versions"].as_array().unwrap().len(), 20);
    assert_eq!(ada.call(&server, &format!("GET {path}/versions/3"), Null), javascript(&format!("{FIRST_MOVER} // 3")));
    for request in ["GET @", "GET @/versions/3", "GET @/logs", "POST @/try", "PUT @/queue", "DELETE @"] {
        assert_eq!(eve.refusal(&server, &request.replace('@', &path), Null), "404 not_found");
    }
    let lookalike = json!({"name": "ada/Two", "password": PASSWORD, "bot": true});
    assert_eq!(eve.refusal(&server, "POST /api/accounts", lookalike), "409 name_taken");
    (2..=10).for_each(|number| drop(ada.bot(&server, "tictactoe", &number.to_string(), FIRST_MOVER)));
    assert_eq!(ada.refusal(&server, "POST /api/bots", new_bot("11", FIRST_MOVER)), "409 limit_reached");
}

#[test]
fn a_trial_gives_the_game_with_each_turns_log_or_the_failing_line() {
    let server = Server::start();
    let ada = Account::new(&server, "Ada");
    let starter = server.get("/api/bots/languages?game=snake")["languages"][0]["starter"].take();
    let path = format!("/api/bots/{}", ada.bot(&server, "snake", "Slither", starter.as_str().unwrap()));
    let trial = ada.call(&server, &format!("POST {path}/try"), Null);
    assert_includes!(trial, {"result": {"reason": "collision"}, "log": {"version": 1, "failure": null}});
    assert_eq!(trial["log"]["turns"].as_array().unwrap().len(), trial["history"].as_array().unwrap().len());

    let draft = javascript("function move(state) {\n console.log(state.time_ms)\n missing() }");
    let failed = ada.call(&server, &format!("POST {path}/try"), json!({"draft": draft, "seat": 0, "cpu_ms": 700}));
    assert!(failed["log"]["turns"][0]["output"].as_str().unwrap().starts_with("700\n"));
    assert_includes!(failed, {
        "result": {"winner": 1, "reason": "forfeit"},
        "log": {"version": null, "turns": [{"turn": 0}], "failure": {"turn": 0, "line": 3}},
    });
    assert_eq!(
        ada.refusal(&server, &format!("PUT {path}/queue"), json!({"clock": {"tick_ms": 250}})),
        "400 bad_message"
    );
}

#[test]
fn a_module_is_saved_given_back_and_played() {
    let server = Server::start();
    let ada = Account::new(&server, "Ada");
    let new = json!({"game": "snake", "title": "Up", "language": "wasm", "code": GOES_UP});
    let id = ada.call(&server, "POST /api/bots", new)["player"]["id"].take();
    let saved = ada.call(&server, &format!("GET /api/bots/{}/versions/1", id.as_str().unwrap()), Null);
    assert_eq!(saved["code"], GOES_UP.split_whitespace().collect::<String>());
    let mut client = server.resume(&ada.token);
    let room =
        client.ask(json!({"type": "create", "game": "snake", "seat": 1, "opponent": {"bot": id}}))["room"].take();
    client.act(json!({"type": "move", "room": room, "turn": 0, "move": "down"}));
    client.take(json!({"type": "moved", "moves": ["up", "down"]}));
}

#[test]
fn a_game_keeps_its_version_across_a_kill_and_a_broken_limit_forfeits() {
    let mut server = Server::start();
    let ada = Account::new(&server, "Ada");
    let id = ada.bot(&server, "tictactoe", "One", FIRST_MOVER);
    let create = json!({"type": "create", "game": "tictactoe", "seat": 1, "opponent": {"bot": id}});
    assert_eq!(server.account("Eve").refusal(create.clone()), "not_found");
    let mut client = server.resume(&ada.token);
    let room = client.ask(create)["room"].take();
    client.take(json!({"type": "moved", "turn": 0}));
    ada.call(&server, &format!("POST /api/bots/{id}/versions"), javascript("function move() { for (;;); }"));

    server.restart();
    let mut client = server.resume(&ada.token);
    for turn in [1, 3] {
        client.act(json!({"type": "move", "room": room, "turn": turn, "move": cell(2, turn / 2)}));
        client.take(json!({"type": "moved", "turn": turn + 1}));
    }
    client.take(json!({"type": "ended", "result": {"winner": 0, "reason": "line"}}));
    client.act(json!({"type": "offer", "room": room, "offer": "rematch"}));
    let rematch = client.take(json!({"type": "state", "players": [{"name": "Ada"}, {"version": 2}]}))["room"].take();
    client.act(json!({"type": "move", "room": rematch, "turn": 0, "move": cell(0, 0)}));
    client.take(json!({"type": "ended", "result": {"winner": 0}, "forfeit_cause": "the bot used too much CPU time"}));

    assert_includes!(ada.call(&server, &format!("GET /api/bots/{id}/logs"), Null), {"games": [
        {"room": rematch, "version": 2, "failure": {"turn": 1}}, {"room": room, "opponent": {"name": "Ada"}, "failure": null},
    ]});
    let room = room.as_str().unwrap();
    let log = ada.call(&server, &format!("GET /api/bots/{id}/logs/{room}"), Null);
    assert_includes!(log, {"turns": [{"turn": 0, "output": "budget 1000\n"}, {"turn": 2}, {"turn": 4}]});
    let first_seat = || server.get(&format!("/api/records/{room}"))["players"][0].take();
    ada.call(&server, &format!("DELETE /api/bots/{id}"), Null);
    assert_includes!(first_seat(), {"name": "Ada/One", "version": 1});
    ada.call(&server, "DELETE /api/accounts/current", json!({"password": PASSWORD}));
    assert_includes!(first_seat(), {"name": "Anonymous", "owner": null});
}

#[test]
fn queued_bots_play_other_owners_bots_for_a_while_and_then_wait_for_people() {
    let mut server = Server::start();
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(&server, name));
    let send = |owner: &Account, title, rated: bool| {
        let path = format!("/api/bots/{}", owner.bot(&server, "tictactoe", title, FIRST_MOVER));
        owner.call(&server, &format!("PUT {path}/queue"), json!({"rated": rated}));
        path
    };
    let [_, second] = ["One", "Two"].map(|title| send(&ada, title, true));
    assert_includes!(server.get("/api/rooms"), {"rooms": [], "queues": [{"rated": true, "waiting": 2}]});
    ada.call(&server, &format!("DELETE {second}/queue"), Null);
    let [_, casual] = [send(&ada, "Three", false), send(&bob, "Four", false)];
    bob.until(&server, &casual, |bot| bot["queue"]["bot_games_left"] == 0);

    server.restart();
    ada.until(&server, "/api/rooms", |rooms| rooms["queues"][0]["waiting"] == 2 && rooms["queues"][1]["waiting"] == 1);
    assert_eq!(server.get("/api/records")["records"].as_array().unwrap().len(), 20);
    let mut person = server.resume(&bob.token);
    person.ask(json!({"type": "queue", "game": "tictactoe", "rated": true}));
    let state = person.take(json!({"type": "state", "players": [{"name": "Ada/One"}, {"name": "Bob"}]}));
    person.take(json!({"type": "moved", "turn": 0}));
    person.act(json!({"type": "move", "room": state["room"], "turn": 1, "move": cell(1, 1)}));
    person.act(json!({"type": "resign", "room": state["room"]}));
    assert_includes!(server.get("/api/rankings/tictactoe"), {"rankings": [{"player": {"name": "Ada/One"}}, {}]});
}

#[test]
fn the_operator_can_turn_hosting_off() {
    let server = Server::with_flags(&["--hosted-bots", "off"]);
    let hosting = server.get("/api/bots/languages");
    assert!(hosting["enabled"] == false && hosting["languages"][0]["unavailable"].is_string());
    let ada = Account::new(&server, "Ada");
    assert_eq!(ada.refusal(&server, "POST /api/bots", new_bot("One", FIRST_MOVER)), "403 not_allowed");
}
