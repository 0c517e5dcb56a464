use std::collections::BTreeSet;

use boardwire_tests::{Account, FIRST_MOVER, PASSWORD, Server, assert_includes};
use serde_json::Value::{self, Null};
use serde_json::json;

fn enter_bot(server: &Server, owner: &Account, cup: &str, title: &str, code: &str) -> String {
    let bot = owner.bot(server, server.get(cup)["game"].as_str().unwrap(), title, code);
    owner.call(server, &format!("POST {cup}/entrants"), json!({"bot": bot}));
    bot
}

fn column(rows: &Value, field: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn every_game_is_played_once_despite_a_broken_bot_few_processes_and_kills() {
    let mut server = Server::with_flags(&["--bot-processes", "4"]);
    let [ada, bob] = ["=Ada", "Bob"].map(|name| Account::new(&server, name));
    let rules = json!({"game": "tictactoe", "format": "double_round_robin", "entries_per_owner": 4, "rated": true, "cpu_ms": 900});
    let cup = ada.tournament(&server, rules);
    let bots = ["A", "B", "C", "D"].map(|title| enter_bot(&server, &ada, &cup, title, FIRST_MOVER));
    enter_bot(&server, &bob, &cup, "Broken", "function move() { throw new Error('secret') }");
    ada.call(&server, &format!("POST {cup}/start"), Null);
    let too_late = json!({"language": "javascript", "code": "function move() {}"});
    ada.call(&server, &format!("POST /api/bots/{}/versions", bots[0]), too_late);
    for round in [2, 4, 7] {
        ada.until(&server, &cup, |cup| cup["round"].as_u64() >= Some(round));
        server.restart();
    }

    let end = ada.until(&server, &cup, |cup| cup["status"] == "finished");
    assert_eq!(column(&end["standings"], "points"), [5.0, 5.0, 5.0, 5.0, 0.0]);
    assert_eq!(column(&end["standings"], "rank"), [1, 1, 1, 1, 5]);
    assert!(end.to_string().contains("the bot crashed") && !end.to_string().contains("secret"));
    let records = server.get("/api/records")["records"].take();
    let rooms = |games| column(games, "room").iter().map(Value::to_string).collect::<BTreeSet<_>>();
    assert_eq!((rooms(&records).len(), rooms(&records)), (20, rooms(&end["games"])));
    assert_eq!(column(&records, "rated").iter().filter(|&rated| rated == true).count(), 8, "only between owners");

    let csv = |table| server.http("GET", &format!("{cup}/csv?table={table}"), None, None).text;
    assert_eq!(csv("standings").lines().nth(1), Some("1,'=Ada/A,1,5.0,5,0,3,2,,15.0,false"));
    assert_eq!(csv("games").lines().count(), 21);
}

#[test]
fn a_person_plays_an_opening_with_both_colours_until_the_event_is_cancelled() {
    let server = Server::start();
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(&server, name));
    let cup = ada.tournament(&server, json!({"game": "renju", "format": "swiss", "openings": true, "cpu_ms": 900}));
    enter_bot(&server, &ada, &cup, "Bot", FIRST_MOVER);
    let open = bob.call(&server, &format!("POST {cup}/entrants"), Null);
    ada.call(&server, &format!("POST {cup}/start"), Null);

    let mut person = server.resume(&bob.token);
    let first = person.take(json!({"type": "state", "tournament": open["id"], "seat": 1}));
    person.act(json!({"type": "resign", "room": first["room"]}));
    let second = person.take(json!({"type": "state", "tournament": open["id"], "seat": 0}));
    assert_eq!(first["history"].as_array().unwrap()[..], second["history"].as_array().unwrap()[..5]);
    ada.call(&server, &format!("POST {cup}/cancel"), Null);
    person.take(json!({"type": "ended", "room": second["room"], "result": {"reason": "aborted"}}));
    ada.until(&server, &cup, |cup| !cup["games"][1]["result"].is_null());
    assert_includes!(server.get(&format!("{cup}?after={}", open["revision"])), {
        "status": "cancelled", "games": [{"points": [1.0, 0.0]}, {"points": null}], "crosstable": [[null, 1.0], [0.0, null]],
    });
}

