//! A server that is stopped for a while, as by a debugger, a snapshot of its machine or swapping.

use std::io::Write;
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use boardwire_tests::{Server, Table, assert_includes, cell};
use rustix::process::{Signal, kill_process};
use serde_json::json;

fn while_stopped(server: &Server, then_for: Duration, act: impl FnOnce()) {
    kill_process(server.pid(), Signal::STOP).unwrap();
    sleep(Duration::from_millis(100));
    act();
    sleep(then_for);
    kill_process(server.pid(), Signal::CONT).unwrap();
}

#[test]
fn a_pause_runs_out_no_clock_and_closes_no_socket() {
    let server = Server::one_process("--ping-interval 1s --silence-timeout 4s --hello-timeout 4s");
    let create = json!({"game": "tictactoe", "clock": {"per_move_ms": 4_000}});
    let [mut prompt, mut slow] = [(); 2].map(|()| Table::invite(&server, create.clone()));
    prompt.play(&[(0, 0), (1, 0)]);
    slow.play(&[(0, 0), (1, 0)]);
    let stranger = server.connect();

    let request = prompt.a_move(2, cell(0, 1));
    while_stopped(&server, Duration::from_secs(5), || prompt.seats[0].send(request));
    prompt.both_take(json!({"type": "moved", "turn": 2}));
    // Whoever waited for the server to come back is told what their clock now says.
    assert_includes!(slow.seats[0].take(json!({"type": "state", "turn": 2})), {"status": "playing", "running": true});
    slow.play(&[(0, 1)]);
    stranger.hello(json!({"name": "Late"}));
}

#[test]
fn a_pause_times_out_no_request() {
    let server = Server::one_process("--header-timeout 3s --body-timeout 3s");
    let body = r#"{"name":"Nobody","password":"no such password"}"#;
    let request = format!(
        "POST /api/sessions HTTP/1.1\r\nHost: test\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let halves = [10, request.len() - 10].map(|cut| {
        let mut socket = TcpStream::connect(server.address()).unwrap();
        socket.write_all(&request.as_bytes()[..cut]).unwrap();
        (socket, &request[cut..])
    });
    server.get("/api/games");
    while_stopped(&server, Duration::from_secs(4), || {});
    server.get("/api/games");
    for (mut socket, rest) in halves {
        socket.write_all(rest.as_bytes()).unwrap();
        let answer = std::io::read_to_string(socket).unwrap();
        assert!(answer.starts_with("HTTP/1.1 401"), "{answer}");
    }
}

#[test]
fn a_real_time_game_waits_for_its_players_after_a_pause() {
    let server = Server::one_process("");
    let mut table = Table::invite(&server, json!({"game": "snake", "clock": {"tick_ms": 2_000}}));
    table.act(0, |table| table.a_move(0, "up"));
    table.act(1, |table| table.a_move(0, "down"));
    while_stopped(&server, Duration::from_secs(2), || {});
    table.seats[0].take(json!({"type": "state", "turn": 0, "running": false, "pending": null}));
}

#[test]
fn a_move_does_not_wait_for_what_spectators_sent_before_it() {
    const LINES_EACH: usize = 30;
    let server = Server::one_process("--rate-limits off");
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    let mut crowd = [(); 10].map(|()| server.guest("Fan"));
    crowd.iter_mut().for_each(|fan| drop(fan.ask(table.request("watch"))));

    let (chat, request) = (json!({"type": "chat", "room": table.room, "text": "go"}), table.a_move(0, cell(1, 1)));
    while_stopped(&server, Duration::ZERO, || {
        crowd.iter_mut().for_each(|fan| (0..LINES_EACH).for_each(|_| fan.send(chat.clone())));
        table.seats[0].send(request);
    });
    let (lines, fan) = (LINES_EACH * crowd.len(), &mut crowd[0]);
    let heard = Vec::from_iter((0..=lines).map(|_| fan.take(json!({}))["type"].take()));
    let lines_before_the_move = heard.iter().position(|kind| kind == "moved").unwrap();
    assert!(lines_before_the_move < lines / 2, "{lines_before_the_move}");
}
