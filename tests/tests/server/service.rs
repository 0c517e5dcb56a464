//! The service API. On a cluster, each call and each socket goes to the next node.

use std::collections::HashSet;
use std::thread;

use boardwire_tests::{
    Account, BackEnd, FIRST_MOVER, PASSWORD, SERVICE_KEY, Server, SiteUser, Table, X_WINS, assert_includes,
};
use serde_json::{Value, json};

use crate::operator::operate;

const PLAYERS: &str = "POST /api/service/players";
const ROOMS: &str = "POST /api/service/rooms";
const RESULTS: &str = "GET /api/service/results";

fn start() -> (Server, BackEnd, [SiteUser; 2]) {
    let (server, site) =
        (Server::with_line(&format!("--rate-limits off --service-key {SERVICE_KEY}")), BackEnd::default());
    let users = ["Ada", "Grace"].map(|name| site.sign_in(&server, name));
    (server, site, users)
}

fn about(kind: &str, room: &str) -> Value {
    json!({"type": kind, "room": room})
}

/// Makes eight calls at once, and returns their different answers.
fn race(call: impl Fn(usize) -> String + Sync) -> HashSet<String> {
    let call = &call;
    thread::scope(|scope| {
        let calls = Vec::from_iter((0..8).map(|number| scope.spawn(move || call(number))));
        calls.into_iter().map(|call| call.join().unwrap()).collect()
    })
}

#[test]
fn only_the_key_opens_the_service_api_and_it_opens_nothing_else() {
    let (server, site, [ada, _]) = start();
    let (without_a_key, user) = (Server::start(), Account { token: ada.token });
    for request in [PLAYERS, ROOMS, RESULTS, &format!("DELETE /api/service/players/{}", ada.id)] {
        assert_eq!(user.refusal(&server, request, Value::Null), "401 bad_token");
        assert_eq!(site.0.refusal(&without_a_key, request, Value::Null), "404 not_found");
    }
    assert_eq!(server.http("GET", "/api/service/results", None, None).status, 401);
    assert_eq!(site.0.refusal(&server, "GET /api/accounts/current", Value::Null), "401 bad_token");
    assert_eq!(server.connect().refusal(json!({"type": "hello", "token": SERVICE_KEY})), "bad_token");
}

#[test]
fn the_key_is_outside_the_rates_but_wrong_ones_count_as_failed_logins() {
    let rates = "--sign-up-rate 1/1h --room-rate 1/1h --failed-login-rate 2/1h --registration closed --log-level debug";
    let (server, site) = (Server::one_process(&format!("--service-key {SERVICE_KEY} {rates}")), BackEnd::default());
    let users = ["Ada", "Grace", "Edsger"].map(|name| site.sign_in(&server, name));
    (0..3).for_each(|_| drop(site.arrange(&server, [&users[0], &users[1]], json!({}))));

    let guesser = Account { token: format!("{SERVICE_KEY}0") };
    let refusals = [&guesser, &guesser, &guesser, &site.0].map(|caller| caller.refusal(&server, RESULTS, Value::Null));
    assert_eq!(refusals, ["401 bad_token", "401 bad_token", "429 rate_limited", "429 rate_limited"]);
    for caller in [&guesser, &site.0] {
        let (_, refusal) = caller.send(&server, RESULTS, Value::Null);
        assert!(refusal["message"].as_str().unwrap().contains("wrong service keys"), "{refusal}");
    }
    boardwire_tests::wait_until(|| server.log().contains("wrong service key"));
    assert!(!server.log().contains(SERVICE_KEY));
}