#[test]
fn those_who_leave_forfeit_and_the_event_goes_on() {
    let server = Server::start();
    let [ada, bob, eve] = ["Ada", "Bob", "Eve"].map(|name| Account::new(&server, name));
    let cup = ada.tournament(&server, json!({"game": "snake", "format": "round_robin"}));
    enter_bot(&server, &eve, &cup, "Gone", FIRST_MOVER);
    enter_bot(&server, &ada, &cup, "Stays", FIRST_MOVER);
    bob.call(&server, &format!("POST {cup}/entrants"), Null);
    let mut person = server.resume(&bob.token);
    ada.call(&server, &format!("POST {cup}/start"), Null);
    person.take(json!({"type": "state", "status": "playing"}));

    eve.call(&server, "DELETE /api/accounts/current", json!({"password": PASSWORD}));
    ada.call(&server, &format!("DELETE {cup}/entrants/{}", person.welcome["player"]["id"].as_str().unwrap()), Null);
    person.take(json!({"type": "ended", "forfeit_cause": "the entrant left the tournament"}));
    assert_includes!(ada.until(&server, &cup, |cup| cup["status"] == "finished"), {"standings": [
        {"player": {"name": "Ada/Stays"}, "points": 2.0},
        {"player": {"name": "Anonymous"}, "points": 0.0, "withdrawn": true},
        {"player": {"name": "Bob"}, "points": 0.0, "withdrawn": true},
    ]});
}

#[test]
fn entries_orders_and_code_are_for_those_entitled() {
    let server = Server::start();
    let [ada, bob, eve] = ["Ada", "Bob", "Eve"].map(|name| Account::new(&server, name));
    let [sharing, closed] = [true, false].map(|share| {
        ada.tournament(&server, json!({"game": "gomoku", "format": "swiss", "public": false, "share_source": share}))
    });
    let bot = enter_bot(&server, &bob, &sharing, "Bot", FIRST_MOVER);
    bob.call(&server, &format!("POST {closed}/entrants"), json!({"bot": bot}));
    let listed = |who: &Account| column(&who.call(&server, "GET /api/tournaments", Null)["tournaments"], "id").len();
    assert_eq!([&ada, &bob, &eve].map(listed), [2, 2, 0]);

    assert_eq!(ada.call(&server, &format!("GET {sharing}/entrants/{bot}/code"), Null)["code"], FIRST_MOVER);
    for (who, request, refusal) in [
        (&ada, format!("GET {closed}/entrants/{bot}/code"), "403 not_allowed"),
        (&eve, format!("GET {sharing}/entrants/{bot}/code"), "403 not_allowed"),
        (&eve, format!("DELETE {sharing}/entrants/{bot}"), "403 not_allowed"),
        (&eve, format!("POST {sharing}/cancel"), "403 not_allowed"),
        (&bob, format!("POST {sharing}/start"), "403 not_allowed"),
        (&bob, format!("POST {sharing}/entrants"), "409 limit_reached"),
        (&ada, format!("POST {sharing}/start"), "409 wrong_stage"),
    ] {
        assert_eq!(who.refusal(&server, &request, Null), refusal, "{request}");
    }
    assert_includes!(bob.call(&server, &format!("DELETE {sharing}/entrants/{bot}"), Null), {"standings": []});
    bob.call(&server, &format!("DELETE /api/bots/{bot}"), Null);
    assert_includes!(server.get(&closed), {"standings": []});

    let rules = json!({"game": "gomoku", "format": "double_round_robin"});
    assert_includes!(eve.call(&server, "POST /api/tournaments/estimate?bots=30", rules.clone()), {"rounds": 58, "games": 870});
    assert_includes!(eve.call(&server, "POST /api/tournaments/estimate?bots=2", rules.clone()), {"least_seconds": 1, "seconds": 9});
    assert_includes!(eve.call(&server, "POST /api/tournaments/estimate?people=2", rules), {"least_seconds": 400, "seconds": 400});
}

