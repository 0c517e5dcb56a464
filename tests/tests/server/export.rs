//! `GET /api/records/export`.

use std::io::{Read, Write};
use std::net::TcpStream;

use boardwire_tests::{GameFolder, NIM, PATIENCE, Server, Table, X_WINS, assert_includes};
use serde_json::{Value, json};

fn export(server: &Server, query: &str) -> Vec<Value> {
    let response = server.http("GET", &format!("/api/records/export?{query}"), None, None);
    assert_eq!((response.status, response.headers["content-type"].to_str().unwrap()), (200, "application/x-ndjson"));
    assert!(response.text.is_empty() || response.text.ends_with('\n'));
    response.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn public_games_are_exported_as_their_records_and_can_be_filtered() {
    let folder = GameFolder::with(&[("nim.js", NIM)]);
    let server = Server::with_line(&folder.flags());
    server.wait_for_game("nim", Some("Nim"));
    assert_eq!(export(&server, ""), [Value::Null; 0]);
    let public = |game| json!({"game": game, "public": true, "seat": 0});
    let mut first = Table::invite_between([server.account("Ada"), server.guest("Guest")], public("tictactoe"));
    first.play(&X_WINS);
    Table::invite(&server, json!({"game": "tictactoe"})).play(&X_WINS);
    let mut second = Table::invite(&server, public("nim"));
    second.choose(0, "2");
    second.choose(1, "3");

    let [one, other] = &export(&server, "")[..] else { panic!("two games are public") };
    assert_eq!(*one, server.get(&format!("/api/records/{}", first.room)));
    assert_includes!(other, {"room": second.room, "history": [[{"action": "2"}, null], [null, {"action": "3"}]]});
    let ended = other["ended_at"].as_str().unwrap();
    for (query, wanted) in [
        ("game=nim".into(), vec![other]),
        ("player=ada".into(), vec![one]),
        ("player=ada&game=nim".into(), vec![]),
        ("player=Nobody".into(), vec![]),
        (format!("since={ended}"), vec![other]),
        (format!("until={}", ended.replace('Z', "+00:00")), vec![one]),
        ("since=2001-01-01&until=2999-01-01T00:00".into(), vec![one, other]),
        ("since=0000-01-01&until=9999-12-31".into(), vec![one, other]),
        ("until=9999-12-31T23:59:59-05:00".into(), vec![one, other]),
        (format!("until={}", ended.replace('Z', "-01:00")), vec![one, other]),
        (format!("until={}", ended.replace('Z', "+01:00")), vec![]),
    ] {
        assert_eq!(Vec::from_iter(&export(&server, &query)), wanted, "{query}");
    }
    for bad in ["since=yesterday", "until=5", "until=2030-02-30", "game=chess"] {
        assert_eq!(server.http("GET", &format!("/api/records/export?{bad}"), None, None).status, 400, "{bad}");
    }
}

/// A server whose one game has been copied, so that it has 2,000. `then` may change the copies.
fn with_many_games(then: &str) -> Server {
    let mut server = Server::one_process("");
    Table::invite(&server, json!({"game": "tictactoe", "public": true})).play(&X_WINS);
    server.kill();
    let copy = "WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < 2000)
        INSERT INTO records (room, game, public, player0, player1, started_at, ended_at, settings, result, history)
        SELECT printf('%010d', n), game, public, player0, player1, started_at, n, settings, result, history
        FROM copies, records;
        INSERT INTO appearances SELECT player0, public, game, id, player1, NULL FROM records WHERE id > 1;";
    let script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
    let mut python = std::process::Command::new("python3");
    boardwire_tests::output_of(python.args(["-c", script]).arg(server.database()).arg(format!("{copy}{then}")));
    server.restart();
    server
}

#[test]
fn a_long_export_has_each_game_once_and_in_order() {
    let server = with_many_games("");
    let games = export(&server, "until=2001-01-01");
    let rooms = Vec::from_iter(games.iter().map(|game| game["room"].as_str().unwrap().parse::<u32>().unwrap()));
    assert_eq!(rooms, Vec::from_iter(2..=2_000));
    let player = games[0]["players"][0]["id"].as_str().unwrap();
    assert_eq!(export(&server, &format!("player={player}&since=1970-01-01T00:00:01.990Z")).len(), 12);
}

#[test]
fn an_export_that_fails_midway_does_not_look_complete() {
    let server = with_many_games("UPDATE records SET result = 'damaged' WHERE id = 200");
    for version in ["1.0", "1.1"] {
        let (mut socket, mut received) = (TcpStream::connect(server.address()).unwrap(), String::new());
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(socket, "GET /api/records/export HTTP/{version}\r\nHost: test\r\n\r\n").unwrap();
        socket.read_to_string(&mut received).unwrap();
        let last_game = received.lines().rfind(|line| line.starts_with('{')).unwrap();
        assert!(serde_json::from_str::<Value>(last_game).is_err() && !received.ends_with("0\r\n\r\n"), "{last_game}");
    }
}
