//! Keeping order: chat that is said once and only by those who may, blocks, and reports.

use boardwire_tests::{Account, Client, PASSWORD, Server, Table, X_WINS, assert_includes, wait_until};
use serde_json::Value::{self, Null};
use serde_json::json;

use crate::operator::{assert_fails, operate, run};

fn say(table: &Table, text: &str) -> Value {
    json!({"type": "chat", "room": table.room, "text": text})
}

fn say_once(table: &Table, key: &str) -> Value {
    json!({"type": "chat", "room": table.room, "text": "hi", "key": key})
}

fn id(client: &Client) -> String {
    client.welcome["player"]["id"].as_str().unwrap().to_owned()
}

fn caller(client: &Client) -> Account {
    Account { token: client.token() }
}

fn lines(client: &mut Client, watch: Value) -> Vec<String> {
    let state = client.ask(watch);
    state["chat"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_repeated_key_says_nothing_and_costs_nothing_even_after_a_kill() {
    let mut server = Server::one_process("--chat-rate 2/h");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let (first, second) = (say_once(&table, "one\0"), say_once(&table, "two"));
    (0..5).for_each(|_| table.seats[0].send(first.clone()));
    table.seats[0].act(second.clone());
    assert_eq!(table.refusal(0, |table| say_once(table, "three")), "rate_limited");
    table.seats[0].act(second.clone());
    assert_eq!(table.refusal(1, |table| say_once(table, &"k".repeat(65))), "bad_message");
    let mut fan = server.guest("Fan");
    fan.ask(table.request("watch"));
    fan.act(first.clone());

    server.restart();
    server.resume(&fan.token()).act(first.clone());
    let mut host = server.resume(&table.seats[0].token());
    for request in [first, second, say_once(&table, "three")] {
        host.act(request);
    }
    assert_eq!(lines(&mut server.guest("Reader"), table.request("watch")).len(), 4);
}

#[test]
fn the_operator_chooses_who_may_chat() {
    for (access, answers) in
        [("accounts", [Null, json!("account_required")]), ("off", ["not_allowed"; 2].map(Value::from))]
    {
        let server = Server::with_line(&format!("--chat {access}"));
        assert_eq!(server.get("/api/server")["chat"], access);
        let seats = [server.account("Ada"), server.guest("Guest")];
        let mut table = Table::invite_between(seats, json!({"game": "tictactoe", "seat": 0}));
        for request in [say(&table, "hi"), say_once(&table, "key")] {
            assert_eq!(table.seats.each_mut().map(|seat| seat.ask(request.clone())["code"].take()), answers);
        }
    }
}

#[test]
fn a_block_hides_chat_from_the_blocker_alone_and_stops_a_rematch_and_joining() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let (host, block) = (caller(&table.seats[0]), format!("/api/blocks/{}", id(&table.seats[1])));
    table.act(1, |table| say(table, "before"));
    table.both_take(json!({"type": "chat"}));
    host.call(&server, &format!("PUT {block}"), Null);
    assert_includes!(host.call(&server, "GET /api/blocks", Null), {"players": [{"name": "Guest"}]});
    assert_eq!(host.refusal(&server, &format!("PUT /api/blocks/{}", id(&table.seats[0])), Null), "400 bad_message");
    assert_eq!(host.refusal(&server, "PUT /api/blocks/Nobody", Null), "404 not_found");
    // In a cluster the block takes a moment to reach the blocker's node.
    let watch = table.request("watch");
    wait_until(|| lines(&mut table.seats[0], watch.clone()).is_empty());

    table.act(1, |table| say(table, "after"));
    table.act(0, |table| say(table, "mine"));
    assert_includes!(table.seats[0].take(json!({"type": "chat"})), {"text": "mine"});
    assert_eq!(lines(&mut server.resume(&host.token), table.request("watch")), ["mine"]);
    assert_eq!(lines(&mut server.guest("Fan"), table.request("watch")), ["before", "after", "mine"]);
    table.play(&[(2, 2)]);
    [0, 1].into_iter().for_each(|seat| table.act(seat, |table| table.offer("offer", "takeback")));
    assert_includes!(table.seats[0].take(json!({"takebacks": 1})), {"chat": [{"text": "mine"}]});

    table.turn = 0;
    table.play(&X_WINS);
    assert_eq!([0, 1].map(|seat| table.refusal(seat, |table| table.offer("offer", "rematch"))), ["not_allowed"; 2]);
    let room = table.seats[0].ask(json!({"type": "create", "game": "gomoku", "public": true}))["room"].take();
    assert_eq!(table.seats[1].refusal(json!({"type": "join", "room": room})), "not_allowed");
    host.call(&server, &format!("DELETE {block}"), Null);
    assert_includes!(table.seats[1].ask(json!({"type": "join", "room": room})), {"status": "playing"});
}

#[test]
fn the_queue_follows_a_block_that_begins_or_ends_while_a_ticket_waits() {
    let server = Server::start();
    let queue = json!({"type": "queue", "game": "gomoku"});
    let [mut ada, mut troll, mut bob] = ["Ada", "Troll", "Bob"].map(|name| server.guest(name));
    let block = format!("/api/blocks/{}", id(&troll));
    ada.ask(queue.clone());
    for blocker in [&ada, &bob] {
        caller(blocker).call(&server, &format!("PUT {block}"), Null);
    }
    troll.ask(queue.clone());
    bob.ask(queue.clone());
    let mut table = Table::once_playing([ada, bob], json!({"status": "playing"}));

    table.act(0, |table| table.request("resign"));
    table.seats[1].ask(queue);
    caller(&table.seats[1]).call(&server, &format!("DELETE {block}"), Null);
    troll.take(json!({"status": "playing"}));
}

#[test]
fn a_report_shows_the_operator_what_filler_and_a_deleted_account_would_hide() {
    let server = Server::one_process("--chat-rate 1000/s --report-rate 1/h");
    let seats = [server.guest("Ada"), server.account("Troll")];
    let mut table = Table::invite_between(seats, json!({"game": "tictactoe", "seat": 0}));
    table.act(1, |table| say(table, "an \u{1b}[2Jinsult\nReport 9"));
    (0..50).for_each(|_| table.act(1, |table| say(table, "filler")));
    let [ada, troll] = table.seats.each_ref().map(caller);
    let report = |reason: &str| json!({"player": "troll", "room": table.room, "reason": reason});
    assert_eq!(ada.refusal(&server, "POST /api/reports", report(" ")), "400 bad_message");
    assert_eq!(ada.send(&server, "POST /api/reports", report("rude\u{1b}[0m")), (201, json!({"id": 1})));
    assert_eq!(ada.refusal(&server, "POST /api/reports", report("again")), "429 rate_limited");
    table.act(1, |table| table.request("resign"));
    troll.call(&server, "DELETE /api/accounts/current", json!({"password": PASSWORD}));

    let listed = operate(&server, "admin reports");
    for expected in ["About:  \"Troll\"", "From:   \"Ada\"", "Reason: rude[0m\n", "\"Troll\": an [2Jinsult Report 9\n"]
    {
        assert!(listed.contains(expected), "{expected} is not in {listed}");
    }
    assert_eq!((listed.matches("filler").count(), operate(&server, "admin reports 1")), (50, listed));
    assert_fails(run(&server, "admin close-report 1 2", b""), "there is no open report 2");
    operate(&server, "admin close-report 1");
    assert_eq!(operate(&server, "admin reports"), "");
}

#[test]
fn a_player_who_has_deleted_their_account_can_be_reported_where_they_spoke() {
    let server = Server::one_process("--report-rate 10/h");
    let seats = [server.guest("Ada"), server.account("Troll")];
    let mut table = Table::invite_between(seats, json!({"game": "tictactoe", "seat": 0}));
    table.act(1, |table| say(table, "an insult"));
    table.act(1, |table| table.request("resign"));
    let [ada, troll] = table.seats.each_ref().map(caller);
    troll.call(&server, "DELETE /api/accounts/current", json!({"password": PASSWORD}));
    wait_until(|| lines(&mut server.resume(&ada.token), table.request("watch")).is_empty());

    for player in [id(&table.seats[1]), "troll".into()] {
        let report = |room: Value| json!({"player": player, "room": room, "reason": "rude"});
        assert_eq!(ada.refusal(&server, "POST /api/reports", report(Null)), "404 not_found");
        assert_eq!(ada.send(&server, "POST /api/reports", report(json!(table.room))), (201, json!({"id": 1})));
    }
    let listed = operate(&server, "admin reports");
    assert!(listed.contains("About:  \"Troll\"") && listed.contains("\"Troll\": an insult"), "{listed}");
}

#[test]
fn a_block_ends_a_challenge_either_way_and_is_not_named_to_the_blocked_player() {
    let server = Server::start();
    let challenge = |to: &Client| json!({"type": "create", "game": "gomoku", "opponent": {"player": id(to)}});
    for blocker in [0, 1] {
        let mut players = ["Challenger", "Challenged"].map(|name| server.guest(name));
        let request = challenge(&players[1]);
        players[0].ask(request);
        players[1].take(json!({"type": "invitation"}));
        caller(&players[blocker]).call(&server, &format!("PUT /api/blocks/{}", id(&players[1 - blocker])), Null);
        players[0].take(json!({"type": "ended", "forfeit_code": (blocker == 1).then_some("declined")}));
        players[1].take(json!({"type": "invitation_closed"}));

        let request = challenge(&players[blocker]);
        let refusal = players[1 - blocker].ask(request);
        assert_includes!(refusal, {"code": "not_allowed", "message": "that player is not available for a game with you"});
    }
}
