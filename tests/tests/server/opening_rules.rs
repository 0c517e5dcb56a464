use boardwire_tests::{Account, Client, FIRST_MOVER, Server, Table, assert_includes, cell, wait_until};
use serde_json::Value::{self, Null};
use serde_json::json;

const THREE_STONES: [(i64, i64); 3] = [(7, 7), (6, 7), (3, 3)];

fn supporting(server: &Server, mut hello: Value) -> Client {
    hello["supports"] = json!(["swap2", "taraguchi10", "a later feature"]);
    server.connect().hello(hello)
}

fn swap2(kind: &str) -> Value {
    json!({"type": kind, "game": "gomoku", "opening_rule": "swap2"})
}

#[test]
fn a_rated_game_of_taraguchi10_survives_a_kill_at_every_step_and_ends_in_passes() {
    let mut server = Server::start();
    let tokens = ["Ada", "Bob"].map(|name| server.register(name));
    let connect = |server: &Server| tokens.each_ref().map(|token| supporting(server, json!({"token": token})));
    let mut table =
        Table::queue(connect(&server), json!({"game": "renju", "opening_rule": "taraguchi10", "rated": true}));
    let [opener, other] = [0, 1].map(|seat| table.state["players"][seat]["id"].clone());
    assert_includes!(table.state, {"opening_steps": [], "opening_options": [{"choice": "place", "count": 1, "area": 1}]});

    let offers = Vec::from_iter((0..10).map(|col| (0, col)));
    let steps: [(usize, &str, &[_]); 7] = [
        (0, "place", &[(7, 7)]),
        (1, "swap", &[]),
        (1, "place", &[(6, 7)]),
        (0, "place", &[(8, 9)]),
        (1, "place", &[(4, 5)]),
        (0, "offer", &offers),
        (1, "pick", &[(0, 3)]),
    ];
    for (number, (seat, choice, cells)) in steps.into_iter().enumerate() {
        let step = table.step(number, choice, cells);
        table.seats[seat].act(step.clone());
        server.restart();
        table = Table::once_playing(connect(&server), json!({"type": "state"}));
        let taken = table.state["opening_steps"].as_array().unwrap();
        assert_eq!(taken.len(), number + 1);
        table.seats[taken[number]["seat"].as_u64().unwrap() as usize].act(step);
    }
    assert_includes!(table.state, {"players": [{"id": other}, {"id": opener}], "turn": 5, "to_move": [1], "opening_options": null});
    assert_eq!(table.refusal(1, |table| table.a_move(5, json!({"action": "pass"}))), "illegal_move");
    table.act(1, |table| table.a_move(5, cell(14, 14)));
    table.act(0, |table| table.a_move(6, json!({"action": "pass"})));
    table.act(1, |table| table.a_move(7, json!({"action": "pass"})));
    table.both_take(json!({"type": "ended", "result": {"winner": null, "reason": "passes"}}));

    server.restart();
    let record = server.get(&format!("/api/records/{}", table.room));
    assert_includes!(record, {
        "opening_rule": "taraguchi10", "opening_steps": table.state["opening_steps"], "players": [{"id": other}, {"id": opener}],
        "turn": 8, "ratings": [{}, {}],
    });
    assert_eq!(record["history"][6], json!([{"action": "pass"}, null]));
    assert_eq!(record["forbidden_by_turn"].as_array().unwrap().len(), 9);
    assert_includes!(server.get("/api/records"), {"records": [{"opening_rule": "taraguchi10"}]});
    let next = Table::queue(connect(&server), json!({"game": "renju", "opening_rule": "taraguchi10"}));
    assert_eq!(next.state["players"][0]["id"], other, "they take turns to open");
}