#[test]
fn an_external_id_is_one_account_whatever_its_name() {
    let (server, site, [ada, _]) = start();
    let named = |name: &str| json!({"external_id": "user-Ada", "name": name});
    let owner = Account { token: ada.token };
    let bot = owner.bot(&server, "tictactoe", "First", FIRST_MOVER);
    for name in ["ADA", "Ada L"] {
        let session = site.0.call(&server, PLAYERS, named(name));
        assert_includes!(session, {"player": {"id": ada.id, "name": name, "guest": false}});
        assert_ne!(session["token"], owner.token);
    }
    assert_includes!(owner.call(&server, "GET /api/accounts/current", Value::Null), {"name": "Ada L", "external": true});
    assert_includes!(server.get(&format!("/api/players/{bot}")), {"player": {"name": "Ada L/First"}});
    server.register("Ada");
    for taken in ["Ada", "grace", "Gr\u{430}ce", "Hard bot", "Anonymous"] {
        assert_eq!(site.0.refusal(&server, PLAYERS, named(taken)), "409 name_taken", "{taken}");
    }
    for password in ["", PASSWORD] {
        let log_in = server.http("POST", "/api/sessions", None, Some(json!({"name": "Ada L", "password": password})));
        assert_eq!(log_in.status, 401);
    }
    for id in [json!(""), json!("x".repeat(129)), json!("a\0b"), json!(7)] {
        assert_eq!(site.0.refusal(&server, PLAYERS, json!({"external_id": id, "name": "Bo"})), "400 bad_message");
    }
    assert_eq!(site.0.refusal(&server, PLAYERS, named(" ")), "400 bad_name");
    site.0.call(&server, PLAYERS, json!({"external_id": "好".repeat(128), "name": "Bo"}));
    assert_eq!(race(|_| site.sign_in(&server, "Edsger").id).len(), 1);
    let rivals =
        race(|id| site.0.send(&server, PLAYERS, json!({"external_id": id.to_string(), "name": "Al"})).1.to_string());
    assert_eq!(rivals.iter().filter(|answer| answer.contains("token")).count(), 1);
}

#[test]
fn an_arranged_game_waits_for_its_two_players_through_a_kill_and_is_reported_once() {
    let (mut server, site, [ada, grace]) = start();
    let (order, mut early) = (json!({"rated": true, "reference": "final"}), grace.connect(&server));
    let rooms = race(|_| site.arrange(&server, [&ada, &grace], order.clone()));
    let [room] = &Vec::from_iter(rooms)[..] else { panic!("a reference opened several rooms") };
    let invitation = json!({"type": "invitation", "room": room, "rated": true, "challenge": false});
    assert_includes!(early.take(invitation.clone()), {"seat": 1, "opponent": {"id": ada.id}});
    assert_eq!(server.account("Stranger").refusal(about("join", room)), "room_full");
    let reserved = json!([{"id": ada.id}, {"id": grace.id}]);
    assert_includes!(early.ask(about("join", room)), {"status": "waiting", "seat": 1, "reserved": reserved});
    early.take(about("invitation_closed", room));

    server.restart();
    assert_eq!(site.arrange(&server, [&ada, &grace], order.clone()), *room);
    assert_eq!(server.guest("Stranger").refusal(about("join", room)), "room_full");
    let mut seats = [ada.connect(&server), grace.connect(&server)];
    assert_includes!(seats[0].take(invitation), {"seat": 0});
    assert_eq!(seats[1].welcome["rooms"], json!([room]));
    seats[0].send(about("join", room));
    let mut table = Table::once_playing(seats, json!({"status": "playing"}));
    assert!(table.state["reserved"].is_null());
    table.play(&X_WINS);

    server.restart();
    assert_eq!(site.arrange(&server, [&grace, &ada], order), *room);
    let page = site.results(&server, "");
    assert_includes!(page, {"results": [{
        "room": room, "reference": "final", "external_ids": ["user-Ada", "user-Grace"], "result": {"winner": 0},
        "ratings": [{"before": 1500}, {"before": 1500}], "called_off_by": null,
    }]});
    let after = format!("after={}", page["next"].as_str().unwrap());
    assert_eq!(site.results(&server, &after), json!({"results": [], "next": page["next"]}));

    let mut seats = [ada.connect(&server), grace.connect(&server)];
    seats.iter_mut().for_each(|seat| seat.act(table.offer("offer", "rematch")));
    let mut rematch = Table::once_playing(seats, json!({"status": "playing"}));
    rematch.play(&X_WINS);
    let results = json!([{"room": rematch.room, "reference": null, "external_ids": ["user-Grace", "user-Ada"]}]);
    assert_includes!(site.results(&server, &after), {"results": results});
}

