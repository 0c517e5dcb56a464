//! How often one client may do things, and whom the defaults must never refuse.

use std::thread::scope;

use boardwire_tests::{PASSWORD, Response, Server, Table, X_WINS, assert_includes, cell};
use serde_json::json;

fn post_from(server: &Server, address: &str, path: &str, name: &str, password: &str) -> Response {
    let body = json!({"name": name, "password": password}).to_string();
    server.raw_http("POST", path, &[("x-forwarded-for", address)], &body)
}

#[test]
fn a_class_behind_one_address_signs_up_plays_and_reconnects_together() {
    let mut server = Server::with_flags(&[]);
    let pupil = |number: usize| {
        let (name, typo) = (format!("Pupil {number}"), format!("Pupli {number}"));
        server.register(&name);
        let log_in = |name, password| post_from(&server, "", "/api/sessions", name, password);
        assert_eq!([log_in(&typo, PASSWORD).status, log_in(&name, "a typo").status], [401; 2]);
        log_in(&name, PASSWORD).json()["token"].as_str().unwrap().to_owned()
    };
    let tokens = scope(|threads| {
        let pupils: [_; 40] = std::array::from_fn(|number| threads.spawn(move || pupil(number)));
        pupils.map(|pupil| pupil.join().unwrap())
    });
    let seat = |pair: &[String]| [0, 1].map(|side| server.resume(&pair[side]));
    let game = json!({"game": "tictactoe", "seat": 0});
    let mut tables: Vec<_> = tokens.chunks(2).map(|pair| Table::invite_between(seat(pair), game.clone())).collect();
    tables.iter_mut().for_each(|table| drop(table.play(&X_WINS[..2])));

    server.restart();
    let _tabs = scope(|threads| {
        let tabs = tokens.each_ref().map(|token| threads.spawn(|| [(); 5].map(|()| server.resume(token))));
        tabs.map(|tabs| tabs.join().unwrap())
    });
    for (table, pair) in tables.iter_mut().zip(tokens.chunks(2)) {
        table.seats = [0, 1].map(|side| server.resume(&pair[side]));
        table.seats.iter_mut().for_each(|seat| drop(seat.take(json!({"type": "state"}))));
        table.play(&X_WINS[2..]);
    }
}

#[test]
fn a_bot_plays_game_after_game_on_an_allowance_of_three_messages() {
    let server = Server::with_line("--message-rate 3/h");
    let mut seats = ["One", "Other"].map(|name| server.connect().hello(json!({"name": name, "bot": true})));
    for game in 0..12 {
        for seat in &mut seats {
            let answer = seat.ask(json!({"type": "queue", "game": "tictactoe"}));
            assert_eq!(answer["type"], "queued", "game {game}: {answer}");
        }
        let mut table = Table::once_playing(seats, json!({"type": "state", "turn": 0}));
        table.play(&X_WINS);
        (0..2).for_each(|seat| table.act(seat, |table| table.offer("offer", "rematch")));
        table = Table::once_playing(table.seats, json!({"type": "state", "turn": 0}));
        table.play(&X_WINS);
        (0..2).for_each(|seat| table.act(seat, |table| table.request("leave")));
        seats = table.seats;
    }
}

#[test]
fn a_flood_is_refused_and_costs_no_move() {
    let server = Server::with_line("--message-rate 20/h");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let answers: Vec<_> = (0..100).map(|_| table.seats[0].ask(json!({"type": "ping"}))).collect();
    assert_eq!(answers.iter().filter(|answer| answer["type"] == "pong").count(), 18);
    assert_includes!(answers[99], {"code": "rate_limited"});
    assert!((1..=180_000).contains(&answers[99]["retry_after_ms"].as_u64().unwrap()));
    table.play(&X_WINS);
    assert_eq!(server.limited("message_rate"), 82.0);
}

#[test]
fn refused_moves_are_charged_for_and_a_legal_one_still_passes() {
    let server = Server::with_line("--message-rate 5/h");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let codes = [(); 9].map(|()| table.refusal(0, |table| table.a_move(0, cell(9, 9))));
    assert_eq!(codes, ["off_board"; 9]);
    assert_eq!(table.seats[0].refusal(json!({"type": "ping"})), "rate_limited");
    table.play(&X_WINS);
}

#[test]
fn repeating_a_move_succeeds_and_pays_for_nothing() {
    let server = Server::with_line("--message-rate 5/h");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    table.play(&X_WINS);
    let answers = [(); 20].map(|()| {
        table.act(0, |table| table.a_move(4, cell(0, 2)));
        table.seats[0].ask(json!({"type": "unqueue"}))["code"].take()
    });
    assert_eq!(answers.iter().filter(|&code| code == "rate_limited").count(), 14);
}

