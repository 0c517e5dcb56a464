//! What one client's requests and unread answers can make the server hold.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use base64::prelude::{BASE64_STANDARD, Engine};
use boardwire_tests::{Account, FIRST_MOVER, Server, Table, assert_includes, wait_until};
use serde_json::{Value, json};

use crate::hosted_bots::GOES_UP;
use crate::limits::having_sent;

/// With 2 GiB of address space.
fn capped_server() -> Server {
    Server::launched_by(&["sh", "-c", r#"ulimit -v 2097152; exec "$@""#, "sh"], "--trusted-proxies 127.0.0.1")
}

/// The most memory that the server has had so far.
fn peak_mib(server: &Server) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid().as_raw_nonzero())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    peak.trim().parse::<usize>().unwrap() >> 10
}

/// A module of just under 8 MiB, in base 64.
fn largest_module() -> String {
    let mut module = BASE64_STANDARD.decode(GOES_UP.replace(char::is_whitespace, "")).unwrap();
    // A custom section of 0x7FC000 bytes, whose name is empty.
    module.extend([0, 0x80, 0x80, 0xFF, 0x03]);
    module.resize(module.len() + 0x7F_C000, 0);
    BASE64_STANDARD.encode(module)
}

#[test]
fn unknown_fields_are_skipped_and_long_values_are_not_quoted_whole() {
    let server = capped_server();
    let bearer = format!("Bearer {}", server.register("Ada"));
    let post = |path, body: String| server.raw_http("POST", path, &[("authorization", &bearer)], &body);
    let before = peak_mib(&server);
    let known = format!(r#""game":"gomoku","title":"t","language":"javascript","code":{}"#, json!(FIRST_MOVER));
    assert_eq!(post("/api/bots", format!(r#"{{{known},"x":[{}0]}}"#, r#"{"a":0},"#.repeat(1_500_000))).status, 201);
    let refused = post("/api/bots/any/try", format!(r#"{{"level":"{}"}}"#, "x".repeat(12_000_000)));
    assert!(refused.status == 400 && refused.text.contains("level: unknown variant") && refused.text.len() < 1_000);
    assert!(peak_mib(&server) < before + 60);
    assert_eq!(post("/api/bots/any/try", r#"{"level":1}"#.into()).json()["message"], "level: invalid type or text");
    assert!(post("/api/bots/any/try", r#"{"level":}"#.into()).text.contains("must be a JSON object: expected value"));
}

#[test]
fn a_body_in_tiny_chunks_takes_no_more_than_its_size() {
    let server = capped_server();
    let (token, before) = (server.register("Ada"), peak_mib(&server));
    let head =
        format!("POST /api/bots HTTP/1.1\r\nAuthorization: Bearer {token}\r\nTransfer-Encoding: chunked\r\n\r\n");
    let mut stream = having_sent(&server, &head);
    // HTTP lets spaces follow a chunk's size.
    let chunk = format!("1{}\r\n \r\n", " ".repeat(1_000));
    stream.write_all((chunk.repeat(50_000) + "0\r\n\r\n").as_bytes()).unwrap();
    assert_eq!(status(&mut stream), 400);
    assert!(peak_mib(&server) < before + 20);
}

#[test]
fn hashing_passwords_in_turn_takes_one_block() {
    let server = capped_server();
    let before = peak_mib(&server);
    (0..12).for_each(|number| drop(server.register(&format!("Student {number}"))));
    assert!(peak_mib(&server) < before + 2 * 19);
}

#[test]
fn unread_answers_have_a_budget_for_each_address() {
    let server = capped_server();
    let (ada, code) = (Account::new(&server, "Ada"), largest_module());
    let bot =
        ada.call(&server, "POST /api/bots", json!({"game": "snake", "title": "Up", "language": "wasm", "code": code}));
    let path = format!("/api/bots/{}/versions/1", bot["player"]["id"].as_str().unwrap());
    let ask = |address| {
        let headers = format!("Authorization: Bearer {}\r\nX-Forwarded-For: {address}", ada.token);
        having_sent(&server, &format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n"))
    };
    let unread = [(); 3].map(|()| {
        let mut stream = ask("192.0.2.1");
        assert_eq!(status(&mut stream), 200);
        stream
    });
    let mut waiting = ask("192.0.2.1");
    assert_eq!([(); 2].map(|()| status(&mut ask("192.0.2.2"))), [200; 2]);
    waiting.set_nonblocking(true).unwrap();
    assert_eq!(waiting.peek(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);

    drop(unread);
    waiting.set_nonblocking(false).unwrap();
    assert_eq!(status(&mut waiting), 200);
}

#[test]
fn only_so_many_sockets_of_an_address_may_be_far_behind() {
    let server = Server::one_process("--max-chat-length 2000 --max-unsent-size 64MiB");
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    let remark = json!({"type": "chat", "room": table.room, "text": "𝄞".repeat(2_000)});
    (0..10).for_each(|_| table.seats[0].act(remark.clone()));
    let mut unread = [(); 66].map(|()| server.guest("Slow"));
    // Each answer holds all that chat.
    wait_until(|| {
        unread.iter_mut().for_each(|spectator| _ = spectator.try_send(table.request("watch")));
        std::thread::sleep(std::time::Duration::from_millis(100));
        server.limited("max_unsent_size") >= 2.0
    });
    table.play(&[(7, 7), (8, 8)]);
    assert_eq!(server.limited("max_unsent_size"), 2.0);
}

#[test]
fn a_large_answer_is_compressed_for_whoever_accepts_that() {
    let server = Server::start();
    let get = |path, codings| {
        let request = format!("GET {path} HTTP/1.1\r\nAccept-Encoding: {codings}\r\nConnection: close\r\n\r\n");
        let mut answer = Vec::new();
        having_sent(&server, &request).read_to_end(&mut answer).unwrap();
        let body = answer.split_off(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(answer).unwrap(), body)
    };
    let [(head, compressed), (plain_head, plain)] = ["br, gzip", "gzip;q=0"].map(|it| get("/api/openapi.json", it));
    assert!(
        head.contains("content-encoding: gzip") && head.contains(&format!("content-length: {}\r", compressed.len()))
    );
    assert!(plain_head.contains("vary: accept-encoding") && compressed.len() < plain.len() / 3);
    let unpacked: Value = serde_json::from_reader(flate2::read::GzDecoder::new(&compressed[..])).unwrap();
    assert_eq!(unpacked, serde_json::from_slice::<Value>(&plain).unwrap());
    assert_includes!(serde_json::from_slice::<Value>(&get("/api/server", "gzip").1).unwrap(), {"registration": "open"});
}

fn status(stream: &mut TcpStream) -> u16 {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).unwrap();
    std::str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}