#[test]
fn under_an_opening_rule_a_result_names_the_players_by_their_final_seats() {
    let (server, site, [ada, grace]) = start();
    let order = json!({"game": "gomoku", "players": [ada.id, grace.id], "opening_rule": "swap2"});
    let room = site.0.call(&server, ROOMS, order)["room"].as_str().unwrap().to_owned();
    assert_eq!(ada.connect(&server).refusal(about("join", &room)), "not_allowed");
    let seats = [&ada, &grace].map(|user| {
        let mut client = server.connect().hello(json!({"token": user.token, "supports": ["swap2"]}));
        client.take(json!({"type": "invitation", "opening_rule": "swap2"}));
        client.send(about("join", &room));
        client
    });
    let mut table = Table::once_playing(seats, json!({"status": "playing"}));
    table.act(0, |table| table.step(0, "place", &[(7, 7), (6, 7), (3, 3)]));
    table.act(1, |table| table.step(1, "take_black", &[]));
    table.act(0, |table| table.request("resign"));
    let result = json!({"opening_rule": "swap2", "external_ids": ["user-Grace", "user-Ada"], "result": {"winner": 0}});
    assert_includes!(site.results(&server, ""), {"results": [result]});
}

#[test]
fn a_block_does_not_keep_two_players_from_an_arranged_game() {
    let (server, site, [ada, grace]) = start();
    assert_eq!(server.http("PUT", "/api/blocks/Grace", Some(&ada.token), None).status, 204);
    let join = about("join", &site.arrange(&server, [&ada, &grace], json!({})));
    assert_includes!(ada.connect(&server).ask(join.clone()), {"status": "waiting"});
    assert_includes!(grace.connect(&server).ask(join), {"status": "playing"});
}

#[test]
fn a_room_that_is_declined_or_left_is_an_aborted_result() {
    let (server, site, [ada, grace]) = start();
    let rooms =
        ["one", "two"].map(|it| site.arrange(&server, [&ada, &grace], json!({"reference": it, "public": true})));
    let (mut first, mut second) = (ada.connect(&server), grace.connect(&server));
    assert_includes!(server.get("/api/rooms"), {"rooms": []});
    rooms.iter().for_each(|room| drop(second.take(about("invitation", room))));
    first.ask(about("join", &rooms[0]));
    assert_eq!(first.refusal(about("join", &rooms[1])), "already_playing");
    second.act(about("leave", &rooms[0]));
    first.take(json!({"type": "ended", "result": {"reason": "aborted"}, "forfeit_code": "declined"}));
    first.ask(about("join", &rooms[1]));
    first.act(about("leave", &rooms[1]));
    rooms.iter().for_each(|room| drop(second.take(about("invitation_closed", room))));

    let aborted = |reference, by| {
        json!({"reference": reference, "called_off_by": [by], "forfeit_code": "declined", "turn": 0,
               "result": {"winner": null, "reason": "aborted"}, "external_ids": ["user-Ada", "user-Grace"]})
    };
    assert_includes!(site.results(&server, ""), {"results": [aborted("one", 1), aborted("two", 0)]});
    assert_eq!(site.arrange(&server, [&ada, &grace], json!({"reference": "one"})), rooms[0]);
    assert_eq!(second.refusal(about("join", &rooms[0])), "no_such_room");
    assert_includes!(Account { token: ada.token.clone() }.call(&server, "GET /api/records", Value::Null), {"records": []});
    assert_includes!(ada.connect(&server).welcome, {"last_room": null});
    assert_includes!(server.get(&format!("/api/records/{}", rooms[0])), {"result": {"reason": "aborted"}});
}

