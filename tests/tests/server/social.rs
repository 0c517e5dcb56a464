use boardwire_tests::{Server, Table, X_WINS, assert_includes};
use serde_json::json;

#[test]
fn spectators_follow_the_game_and_their_chat_waits_for_its_end() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let mut watcher = server.guest("Watcher");
    let say = |table: &Table, text: &str| json!({"type": "chat", "room": table.room, "text": text});
    assert_eq!(watcher.refusal(say(&table, "hello?")), "not_a_player");
    assert_includes!(watcher.ask(table.request("watch")), {"seat": null});
    watcher.act(say(&table, "take the centre"));
    table.act(0, |table| say(table, " good\nluck\u{1b} "));
    assert_eq!(table.refusal(0, |table| say(table, " ")), "bad_message");
    assert_eq!(table.refusal(0, |table| say(table, &"é".repeat(501))), "bad_message");
    assert_includes!(table.seats[1].take(json!({})), {"type": "chat", "from": {"name": "Host"}, "text": "good luck"});
    assert!(table.seats[1].drain().is_empty());

    table.play(&X_WINS);
    watcher.take(json!({"type": "ended"}));
    assert_eq!(watcher.drain().len(), 2 + 5);
    let watch = table.request("watch");
    assert_includes!(table.seats[1].ask(watch), {"chat": [{"text": "take the centre"}, {"text": "good luck"}]});
    watcher.act(table.request("leave"));
    table.act(0, |table| say(table, "thanks"));
    assert!(watcher.drain().is_empty());
}

#[test]
fn a_draw_is_declined_and_then_agreed() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    assert_eq!(table.refusal(0, |table| table.offer("offer", "truce")), "bad_message");
    table.act(0, |table| table.offer("offer", "draw"));
    table.both_take(json!({"type": "offered", "seat": 0, "offer": "draw"}));
    table.act(1, |table| table.offer("decline", "draw"));
    table.both_take(json!({"type": "declined", "seat": 0, "offer": "draw"}));
    assert_eq!(table.refusal(0, |table| table.offer("offer", "draw")), "not_allowed");
    [1, 0].into_iter().for_each(|seat| table.act(seat, |table| table.offer("offer", "draw")));
    table.both_take(json!({"type": "ended", "result": {"winner": null, "reason": "agreed"}}));
}

#[test]
fn a_rematch_swaps_seats_keeps_settings_and_happens_once() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "snake", "seed": 3, "clock": {"per_move_ms": 60_000}}));
    let mut watcher = server.guest("Watcher");
    watcher.ask(table.request("watch"));
    table.act(0, |table| table.request("resign"));
    [0, 1, 0, 1].into_iter().for_each(|seat| table.act(seat, |table| table.offer("offer", "rematch")));
    let next = watcher.take(json!({"type": "rematched"}))["next_room"].take();
    assert_includes!(watcher.ask(table.request("watch")), {"next_room": next, "offers": []});

    let mut rematch = Table::once_playing(table.seats, json!({"type": "state", "room": next}));
    assert_includes!(rematch.state, {
        "players": [{"name": "Guest"}, {"name": "Host"}], "board": table.state["board"], "clock": table.state["clock"],
    });
    assert!(rematch.seats[0].drain().iter().all(|message| message["type"] != "state"));
}

#[test]
fn moving_on_withdraws_a_rematch_offer() {
    let server = Server::start();
    for moving_on in ["leave", "queue", "create"] {
        let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
        table.play(&X_WINS);
        table.act(0, |table| table.offer("offer", "rematch"));
        table.seats[0].ask(json!({"type": moving_on, "room": table.room, "game": "gomoku"}));
        table.act(1, |table| table.offer("offer", "rematch"));
        let offers = table.seats[1].drain().into_iter().filter(|message| message["offer"] == "rematch");
        let heard = Vec::from_iter(offers.map(|it| format!("{} {}", it["type"].as_str().unwrap(), it["seat"])));
        // Someone who is only queueing can still accept.
        let count = if moving_on == "queue" { 3 } else { 4 };
        assert_eq!(heard, ["offered 0", "declined 0", "offered 1", "declined 1"][..count], "{moving_on}");
    }
}

#[test]
fn leaving_answers_a_rematch_offer_and_coming_back_allows_another() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    table.play(&X_WINS);
    table.act(0, |table| table.offer("offer", "rematch"));
    table.act(1, |table| table.request("leave"));
    table.seats[0].take(json!({"type": "presence", "seat": 1, "connected": false}));
    table.seats[0].take(json!({"type": "declined", "seat": 0}));

    let watch = table.request("watch");
    assert_includes!(table.seats[1].ask(watch), {"connected": [true, true], "offers": []});
    table.seats[0].take(json!({"type": "presence", "seat": 1, "connected": true}));
    (0..2).for_each(|seat| table.act(seat, |table| table.offer("offer", "rematch")));
    table.both_take(json!({"type": "rematched"}));
}

#[test]
fn after_a_restart_players_are_present_in_their_finished_game_once_they_watch_it() {
    let mut server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    table.play(&X_WINS);
    server.restart();
    let mut first = server.resume(&table.seats[0].token());
    assert_includes!(first.ask(table.request("watch")), {"connected": [true, false]});
    first.act(table.offer("offer", "rematch"));
    let mut second = server.resume(&table.seats[1].token());
    assert_includes!(second.ask(table.request("watch")), {"connected": [true, true], "offers": [{"seat": 0}]});
    first.take(json!({"type": "presence", "seat": 1, "connected": true}));
    drop(second);
    first.take(json!({"type": "presence", "seat": 1, "connected": false}));
}

#[test]
fn a_rooms_spectators_share_a_rate_of_chat_that_its_players_are_free_of() {
    let server = Server::with_line("--spectator-chat-rate 2/h");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let chat = json!({"type": "chat", "room": table.room, "text": "hi"});
    let answers = [(); 3].map(|()| {
        let mut fan = server.guest("Fan");
        fan.ask(table.request("watch"));
        fan.ask(chat.clone())
    });
    assert_includes!(json!(answers), [{"type": "ok"}, {"type": "ok"}, {"code": "rate_limited"}]);
    table.seats[0].act(chat);
}

#[test]
fn going_away_withdraws_a_rematch_offer() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    table.play(&X_WINS);
    table.act(0, |table| table.offer("offer", "rematch"));
    let [gone, mut left] = table.seats;
    drop(gone);
    assert_includes!(left.take(json!({"type": "declined"})), {"seat": 0, "offer": "rematch"});
}

#[test]
fn a_player_who_moves_on_is_let_go_unless_they_asked_to_watch() {
    let server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    table.play(&X_WINS);
    let mut watching_tab = server.resume(&table.seats[0].token());
    watching_tab.ask(table.request("watch"));
    table.seats[0].ask(json!({"type": "create", "game": "gomoku"}));
    table.act(1, |table| json!({"type": "chat", "room": table.room, "text": "bye"}));
    watching_tab.take(json!({"type": "chat"}));
    assert!(table.seats[0].drain().iter().all(|message| message["type"] != "chat"));
}
