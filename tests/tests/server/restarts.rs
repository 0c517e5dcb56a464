use std::process::Command;

use boardwire_tests::{Server, Table, assert_includes, binary, cell};
use serde_json::json;

#[test]
fn a_live_game_returns_with_its_chat_and_its_clocks_stopped() {
    let mut server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    table.act(1, |table| json!({"type": "chat", "room": table.room, "text": "good luck"}));
    let last = table.play(&[(7, 7), (8, 8), (7, 8)]);
    server.restart();

    let mut black = server.resume(&table.seats[0].token());
    assert_includes!(black.take(json!({"type": "state"})), {
        "turn": 3, "clocks": last["clocks"], "running": false, "connected": [true, false], "chat": [{"text": "good luck"}],
    });
    assert_eq!(black.refusal(json!({"type": "queue", "game": "snake"})), "already_playing");
    Table::once_playing([black, server.resume(&table.seats[1].token())], json!({"type": "state", "running": true}))
        .play(&[(9, 9)]);
}

#[test]
fn a_waiting_room_and_a_bots_room_return() {
    let mut server = Server::start();
    let [mut host, mut challenger] = ["Host", "Challenger"].map(|name| server.guest(name));
    let waiting = host.ask(json!({"type": "create", "game": "snake", "public": true}));
    let against_bot = json!({"type": "create", "game": "gomoku", "seat": 0, "opponent": {"level": "hard"}});
    let room = challenger.ask(against_bot)["room"].take();
    for (turn, chosen) in [(0, cell(0, 0)), (2, cell(14, 14))] {
        challenger.act(json!({"type": "move", "room": room, "turn": turn, "move": chosen}));
        if turn == 0 {
            challenger.take(json!({"type": "moved", "turn": 1}));
        }
    }
    server.restart();

    let mut challenger = server.resume(&challenger.token());
    if challenger.take(json!({"type": "state"}))["turn"] == 3 {
        challenger.take(json!({"type": "moved", "turn": 3}));
    }
    assert_includes!(server.get("/api/rooms"), {"rooms": []});
    let mut host = server.resume(&host.token());
    assert_includes!(host.take(json!({"type": "state"})), {"status": "waiting", "board": waiting["board"]});
    assert_includes!(server.get("/api/rooms"), {"rooms": [{"room": waiting["room"]}]});
}

#[cfg(unix)]
#[test]
fn stopping_tells_clients_to_come_back() {
    let mut server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "gomoku"}));
    assert!(server.terminate());
    assert_eq!(table.seats[0].close_code(), 1012);
    server.restart();
    assert_includes!(server.resume(&table.seats[0].token()).welcome, {"rooms": [table.room]});
}

#[test]
fn a_second_server_on_the_same_file_is_refused() {
    let server = Server::one_process("--rate-limits off");
    let mut second = Command::new(binary("boardwire-server"));
    let output = second.args(["--listen", "127.0.0.1:0", "--database"]).arg(server.database()).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("another server is already using it"));
    server.guest("Unaffected");
}