#[test]
fn after_an_exchange_each_connection_has_its_new_seat_and_the_other_player_opens_the_rematch() {
    let server = Server::start();
    let clients = ["Opener", "Other"].map(|name| supporting(&server, json!({"name": name})));
    let mut table = Table::invite_between(clients, json!({"game": "gomoku", "opening_rule": "swap2", "seat": 0}));
    table.act(0, |table| table.step(0, "place", &THREE_STONES));
    // The move is on its way before its sender hears of the exchange.
    let (swap, early) = (table.step(1, "take_black", &[]), table.a_move(3, cell(0, 0)));
    table.seats[1].send(swap);
    assert_eq!(table.seats[1].refusal(early), "not_your_turn");

    let mut table = Table::once_playing(table.seats, json!({"players": [{"name": "Other"}, {"name": "Opener"}]}));
    assert_eq!(table.seats[0].welcome["player"]["name"], "Other");
    table.play(&[(0, 0), (1, 1)]);
    table.act(1, |table| table.request("resign"));
    table.both_take(json!({"type": "ended", "result": {"winner": 0, "reason": "resigned"}}));
    (0..2).for_each(|seat| table.act(seat, |table| table.offer("offer", "rematch")));
    let next = table.both_take(json!({"type": "rematched"}))["next_room"].take();
    assert_includes!(table.seats[0].take(json!({"type": "state", "room": next})), {"seat": 0, "opening_rule": "swap2"});
}

#[test]
fn a_client_that_does_not_say_that_it_supports_a_rule_is_never_seated_under_it_and_can_watch() {
    let server = Server::start();
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(&server, name));
    let mut released = server.resume(&bob.token);
    let mut renju_only = server.connect().hello(json!({"name": "Eve", "supports": ["taraguchi10"]}));
    let mut host = supporting(&server, json!({"token": ada.token}));
    let room =
        host.ask(json!({"type": "create", "game": "gomoku", "opening_rule": "swap2", "public": true}))["room"].take();
    assert_includes!(server.get("/api/rooms"), {"rooms": [{"opening_rule": "swap2"}]});
    for request in [swap2("queue"), swap2("create"), json!({"type": "join", "room": room})] {
        assert_eq!([&mut released, &mut renju_only].map(|client| client.refusal(request.clone())), ["not_allowed"; 2]);
    }
    assert_includes!(renju_only.ask(json!({"type": "watch", "room": room})), {"type": "state", "seat": null});

    let mut newer = supporting(&server, json!({"token": bob.token}));
    let host_seat = 1 - newer.ask(json!({"type": "join", "room": room}))["seat"].as_u64().unwrap();
    renju_only.take(json!({"type": "state", "status": "playing", "opening_options": [{"count": 3}]}));
    newer.act(json!({"type": "resign", "room": room}));
    let rematch = json!({"type": "offer", "room": room, "offer": "rematch"});
    assert_eq!(released.refusal(rematch.clone()), "not_allowed");

    // Neither a ticket nor the offer of a rematch outlasts the connection that could play its game.
    assert_includes!(newer.ask(swap2("queue")), {"type": "queued", "opening_rule": "swap2"});
    host.ask(json!({"type": "queue", "game": "gomoku"}));
    assert_includes!(server.get("/api/rooms"), {"queues": [{"opening_rule": null}, {"opening_rule": "swap2"}]});
    newer.act(rematch.clone());
    drop(newer);
    released.take(json!({"type": "unqueued", "opening_rule": "swap2"}));
    released.take(json!({"type": "declined", "offer": "rematch"}));
    host.ask(json!({"type": "watch", "room": room}));
    host.act(rematch);
    released.take(json!({"type": "offered", "seat": host_seat, "offer": "rematch"}));

    let cup = ada.tournament(&server, json!({"game": "gomoku", "format": "swiss", "opening_rule": "swap2"}));
    [&ada, &bob].iter().for_each(|entrant| drop(entrant.call(&server, &format!("POST {cup}/entrants"), Null)));
    ada.call(&server, &format!("POST {cup}/start"), Null);
    let delayed = ada.until(&server, &cup, |cup| !cup["games"][0]["delay"].is_null());
    let away = [0, 1].map(|seat| delayed["games"][0]["entrants"][seat] == 2);
    assert_includes!(delayed, {"opening_rule": "swap2", "games": [{"room": null, "delay": {"away": away}}]});
    supporting(&server, json!({"token": bob.token})).take(json!({"type": "state", "tournament": delayed["id"]}));
}

