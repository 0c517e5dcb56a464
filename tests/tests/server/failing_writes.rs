//! A file-size limit on the running server fails its writes just as a full disk would.

use std::time::Duration;

use boardwire_tests::{Server, Table, X_WINS, assert_includes, cell};
use rustix::process::{Resource, Rlimit, prlimit};
use serde_json::json;

fn set_disk_full(server: &Server, full: bool) {
    prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: full.then_some(1), maximum: None }).unwrap();
}

fn readiness(server: &Server) -> u16 {
    server.http("GET", "/readyz", None, None).status
}

#[test]
fn nothing_is_announced_no_one_loses_on_time_and_play_goes_on() {
    let server = Server::one_process("--rate-limits off");
    let mut table = Table::invite(&server, json!({"game": "tictactoe", "clock": {"per_move_ms": 3_000}}));
    table.play(&X_WINS[..2]);
    set_disk_full(&server, true);
    assert_eq!(table.refusal(0, |table| table.a_move(2, cell(2, 2))), "unavailable");
    assert_eq!(server.connect().refusal(json!({"type": "hello", "name": "Newcomer"})), "unavailable");
    std::thread::sleep(Duration::from_millis(3_500));
    assert_includes!(json!(table.seats[1].drain()), [{"type": "state", "turn": 2, "running": false}]);
    assert_eq!(readiness(&server), 503);
    server.resume(&table.seats[0].token());

    set_disk_full(&server, false);
    assert_includes!(table.seats[1].take(json!({"type": "state"})), {"turn": 2, "running": true});
    table.play(&X_WINS[2..]);
    assert_includes!(server.get(&format!("/api/records/{}", table.room)), {"turn": 5, "result": {"reason": "line"}});
}

#[test]
fn a_result_that_cannot_be_stored_is_rated_once_when_it_can() {
    let server = Server::one_process("--rate-limits off");
    let mut table =
        Table::queue([server.account("Ada"), server.account("Grace")], json!({"game": "tictactoe", "rated": true}));
    table.play(&X_WINS[..4]);
    set_disk_full(&server, true);
    assert_eq!(table.refusal(0, |table| table.a_move(4, cell(0, 2))), "unavailable");
    set_disk_full(&server, false);
    table.play(&X_WINS[4..]);
    assert_includes!(server.get("/api/rankings/tictactoe"), {"rankings": [{"rating": 1662, "games": 1}, {"games": 1}]});
}

#[test]
fn a_match_a_join_and_a_rematch_all_work_once_writes_do() {
    let server = Server::one_process("--rate-limits off");
    let mut finished = Table::invite(&server, json!({"game": "tictactoe"}));
    finished.play(&X_WINS);
    finished.act(0, |table| table.offer("offer", "rematch"));
    let [mut host, mut guest, mut one, mut other] = ["Host", "Guest", "One", "Other"].map(|name| server.guest(name));
    let join = json!({"type": "join", "room": host.ask(json!({"type": "create", "game": "gomoku"}))["room"]});

    set_disk_full(&server, true);
    assert_eq!(finished.refusal(1, |table| table.offer("offer", "rematch")), "unavailable");
    assert_eq!(guest.refusal(join.clone()), "unavailable");
    assert_eq!(guest.refusal(json!({"type": "create", "game": "gomoku"})), "unavailable");
    for client in [&mut one, &mut other] {
        client.ask(json!({"type": "queue", "game": "snake"}));
    }
    assert_eq!(readiness(&server), 503);
    assert!(one.drain().is_empty());

    set_disk_full(&server, false);
    assert_eq!(readiness(&server), 200);
    finished.act(1, |table| table.offer("offer", "rematch"));
    guest.send(join);
    for pair in [finished.seats, [host, guest], [one, other]] {
        Table::once_playing(pair, json!({"type": "state", "status": "playing"}));
    }
}