#[test]
fn an_entrant_in_another_game_is_reminded_and_followers_see_whom_the_round_waits_for() {
    let server = Server::start();
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(&server, name));
    let cup = ada.tournament(&server, json!({"game": "tictactoe", "format": "round_robin"}));
    let [mut waiting, mut busy] = [&ada, &bob].map(|entrant| {
        entrant.call(&server, &format!("POST {cup}/entrants"), Null);
        server.resume(&entrant.token)
    });
    busy.send(json!({"type": "create", "game": "gomoku", "opponent": {"level": "easy"}}));
    let casual = busy.take(json!({"type": "state", "status": "playing"}));
    ada.call(&server, &format!("POST {cup}/start"), Null);

    let due = busy.take(json!({"type": "tournament", "event": "due", "title": "Cup", "opponent": {"name": "Ada"}}));
    assert!((1..=60_000).contains(&due["forfeit_in_ms"].as_u64().unwrap()), "{due}");
    waiting.take(json!({"type": "tournament", "event": "waiting", "opponent": {"name": "Bob"}}));
    server.resume(&bob.token).take(json!({"type": "tournament", "event": "due"}));
    let delayed = ada.until(&server, &cup, |cup| !cup["games"][0]["delay"].is_null());
    assert_includes!(delayed["games"][0].clone(), {"entrants": [1, 2], "delay": {"away": [false, false], "busy": [false, true]}});

    busy.act(json!({"type": "resign", "room": casual["room"]}));
    busy.take(json!({"type": "state", "status": "playing", "tournament": due["tournament"]}));
    assert_eq!(server.get(&cup)["games"][0]["delay"], Null);
}

#[test]
fn a_removed_entrant_is_told_and_kept_out_until_let_in_again() {
    let server = Server::start();
    let [ada, bob] = ["Ada", "Bob"].map(|name| Account::new(&server, name));
    let cup = ada.tournament(&server, json!({"game": "gomoku", "format": "swiss"}));
    let (bot, mut owner) = (enter_bot(&server, &bob, &cup, "Bot", FIRST_MOVER), server.resume(&bob.token));
    let removed = ada.call(&server, &format!("DELETE {cup}/entrants/{bot}"), Null);
    owner.take(json!({"type": "tournament", "event": "removed", "entrant": {"name": "Bob/Bot"}}));
    let (enter, account) = (format!("POST {cup}/entrants"), removed["removed"][0]["id"].as_str().unwrap());
    for entry in [json!({"bot": bot}), json!({})] {
        assert_eq!(bob.refusal(&server, &enter, entry), "403 not_allowed");
    }
    assert_eq!(bob.refusal(&server, &format!("DELETE {cup}/removed/{account}"), Null), "403 not_allowed");
    ada.call(&server, &format!("DELETE {cup}/removed/{account}"), Null);
    bob.call(&server, &enter, Null);
    bob.call(&server, &format!("DELETE {cup}/entrants/{account}"), Null);
    assert_includes!(bob.call(&server, &enter, Null), {"entrant_count": 1, "removed": []});
}

#[test]
fn a_follower_can_ask_for_only_the_rounds_that_may_have_changed() {
    let server = Server::start();
    let ada = Account::new(&server, "Ada");
    let rules = json!({"game": "tictactoe", "format": "double_round_robin", "entries_per_owner": 4, "cpu_ms": 900});
    let cup = ada.tournament(&server, rules);
    for title in ["A", "B", "C", "D"] {
        enter_bot(&server, &ada, &cup, title, FIRST_MOVER);
    }
    let mut known = ada.call(&server, &format!("POST {cup}/start"), Null);
    while known["status"] != "finished" {
        let mut news = server.get(&format!("{cup}?after={}&from_round={}", known["revision"], known["round"]));
        let earlier =
            known["games"].as_array().unwrap().iter().filter(|it| it["round"].as_u64() < news["from_round"].as_u64());
        news["games"] = earlier.chain(news["games"].as_array().unwrap()).cloned().collect();
        known = news;
    }
    let whole = server.get(&cup);
    assert_eq!((&known["games"], &known["standings"]), (&whole["games"], &whole["standings"]));
    assert_eq!(whole["winners"], json!([1, 2, 3, 4]));
    assert_includes!(server.get(&format!("{cup}?from_round=6")), {"from_round": 6, "crosstable": [], "games": [{"round": 6}, {"round": 6}]});
    for out_of_reach in [1, 7] {
        assert_eq!(server.get(&format!("{cup}?from_round={out_of_reach}")), whole);
    }
}