#[test]
fn a_waiting_room_does_not_start_while_its_host_has_only_a_client_that_cannot_play_it() {
    let server = Server::start();
    let mut host = supporting(&server, json!({"name": "Ada"}));
    let (token, room) = (host.token(), host.ask(swap2("create"))["room"].take());
    let mut released = server.resume(&token);
    released.take(json!({"type": "state", "room": room}));
    drop(host);
    released.take(json!({"type": "presence", "connected": false}));
    let mut guest = supporting(&server, json!({"name": "Bob"}));
    assert_includes!(guest.ask(json!({"type": "join", "room": room})), {"status": "waiting"});
    supporting(&server, json!({"token": token})).take(json!({"type": "state", "status": "playing"}));
}

#[test]
fn a_step_that_is_left_to_the_engine_holds_up_no_other_request_and_is_answered_once_taken() {
    let server = Server::start();
    let mut bot = supporting(&server, json!({"name": "Simple", "bot": true}));
    // On a busy machine the engine may be done first, so one game in which it is overtaken is enough.
    wait_until(|| {
        let create = json!({"type": "create", "game": "gomoku", "opening_rule": "swap2", "seat": 0});
        let room = bot.ask(create)["room"].take();
        supporting(&server, json!({"name": "Bob"})).ask(json!({"type": "join", "room": room}));
        bot.send(json!({"type": "step", "id": 1000, "room": room, "step": 0}));
        // A request that is neither a move nor for the same room waits for earlier answers.
        bot.send(json!({"type": "unqueue"}));
        let watch = json!({"type": "watch", "room": room});
        let meanwhile = bot.ask(watch.clone());
        bot.take(json!({"type": "ok", "re": 1000}));
        assert_includes!(bot.ask(watch), {"turn": 3});
        meanwhile["turn"] == 0
    });
}

#[test]
fn the_engine_chooses_for_a_built_in_bot_and_for_a_bot_that_asks() {
    let server = Server::start();
    let mut bot = supporting(&server, json!({"name": "Simple", "bot": true}));
    for (game, rule) in [("gomoku-standard", "swap2"), ("renju", "taraguchi10")] {
        let (opponent, clock) = (json!({"level": "easy"}), json!({"per_move_ms": 5_000}));
        let mut state = bot
            .ask(json!({"type": "create", "game": game, "opening_rule": rule, "opponent": opponent, "clock": clock}));
        let room = state["room"].clone();
        while let Some(steps) = state["opening_steps"].as_array().filter(|_| !state["opening_options"].is_null()) {
            if state["to_move"][0] == state["seat"] {
                bot.act(json!({"type": "step", "room": room, "step": steps.len()}));
            }
            state = bot.take(json!({"type": "state", "room": room}));
        }
        assert!(state["turn"].as_u64() >= Some(3) && state["status"] == "playing", "{state}");
    }
}

