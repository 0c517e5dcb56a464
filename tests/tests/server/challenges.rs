use boardwire_tests::{Server, Table, X_WINS, assert_includes};
use serde_json::{Value, json};

fn challenge(player: impl Into<Value>) -> Value {
    json!({"type": "create", "game": "tictactoe", "opponent": {"player": player.into()}})
}

#[test]
fn a_challenge_reaches_every_connection_and_only_its_player_can_accept() {
    let server = Server::start();
    let (mut ada, token) = (server.account("Ada"), server.register("Grace"));
    let (mut early, mut rated) = (server.resume(&token), challenge("grace"));
    rated["rated"] = true.into();
    let waiting = ada.ask(rated);
    let (room, seat) = (&waiting["room"], 1 - waiting["seat"].as_u64().unwrap());
    assert_includes!(waiting["reserved"][seat as usize], {"name": "Grace"});
    let (mut late, join) = (server.resume(&token), json!({"type": "join", "room": room}));
    for tab in [&mut early, &mut late] {
        let invitation = tab.take(json!({"type": "invitation"}));
        assert_includes!(invitation, {"room": room, "seat": seat, "rated": true, "challenge": true, "opponent": {"name": "Ada"}});
    }
    assert_eq!(server.account("Stranger").refusal(join.clone()), "room_full");

    late.send(join);
    early.take(json!({"type": "invitation_closed", "room": room}));
    assert!(early.drain().iter().all(|message| message["type"] != "invitation"));
    let mut table = Table::once_playing([ada, late], json!({"status": "playing"}));
    table.play(&X_WINS);
    assert!(table.both_take(json!({"type": "ended"}))["ratings"].is_array());
}

#[test]
fn a_challenge_can_be_declined_or_withdrawn_and_keeps_no_one_from_playing() {
    let server = Server::start();
    let (mut ada, mut guest) = (server.guest("Ada"), server.guest("Guest"));
    let request = challenge(guest.welcome["player"]["id"].clone());
    let room = ada.ask(request.clone())["room"].take();
    guest.take(json!({"type": "invitation", "room": room}));
    assert_includes!(guest.ask(json!({"type": "create", "game": "gomoku"})), {"status": "waiting"});
    guest.act(json!({"type": "leave", "room": room}));
    ada.take(json!({"type": "ended", "result": {"reason": "aborted"}, "forfeit_code": "declined"}));
    guest.take(json!({"type": "invitation_closed", "room": room}));

    let room = ada.ask(request)["room"].take();
    guest.take(json!({"type": "invitation", "room": room}));
    ada.act(json!({"type": "leave", "room": room}));
    guest.take(json!({"type": "invitation_closed", "room": room}));
    assert_eq!(server.http("GET", &format!("/api/records/{}", room.as_str().unwrap()), None, None).status, 404);
}

#[test]
fn a_challenge_that_cannot_be_played_or_is_one_too_many_is_refused() {
    let server = Server::start();
    let mut ada = server.account("Ada");
    let (mut rated, mut unclear) = (challenge(server.guest("Guest").welcome["player"]["id"].clone()), challenge("Ada"));
    (rated["rated"], unclear["opponent"]["level"]) = (true.into(), "easy".into());
    for (request, code) in [
        (challenge("Nobody"), "not_found"),
        (challenge("Guest"), "not_found"),
        (challenge("\0"), "not_found"),
        (challenge("Ada"), "not_allowed"),
        (challenge("Hard bot"), "not_allowed"),
        (rated, "account_required"),
        (unclear, "bad_message"),
    ] {
        assert_eq!(ada.refusal(request.clone()), code, "{request}");
    }
    let mut pest = server.account("Blocked");
    assert_eq!(server.http("PUT", "/api/blocks/Blocked", Some(&ada.token()), None).status, 204);
    assert_eq!([pest.refusal(challenge("Ada")), ada.refusal(challenge("Blocked"))], ["not_allowed"; 2]);
    let mut bot = server.connect().hello(json!({"name": "Pest", "bot": true}));
    bot.ask(challenge("Ada"));
    assert_eq!(bot.refusal(challenge("Ada")), "limit_reached");
    (1..20).for_each(|_| assert_includes!(server.guest("Fan").ask(challenge("Ada")), {"status": "waiting"}));
    assert_eq!(server.guest("Fan").refusal(challenge("Ada")), "limit_reached");
}
