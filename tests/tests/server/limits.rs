//! Sizes, counts and the times that a client has to speak.

use std::io::{Read, Write};
use std::net::TcpStream;

use boardwire_tests::{PATIENCE, Server, Table, X_WINS, assert_includes, wait_until};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

/// A connection that has sent this and no more.
pub(crate) fn having_sent(server: &Server, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

/// Fails if the server leaves the connection open.
pub(crate) fn until_closed(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn sizes_and_depth_are_as_set() {
    let server = Server::with_line("--max-message-size 2KiB --max-body-size 1KiB --max-json-depth 4");
    let mut client = server.guest("Ada");
    assert_includes!(client.ask(json!({"type": "ping", "extra": [[["[[[["]]]})), {"type": "pong"});
    let nested = json!({"type": "ping", "name": "Ada", "extra": [[[[]]]]});
    let too_deep = json!({"code": "bad_message", "message": "the JSON is nested more than 4 deep"});
    assert_includes!(client.ask(nested.clone()), too_deep.clone());
    assert_eq!(server.http("POST", "/api/sessions", None, Some(nested)).json(), too_deep);

    assert_eq!(server.http("POST", "/api/sessions", None, Some(json!({"name": "x".repeat(1_024)}))).status, 413);
    client.send_frame(Message::text("x".repeat(2_049))).unwrap();
    assert_eq!(client.close_code(), 1009);
}

#[test]
fn rooms_bot_games_watching_and_chat_are_as_set() {
    let server = Server::one_process("--max-rooms 2 --max-bot-games 1 --max-watched-rooms 1 --max-chat-length 5");
    assert_includes!(server.get("/api/server"), {"chat_length": 5});
    let against_bot = json!({"type": "create", "game": "gomoku", "seat": 0, "opponent": {"level": "easy"}});
    let [mut ada, mut grace] = ["Ada", "Grace"].map(|name| server.guest(name));
    let room = ada.ask(against_bot.clone())["room"].take();
    assert_eq!(grace.refusal(against_bot), "rate_limited");
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    assert_eq!(grace.refusal(json!({"type": "create", "game": "gomoku"})), "rate_limited");

    assert_includes!(grace.ask(table.request("watch")), {"type": "state"});
    assert_eq!(grace.refusal(json!({"type": "watch", "room": room})), "rate_limited");
    assert_eq!(table.refusal(0, |table| json!({"type": "chat", "room": table.room, "text": "hello!"})), "bad_message");
    assert_eq!(server.limited("max_chat_length"), 1.0);
}

#[test]
fn a_full_server_closes_with_1013_and_still_serves_pages() {
    let server = Server::one_process("--max-connections 2 --rate-limits off");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    assert_eq!(server.connect().close_code(), 1013);
    assert_eq!(server.limited("max_connections"), 1.0);
    table.play(&X_WINS);
    drop(table);
    wait_until(|| server.metric("connections") == 0.0);
    server.guest("Next");
}

#[test]
fn one_address_has_only_so_many_sockets() {
    let server = Server::one_process("--max-connections-per-address 2 --trusted-proxies 127.0.0.1");
    let _held = ["2001:db8::1", "2001:db8::2"].map(|address| server.connect_from(address));
    let mut third = server.connect_from("2001:db8::3");
    assert_includes!(third.take(json!({"type": "error"})), {"code": "rate_limited", "retry_after_ms": 5_000});
    assert_eq!(third.close_code(), 1013);
    server.connect_from("2001:db8:0:1::1").hello(json!({"name": "Elsewhere"}));
}

#[test]
fn one_address_has_only_so_many_http_connections() {
    let server = Server::one_process("--max-connections-per-address 2 --header-timeout 1h");
    let held = [(); 2].map(|()| having_sent(&server, "GET /"));
    let refused = server.http("GET", "/healthz", None, None);
    assert_eq!((refused.status, refused.headers["retry-after"].to_str().unwrap()), (429, "5"));
    drop(held);
    wait_until(|| server.http("GET", "/healthz", None, None).status == 200);
}

#[test]
fn stalled_headers_and_idle_connections_are_closed() {
    let server = Server::with_line("--header-timeout 1s");
    let whole = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";
    let streams = ["", "GET /healthz HTTP/1.1\r\nHo", whole].map(|text| having_sent(&server, text));
    assert_eq!(streams.map(|stream| until_closed(stream).starts_with("HTTP/1.1 200")), [false, false, true]);
}

#[test]
fn a_stalled_body_gets_408() {
    let server = Server::with_line("--body-timeout 100ms");
    for path in ["/api/sessions", "/api/imports"] {
        let stream =
            having_sent(&server, &format!("POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n{{"));
        assert!(until_closed(stream).starts_with("HTTP/1.1 408"));
    }
}

#[test]
fn an_http_client_that_never_reads_is_dropped() {
    let server = Server::with_line("--body-timeout 200ms");
    let _unread = having_sent(&server, &"GET /api/openapi.json HTTP/1.1\r\nHost: test\r\n\r\n".repeat(300));
    wait_until(|| server.limited("body_timeout") > 0.0);
}

#[test]
fn a_socket_that_never_says_hello_is_closed_with_1008() {
    let server = Server::with_line("--hello-timeout 2s");
    let (mut ada, mut stranger) = (server.guest("Ada"), server.connect());
    stranger.send(json!({"type": "ping"}));
    assert_eq!(stranger.close_code(), 1008);
    assert_includes!(ada.ask(json!({"type": "ping"})), {"type": "pong"});
}

#[cfg(unix)]
#[test]
fn the_caps_follow_the_open_file_limit() {
    let server = Server::launched_by(
        &["sh", "-c", r#"ulimit -n 128; exec "$@""#, "sh"],
        "--hello-timeout 1h --header-timeout 1h --max-connections-per-address 512",
    );
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let _idle: Vec<_> = (2..70).map(|_| server.connect()).collect();
    assert_eq!(server.connect().close_code(), 1013);

    let stalled: Vec<_> = (0..10).map(|_| having_sent(&server, "GET /")).collect();
    table.play(&X_WINS);
    let _more = having_sent(&server, "GET /");
    assert_eq!(server.http("GET", "/healthz", None, None).status, 503);
    drop(stalled);
    wait_until(|| server.http("GET", &format!("/api/records/{}", table.room), None, None).status == 200);
}

#[cfg(unix)]
#[test]
fn one_address_has_only_a_share_of_few_files() {
    let launcher = ["sh", "-c", r#"ulimit -n 128; exec "$@""#, "sh"];
    let server = Server::launched_by(&launcher, "--hello-timeout 1h --trusted-proxies 127.0.0.1");
    let _held: Vec<_> = (0..26).map(|_| server.connect_from("192.0.2.1")).collect();
    assert_eq!(server.connect_from("192.0.2.1").close_code(), 1013);
    server.connect_from("192.0.2.2").hello(json!({"name": "Elsewhere"}));
}

#[test]
fn stalled_uploads_hold_up_only_their_own_address() {
    let server = Server::one_process("--body-timeout 1h --trusted-proxies 127.0.0.1");
    let head = "POST /api/imports HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n";
    let mut stalled: Vec<_> = (0..48).map(|_| having_sent(&server, head)).collect();
    stalled.iter_mut().for_each(|stream| stream.read_exact(&mut [0]).unwrap());
    let import = |address| server.raw_http("POST", "/api/imports", &[("x-forwarded-for", address)], "h8").status;
    assert_eq!((["127.0.0.1", "192.0.2.1"].map(import), server.limited("uploads")), ([429, 200], 1.0));
}

#[test]
fn a_class_of_pipelined_reads_only_makes_another_queue() {
    let server = Server::one_process("--body-timeout 1h");
    let requests = "GET /api/records HTTP/1.1\r\nHost: test\r\n\r\n".repeat(20);
    let _unread: Vec<_> = (0..40).map(|_| having_sent(&server, &requests)).collect();
    assert_includes!(server.get("/api/records"), {"records": []});
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_descriptors_stops_no_game() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let server = Server::one_process("--rate-limits off");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let none = Rlimit { current: Some(3), ..getrlimit(Resource::Nofile) };
    let usual = prlimit(Some(server.pid()), Resource::Nofile, none).unwrap();
    let waiting = having_sent(&server, "GET /healthz HTTP/1.0\r\n\r\n");
    wait_until(|| server.log().contains("cannot accept connections"));
    table.play(&X_WINS);

    prlimit(Some(server.pid()), Resource::Nofile, usual).unwrap();
    assert!(until_closed(waiting).ends_with("ok\n"));
    assert_eq!(server.log().matches("cannot accept connections").count(), 1);
}