#[test]
fn a_room_that_could_not_be_played_is_refused() {
    let (server, site, [ada, grace]) = start();
    let guest = server.guest("Guest").welcome["player"]["id"].clone();
    operate(&server, "admin ban Grace");
    for (fields, refusal) in [
        (json!({"players": [ada.id]}), "400 bad_message"),
        (json!({"players": [ada.id, guest, grace.id]}), "400 bad_message"),
        (json!({"players": [ada.id, ada.id]}), "400 bad_message"),
        (json!({"players": [ada.id, "user-Grace"]}), "400 bad_message"),
        (json!({"players": [ada.id, "b0a2d000-0000-4000-8000-000000000001"]}), "400 bad_message"),
        (json!({"players": [ada.id, "00000000-0000-0000-0000-000000000000"]}), "404 not_found"),
        (json!({"players": [ada.id, grace.id]}), "403 banned"),
        (json!({"rated": true}), "403 account_required"),
        (json!({"game": "chess"}), "400 unknown_game"),
        (json!({"clock": {"tick_ms": 200}}), "400 bad_message"),
        (json!({"reference": "x".repeat(129)}), "400 bad_message"),
    ] {
        let mut order = json!({"game": "tictactoe", "players": [ada.id, guest]});
        order.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        assert_eq!(site.0.refusal(&server, ROOMS, order), refusal, "{fields}");
    }
    for players in [vec![&ada.id], vec![&ada.id; 3]] {
        let (_, refusal) = site.0.send(&server, ROOMS, json!({"game": "tictactoe", "players": players}));
        assert!(refusal["message"].as_str().unwrap().contains("expected two player ids"), "{refusal}");
    }
    assert_eq!(site.0.refusal(&server, PLAYERS, json!({"external_id": "user-Grace", "name": "Grace"})), "403 banned");
}

#[test]
fn deleting_a_player_declines_their_invitations_and_forgets_their_external_id() {
    let (server, site, [ada, grace]) = start();
    let delete = |id: &str| format!("DELETE /api/service/players/{id}");
    let mut table = Table::invite_between(
        [&ada, &grace].map(|user| user.connect(&server)),
        json!({"game": "tictactoe", "seat": 0}),
    );
    let room = site.arrange(&server, [&ada, &grace], json!({}));
    assert_eq!(site.0.refusal(&server, &delete(&ada.id), Value::Null), "409 already_playing");
    table.play(&X_WINS);
    table.seats[1].take(about("invitation", &room));
    assert_eq!(site.0.send(&server, &delete(&ada.id), Value::Null).0, 204);
    assert_eq!(table.seats[0].close_code(), 4001);
    table.seats[1].take(about("invitation_closed", &room));

    let anonymous =
        json!({"external_ids": [null, "user-Grace"], "players": [{"name": "Anonymous"}, {"name": "Grace"}]});
    let page = site.results(&server, "");
    assert_includes!(page, {"results": [anonymous, anonymous]});
    assert_includes!(page["results"][1], {"room": room, "called_off_by": [0]});
    assert_includes!(grace.connect(&server).welcome, {"last_room": table.room});
    let with_a_password = server.account("Edsger").welcome["player"]["id"].clone();
    for id in [&ada.id, "user-Grace", with_a_password.as_str().unwrap()] {
        assert_eq!(site.0.refusal(&server, &delete(id), Value::Null), "404 not_found");
    }
    assert_ne!(site.sign_in(&server, "Ada").id, ada.id);
}

#[test]
fn a_waiting_reader_sees_each_of_many_games_once() {
    let (server, site, _) = start();
    assert_eq!(site.0.refusal(&server, &format!("{RESULTS}?after=1"), Value::Null), "400 bad_message");
    let read = || {
        let (mut after, mut rooms) = (String::new(), Vec::new());
        while rooms.len() < 8 {
            let page = site.results(&server, &format!("after={after}&limit=3&wait=25"));
            let results = page["results"].as_array().unwrap();
            assert!((1..=3).contains(&results.len()), "{page}");
            rooms.extend(results.iter().map(|result| result["room"].as_str().unwrap().to_owned()));
            after = page["next"].as_str().unwrap().into();
        }
        (after, rooms)
    };
    let play = |_| {
        let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
        table.play(&X_WINS);
        table.room
    };
    let ((after, seen), played) = thread::scope(|scope| {
        let (reader, played) = (scope.spawn(read), race(play));
        (reader.join().unwrap(), played)
    });
    assert_eq!((seen.len(), HashSet::from_iter(seen)), (8, played));
    assert_eq!(site.results(&server, &format!("after={after}&wait=0.2")), json!({"results": [], "next": after}));
    for bad in ["after=x", "after=-1", "after=1000", "after=9223372036854775808", "limit=0", "wait=-1", "wait=NaN"] {
        assert_eq!(site.0.refusal(&server, &format!("{RESULTS}?{bad}"), Value::Null), "400 bad_message", "{bad}");
    }
}
