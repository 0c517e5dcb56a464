//! Clients that are slow, far away or gone.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use boardwire_tests::{Client, Server, Table, assert_includes, cell, wait_until};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{Bytes, Message};

/// At a line of input, makes every commit wait for 1.5 s, as a slow disk would.
const LOCKER: &str = "import sqlite3, sys, time
database = sqlite3.connect(sys.argv[1])
input()
database.execute('BEGIN IMMEDIATE')
print(flush=True)
time.sleep(1.5)";
const QUICK_PULSE: &str = "--ping-interval 100ms --silence-timeout 3s";

/// The answer goes out with whatever the client next does.
fn next_ping(client: &mut Client) -> Bytes {
    loop {
        if let Message::Ping(payload) = client.read_frame() {
            return payload;
        }
    }
}

/// Closes the server's only socket, and returns the lag that it was measured to have.
fn lag_ms(server: &Server, mut client: Client) -> u64 {
    client.drain();
    drop(client);
    wait_until(|| server.log().contains("socket closed"));
    let lines = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>();
    lines.iter().find_map(|line| line["lag_ms"].as_u64()).unwrap()
}

#[test]
fn a_dead_socket_loses_its_ticket_and_its_seat_waits_while_a_tab_that_only_answers_pings_stays() {
    let server = Server::with_line(QUICK_PULSE);
    let Table { seats: [mut background_tab, _dead], .. } = Table::invite(&server, json!({"game": "gomoku"}));
    background_tab.drain();
    let mut queueing = server.guest("Dead too");
    assert_includes!(queueing.ask(json!({"type": "queue", "game": "snake"})), {"type": "queued"});

    let absence = background_tab.take(json!({"type": "presence", "connected": false}));
    assert_includes!(absence, {"seat": 1, "forfeit_in_ms": 60_000});
    (0..10).for_each(|_| drop(next_ping(&mut background_tab)));
    while server.get("/api/rooms")["queues"] != json!([]) {
        next_ping(&mut background_tab);
    }
    assert_includes!(background_tab.ask(json!({"type": "ping"})), {"type": "pong"});
}

#[test]
fn a_spectator_that_stops_reading_is_dropped_and_delays_no_one() {
    let server = Server::with_line("--rate-limits off --max-unsent-size 256KiB --max-chat-length 2000");
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    let mut spectator = server.guest("Slow");
    spectator.ask(table.request("watch"));
    let remark = json!({"type": "chat", "room": table.room, "text": "𝄞".repeat(2_000)});
    (0..10).for_each(|_| table.seats[0].act(remark.clone()));
    // Each answer holds all that chat, so together they overflow the kernel's buffers and then the server's.
    (0..150).for_each(|_| spectator.send(table.request("watch")));
    wait_until(|| server.limited("max_unsent_size") == 1.0);
    table.play(&[(7, 7), (8, 8)]);
    assert_eq!(spectator.close_code(), 4008);
}

#[test]
fn lag_is_the_round_trip_of_the_servers_own_pings() {
    let server = Server::with_line("--log-level debug --log-format json");
    let mut client = server.guest("Far");
    let payloads = [(); 2].map(|()| {
        let payload = next_ping(&mut client);
        sleep(Duration::from_millis(200));
        payload
    });
    assert_ne!(payloads[0], payloads[1]);
    assert!(lag_ms(&server, client) >= 199);
}

#[test]
fn a_pong_that_does_not_answer_the_ping_measures_nothing() {
    let server = Server::with_line("--log-level debug --log-format json");
    let mut client = server.guest("Near");
    next_ping(&mut client);
    sleep(Duration::from_millis(200));
    // This takes the place of the true answer.
    client.send_frame(Message::Pong(vec![0; 8].into())).unwrap();
    assert_eq!(lag_ms(&server, client), 0);
}

#[test]
fn a_slow_commit_is_not_charged_to_the_move_behind_it() {
    let server = Server::one_process("--rate-limits off");
    let clock = json!({"initial_ms": 600_000, "increment_ms": 0});
    let mut table = Table::invite(&server, json!({"game": "gomoku", "clock": clock}));
    let other = Table::invite(&server, json!({"game": "gomoku"}));
    table.seats[0].ask(other.request("watch"));
    let mut locker = Command::new("python3");
    let locker = locker.args(["-c", LOCKER]).arg(server.database()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut locker = locker.spawn().unwrap();
    table.play(&[(7, 7)]);
    let began = Instant::now();
    table.play(&[(8, 8)]);

    writeln!(locker.stdin.as_ref().unwrap()).unwrap();
    locker.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let remark = json!({"type": "chat", "room": other.room, "text": "stuck"});
    for request in [remark, json!({"type": "unqueue"}), table.a_move(2, cell(9, 9))] {
        table.seats[0].send(request);
    }
    let sent_after = began.elapsed().as_millis() as u64;
    assert!(locker.wait().unwrap().success());
    let charged = 600_000 - table.both_take(json!({"type": "moved", "turn": 2}))["clocks"][0].as_u64().unwrap();
    assert!(charged < sent_after + 1_000, "{charged} ms");
}
