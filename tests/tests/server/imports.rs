use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use boardwire_tests::{Server, assert_includes, cell};

#[test]
fn a_file_is_read_as_the_request_says() {
    let server = Server::start();
    let import = |query: &str, file: &str| server.raw_http("POST", &format!("/api/imports?{query}"), &[], file).json();

    let two_games = format!("(;B[aa]C[{}])(;PB[Ada]RE[B+];B[hi])", "longer than any JSON body ".repeat(1_000));
    assert_includes!(import("index=1&size=9&game=", &two_games), {
        "game": "gomoku", "rules_are_guessed": true, "names": ["Ada", null], "history": [[cell(8, 7), null]],
        "result": {"winner": 0, "reason": "unstated"}, "games_in_file": 2,
    });
    let fouled = import("game=renju", "f8a1g8a3h6a5h7a7h8");
    assert_includes!(fouled, {"result": {"winner": 1, "reason": "forfeit"}, "forbidden_move": cell(7, 7)});
    assert_includes!(fouled["forbidden_by_turn"][8], [cell(7, 7)]);
}

#[test]
fn a_refusal_names_the_cause() {
    let server = Server::start();
    let too_long = " ".repeat((1 << 20) + 1);
    for (query, file, status, cause) in [
        ("", "(;B[hh]\n;W[hh])", 400, "line 2: move 2: h8 is already taken"),
        ("index=1", "h8", 400, "there is no game 2"),
        ("index=-1", "h8", 400, "index: "),
        ("game=snake", "h8", 400, "snake has no record files"),
        ("", &too_long, 413, "larger than 1 MiB"),
    ] {
        let response = server.raw_http("POST", &format!("/api/imports?{query}"), &[], file);
        assert!(response.status == status && response.text.contains(cause), "{cause}: {}", response.text);
    }
}

#[test]
fn a_refusal_can_be_translated_and_leads_to_the_other_games() {
    let server = Server::start();
    let import = |query: &str| {
        let file = "(;B[hh]\n;W[hh])(;B[aa](;W[bb])(;W[cc]))";
        server.raw_http("POST", &format!("/api/imports?{query}"), &[], file).json()
    };
    assert_includes!(import(""), {
        "code": "bad_message", "line": 2, "move_number": 2, "problem": {"kind": "cell_taken", "cell": "h8"},
        "games_in_file": 2,
    });
    assert_includes!(import("index=1"), {"left_out": {"variations": 1, "passes": 0}});
}

#[test]
fn only_so_many_files_are_held_at_once() {
    let server = Server::one_process("--rate-limits off");
    let head = "POST /api/imports HTTP/1.1\r\nhost: test\r\nexpect: 100-continue\r\ncontent-length: 2\r\n\r\n";
    let begin = || {
        let mut sender = BufReader::new(TcpStream::connect(server.address()).unwrap());
        sender.get_mut().write_all(head.as_bytes()).unwrap();
        let mut status = String::new();
        sender.read_line(&mut status).unwrap();
        (sender, status)
    };
    let mut stalled: Vec<_> = (0..128).map(|_| begin()).collect();
    assert!(stalled.iter().all(|(_, status)| status.contains("100")));
    assert!(begin().1.contains("503"));

    let (mut sender, _) = stalled.pop().unwrap();
    sender.get_mut().write_all(b"h8").unwrap();
    assert!(sender.lines().nth(1).unwrap().unwrap().contains("200"));
    assert!(begin().1.contains("100"));
}