#[test]
fn a_tournaments_results_and_a_hosted_bots_log_follow_an_exchange() {
    let server = Server::start();
    let [ada, bob, eve] = ["Ada", "Bob", "Eve"].map(|name| Account::new(&server, name));
    let rules = json!({
        "game": "gomoku", "format": "round_robin", "opening_rule": "swap2", "clock": {"per_move_ms": 30_000}, "cpu_ms": 900,
    });
    let start = |entries: [(&Account, Value); 2]| {
        let cup = ada.tournament(&server, rules.clone());
        entries.into_iter().for_each(|(who, entry)| drop(who.call(&server, &format!("POST {cup}/entrants"), entry)));
        ada.call(&server, &format!("POST {cup}/start"), Null);
        cup
    };
    let people = [&bob, &eve].map(|account| supporting(&server, json!({"token": account.token})));
    let cup = start([(&bob, Null), (&eve, Null)]);
    let mut table = Table::once_playing(people, json!({"status": "playing"}));
    table.act(0, |table| table.step(0, "place", &THREE_STONES));
    table.act(1, |table| table.step(1, "take_black", &[]));
    let opener = table.state["players"][0]["id"].as_str().unwrap().to_owned();
    ada.call(&server, &format!("DELETE {cup}/entrants/{opener}"), Null);
    table.both_take(json!({"type": "ended", "result": {"winner": 0}, "forfeit_code": "withdrew"}));
    let end = ada.until(&server, &cup, |cup| cup["status"] == "finished");
    assert_includes!(end, {"games": [{"points": [0.0, 1.0], "result": {"winner": 1}}], "standings": [{}, {"player": {"id": opener}}]});

    let bot = ada.bot(&server, "gomoku", "Bot", &FIRST_MOVER.replace("state.time_ms", "state.seat"));
    let mut person = supporting(&server, json!({"token": bob.token}));
    start([(&ada, json!({"bot": bot})), (&bob, Null)]);
    let offered = person.take(json!({"type": "state", "turn": 3, "seat": 1}));
    let room = offered["room"].as_str().unwrap();
    person.act(json!({"type": "step", "room": room, "step": 1, "choice": "take_black"}));
    assert_includes!(person.take(json!({"type": "moved", "turn": 3})), {"moves": [null, {}]});
    person.act(json!({"type": "resign", "room": room}));
    let log = ada.call(&server, &format!("GET /api/bots/{bot}/logs/{room}"), Null);
    assert_includes!(log, {"seat": 1, "turns": [{"turn": 3, "output": "budget 1\n"}]});
}

#[test]
fn a_hosted_bot_plays_on_after_a_pass_and_a_kill() {
    let mut server = Server::start();
    let ada = Account::new(&server, "Ada");
    let bot = ada.bot(&server, "renju", "Bot", FIRST_MOVER);
    let mut person = supporting(&server, json!({"token": ada.token}));
    let create = json!({
        "type": "create", "game": "renju", "opening_rule": "taraguchi10", "opponent": {"bot": bot}, "clock": {"per_move_ms": 20_000},
    });
    let mut state = person.ask(create);
    let room = state["room"].clone();
    while let Some(options) = state["opening_options"].as_array() {
        if state["to_move"][0] == state["seat"] {
            let reach = options[0]["area"].as_i64().unwrap_or(3) / 2;
            let is_free = |col: &i64| {
                state["board"]["cells"][(7 + reach) as usize].as_str().unwrap().as_bytes()[*col as usize] == b'.'
            };
            let free = (7 - reach..15).find(is_free).map(|col| cell(7 + reach, col));
            let (step, chosen) =
                (state["opening_steps"].as_array().unwrap().len(), options[0]["among"].get(0).cloned().or(free));
            person.act(
                json!({"type": "step", "room": room, "step": step, "choice": options[0]["choice"], "cells": [chosen]}),
            );
        }
        state = person.take(json!({"type": "state"}));
    }
    let mut turn = state["turn"].as_u64().unwrap();
    if state["to_move"][0] != state["seat"] {
        person.take(json!({"type": "moved", "turn": turn}));
        turn += 1;
    }
    if turn == 5 {
        // The sixth stone cannot be a pass.
        let free = state["board"]["cells"][14].as_str().unwrap().rfind('.').unwrap();
        person.act(json!({"type": "move", "room": room, "turn": turn, "move": cell(14, free as i64)}));
        person.take(json!({"type": "moved", "turn": turn + 1}));
        turn += 2;
    }
    for turn in [turn, turn + 2] {
        person.act(json!({"type": "move", "room": room, "turn": turn, "move": {"action": "pass"}}));
        person.take(json!({"type": "moved", "turn": turn + 1}));
        server.restart();
        person = supporting(&server, json!({"token": ada.token}));
        person.take(json!({"type": "state", "turn": turn + 2}));
    }
}
