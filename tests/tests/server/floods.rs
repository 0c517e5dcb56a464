//! More bytes than the server should read, and more lines than its log's reader takes.

use boardwire_tests::{Server, Table, X_WINS, assert_includes, wait_until};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

#[test]
fn padding_is_read_slowly_unless_rate_limits_are_off() {
    for switch in ["on", "off"] {
        let server = Server::with_line(&format!("--rate-limits {switch}"));
        let mut client = server.guest("Ada");
        let ping = json!({"type": "ping", "padding": "x".repeat(20_000)});
        let is_slowed = (0..60).any(|_| {
            assert_includes!(client.ask(ping.clone()), {"type": "pong"});
            server.limited("socket_bytes") > 0.0
        });
        assert_eq!(is_slowed, switch == "on");
    }
}

#[test]
fn empty_fragments_are_read_slowly() {
    let server = Server::with_line("--hello-timeout 1h --ping-interval 1h --silence-timeout 2h");
    let mut client = server.connect();
    let mut send = |kind| client.send_frame(Message::Frame(Frame::message("", OpCode::Data(kind), false))).unwrap();
    send(Data::Text);
    wait_until(|| {
        (0..10_000).for_each(|_| send(Data::Continue));
        server.limited("socket_bytes") > 0.0
    });
    Table::invite(&server, json!({"game": "tictactoe"})).play(&X_WINS);
}

#[cfg(unix)]
#[test]
fn a_log_that_no_one_reads_stops_neither_play_nor_the_exit() {
    // The server itself holds the pipe's other end, and never reads it.
    let launcher = ["sh", "-c", r#"mkfifo unread; exec "$@" 2<>unread"#, "sh"];
    let mut server = Server::launched_by(&launcher, "--log-level debug");
    let token = server.guest("Ada").token();
    (0..500).for_each(|_| drop(server.resume(&token)));
    Table::invite(&server, json!({"game": "tictactoe"})).play(&X_WINS);
    assert!(server.terminate());
}