#[test]
fn moves_pay_for_rooms_and_refused_ones_do_not() {
    let server = Server::one_process("--room-rate 1/h");
    let mut bot = server.connect().hello(json!({"name": "Bot", "bot": true}));
    let create = json!({"type": "create", "game": "tictactoe", "seat": 0, "opponent": {"level": "easy"}});
    for _ in 0..10 {
        let mut state = bot.ask(create.clone());
        assert_includes!(state, {"status": "playing"});
        let room = state["room"].take();
        bot.act(json!({"type": "move", "room": room, "turn": 0, "move": cell(1, 1)}));
        bot.act(json!({"type": "resign", "room": room}));
    }
    let mut other = server.guest("Other");
    other.send(json!({"type": "move", "room": "0000000000", "turn": 0, "move": cell(1, 1)}));
    assert_eq!(other.refusal(create), "rate_limited");
}

#[test]
fn guests_rooms_chat_and_sign_ups_have_rates_that_can_be_lifted() {
    for (switch, refusal, status) in [("on", json!("rate_limited"), 429), ("off", json!(null), 201)] {
        let rates = "--guest-rate 2/h --room-rate 1/h --chat-rate 1/h --sign-up-rate 1/h --message-rate 9/h";
        let server = Server::one_process(&format!("{rates} --rate-limits {switch}"));
        let mut table = Table::invite(&server, json!({"game": "gomoku"}));
        assert_eq!(server.connect().ask(json!({"type": "hello", "name": "Third"}))["code"], refusal);
        assert_eq!(server.account("Ada").ask(json!({"type": "create", "game": "gomoku"}))["code"], refusal);
        let chat = json!({"type": "chat", "room": table.room, "text": "hi"});
        table.seats[0].act(chat.clone());
        assert_eq!(server.resume(&table.seats[0].token()).ask(chat)["code"], refusal);

        let second = post_from(&server, "192.0.2.1", "/api/accounts", "Grace", PASSWORD);
        assert_eq!((second.status, second.headers.contains_key("retry-after")), (status, status == 429));
    }
}

#[test]
fn failed_logins_lock_out_only_the_address_that_they_came_from() {
    let server =
        Server::one_process("--failed-login-rate 2/h --address-failed-login-rate 3/h --trusted-proxies 127.0.0.0/8");
    ["Ada", "Grace"].into_iter().for_each(|name| drop(server.register(name)));
    let log_in = |address, name, password| post_from(&server, address, "/api/sessions", name, password).status;
    assert_eq!([PASSWORD; 4].map(|password| log_in("192.0.2.1", "Ada", password)), [200; 4]);
    assert_eq!(["Ada", "ADA", " ada"].map(|name| log_in("192.0.2.1", name, "a guess")), [401, 401, 429]);
    assert_eq!(log_in("198.51.100.7, 192.0.2.1", "Ada", PASSWORD), 429);
    assert_eq!([log_in("198.51.100.7", "Ada", PASSWORD), log_in("192.0.2.1", "Grace", PASSWORD)], [200; 2]);
    assert_eq!(["Grace"; 2].map(|name| log_in("192.0.2.3", name, "a guess")), [401; 2]);
    assert_eq!(["Ada"; 2].map(|name| log_in("192.0.2.3", name, "a guess")), [401, 429]);
}

#[test]
fn a_guesser_shuts_out_no_classmate_who_has_been_there_before() {
    let server =
        Server::one_process("--failed-login-rate 3/h --address-failed-login-rate 2/h --trusted-proxies 127.0.0.1");
    ["Ada", "Grace"].into_iter().for_each(|name| drop(server.register(name)));
    post_from(&server, "192.0.2.1", "/api/accounts", "Alan", PASSWORD);
    let log_in = |name, password| post_from(&server, "192.0.2.1", "/api/sessions", name, password).status;
    assert_eq!(["No", "Such", "Name"].map(|name| log_in(name, "a guess")), [401, 401, 429]);
    assert_eq!(log_in("Ada", PASSWORD), 200);
    assert_eq!(["a guess", "a guess", PASSWORD].map(|password| log_in("Grace", password)), [401, 401, 429]);
    assert_eq!(["Ada", "Alan"].map(|name| log_in(name, PASSWORD)), [200; 2]);
    assert_eq!(["Ada"; 4].map(|name| log_in(name, "a guess")), [401, 401, 401, 429]);
}

#[test]
fn plain_games_go_by_the_forwarded_address_only_from_a_trusted_proxy() {
    for (flags, status) in [("--trusted-proxies 127.0.0.1", 404), ("--trusted-proxies 10.0.0.0/8", 200)] {
        let server = Server::with_line(flags);
        let get = |path, address| server.raw_http("GET", path, &[("x-forwarded-for", address)], "").status;
        assert_eq!([get("/start", "192.0.2.1"), get("/move?row=0&col=0", "192.0.2.2")], [200, status]);
    }
}
