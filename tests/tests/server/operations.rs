//! Settings, logs, metrics, registration and stopping.

use std::io::{Read, Write};

use boardwire_tests::{PASSWORD, Server, Table, X_WINS, assert_includes, cell};
use serde_json::{Value, json};

fn sign_up(server: &Server, code: Value) -> (u16, Value) {
    let response =
        server.http("POST", "/api/accounts", None, Some(json!({"name": "Ada", "password": PASSWORD, "code": code})));
    (response.status, response.json()["code"].take())
}

#[cfg(unix)]
#[test]
fn a_flag_wins_over_a_variable_and_that_over_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "\u{FEFF}# Class 4b\r\nmax-chat-length = 1_1\r\nregistration = \"Closed\"\r\nhosted_bots = false\r\n\
                trusted_proxies = [\"::1\", \"10.0.0.0/8\"]\r\n";
    std::fs::write(&file, text).unwrap();
    let config = format!("BOARDWIRE_CONFIG={}", file.path().display());
    for (variable, flags, length) in [("", "", 11), ("22\r", "", 22), ("22", "--max-chat-length 33", 33)] {
        let server = Server::launched_by(&["env", &config, &format!("BOARDWIRE_MAX_CHAT_LENGTH={variable}")], flags);
        assert_includes!(server.get("/api/server"), {"chat_length": length, "registration": "closed"});
    }
}

#[cfg(unix)]
#[test]
fn a_mistyped_variable_gets_a_warning_and_the_clients_do_not() {
    let log = Server::launched_by(&["env", "BOARDWIRE_MAX_ROMS=secret", "BOARDWIRE_TOKEN=secret"], "").log();
    assert!(log.contains("BOARDWIRE_MAX_ROMS is not a setting, and is ignored; did you mean BOARDWIRE_MAX_ROOMS?"));
    assert!(!log.contains("BOARDWIRE_TOKEN") && !log.contains("secret"), "{log}");
}

#[test]
fn registration_is_open_by_code_or_closed() {
    let open = Server::start();
    assert_includes!(open.get("/api/server"), {"registration": "open"});
    assert_eq!(sign_up(&open, "needless".into()).0, 201);

    let unguarded = Server::with_line("--registration open --registration-code class-4b");
    assert!(unguarded.log().contains("the registration code is ignored"));

    let by_code = Server::with_line("--registration-code class-4b");
    assert_includes!(by_code.get("/api/server"), {"registration": "code"});
    for wrong in [json!(null), json!(""), json!("class-4")] {
        assert_eq!(sign_up(&by_code, wrong), (403, json!("wrong_registration_code")));
    }
    assert_eq!(sign_up(&by_code, " class-4b\n".into()).0, 201);

    let closed = Server::with_line("--registration closed --registration-code class-4b");
    assert_eq!(sign_up(&closed, "class-4b".into()), (403, json!("registration_closed")));
    closed.guest("Still welcome");
}

#[test]
fn the_log_names_rooms_and_players_and_never_a_secret() {
    for format in ["text", "json"] {
        let server = Server::with_line(&format!("--log-level trace --log-format {format} --registration-code sesame"));
        let account = json!({"name": "Ada\" admin=\"yes", "password": PASSWORD, "code": "sesame"});
        let token = server.http("POST", "/api/accounts", None, Some(account)).json()["token"].take();
        server.http("POST", "/api/sessions", None, Some(json!({"name": PASSWORD, "password": "mistyped"})));
        let seats = [server.resume(token.as_str().unwrap()), server.guest("Grace")];
        let mut table = Table::invite_between(seats, json!({"game": "tictactoe"}));
        table.play(&X_WINS);

        boardwire_tests::wait_until(|| server.log().contains("game ended"));
        let log = server.log();
        let ada = table.seats[0].welcome["player"]["id"].as_str().unwrap();
        assert!([&table.room, ada, r#""Ada\" admin=\"yes""#].iter().all(|wanted| log.contains(wanted)), "{log}");
        for secret in [PASSWORD, "mistyped", "sesame", &table.seats[0].token(), &table.seats[1].token()] {
            assert!(!log.contains(secret), "{log}");
        }
        assert!(log.lines().all(|line| serde_json::from_str::<Value>(line).is_ok() == (format == "json")), "{log}");
    }
}

#[test]
fn metrics_count_errors_and_time_moves_and_waits() {
    let server = Server::start();
    let mut table = Table::queue(["Ada", "Grace"].map(|name| server.guest(name)), json!({"game": "tictactoe"}));
    table.refusal(0, |table| table.a_move(0, cell(9, 9)));
    table.play(&X_WINS);
    server.http("GET", "/api/nothing", None, None);
    boardwire_tests::wait_until(|| server.metric(r#"move_seconds_bucket{le="+Inf"}"#) >= 4.0);
    assert_eq!(server.metric(r#"queue_wait_seconds_bucket{le="300"}"#), 2.0);
    assert_eq!(server.metric(r#"errors_total{code="off_board",via="socket"}"#), 1.0);
    assert_eq!(server.metric(r#"errors_total{code="not_found",via="http"}"#), 1.0);
}

#[test]
fn metrics_can_move_to_an_address_of_their_own() {
    let server = Server::one_process("--metrics-listen 127.0.0.1:0");
    assert_eq!(server.http("GET", "/metrics", None, None).status, 404);
    let log = server.log();
    let address = log.split_once("url=http://").unwrap().1.lines().next().unwrap();
    let [metrics, games] = ["/metrics", "/api/games"].map(|path| {
        let (mut stream, mut answer) = (std::net::TcpStream::connect(address).unwrap(), String::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).map(|_| answer).unwrap()
    });
    assert!(metrics.contains("boardwire_connections 0") && games.contains(" 404 "), "{metrics}{games}");
}

#[cfg(unix)]
#[test]
fn sigterm_closes_every_socket_with_1012_and_the_game_resumes() {
    let mut server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    table.play(&X_WINS[..3]);
    let (mut stranger, _unfinished) = (server.connect(), std::net::TcpStream::connect(server.address()).unwrap());
    stranger.drain();
    assert!(server.terminate());
    assert!(server.log().contains("stopping; games resume on"));
    assert_eq!([stranger.close_code(), table.seats[0].close_code(), table.seats[1].close_code()], [1012; 3]);

    server.restart();
    let seats = table.seats.map(|seat| server.resume(&seat.token()));
    Table::once_playing(seats, json!({"type": "state", "turn": 3})).play(&X_WINS[3..]);
}
