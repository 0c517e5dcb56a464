//! Takebacks through the real server. The room's own tests have the rules.

use boardwire_tests::{GameFolder, NIM, Server, Table, assert_includes, cell};
use serde_json::{Value, json};

fn after(takebacks: u32, mut request: Value) -> Value {
    request["takebacks"] = takebacks.into();
    request
}

/// The game's first.
fn take_back(table: &mut Table, asker: usize) -> Value {
    table.act(asker, |table| table.offer("offer", "takeback"));
    table.both_take(json!({"type": "offered", "seat": asker, "offer": "takeback"}));
    table.act(1 - asker, |table| table.offer("offer", "takeback"));
    let state = table.seats[asker].take(json!({"type": "state", "takebacks": 1}));
    table.turn = state["turn"].as_u64().unwrap() as usize;
    state
}

fn come_back(server: &mut Server, table: Table) -> Table {
    server.restart();
    let seats = table.seats.each_ref().map(|seat| server.resume(&seat.token()));
    Table::once_playing(seats, json!({"type": "state", "room": table.room, "connected": [true, true]}))
}

#[test]
fn a_move_that_was_taken_back_stays_so_through_a_kill_and_is_not_in_the_record() {
    let mut server = Server::start();
    let mut table = Table::invite(&server, json!({"game": "tictactoe"}));
    assert_eq!(table.state["takebacks"], 0);
    table.play(&[(0, 0), (1, 0), (2, 2), (1, 1)]);
    assert_includes!(take_back(&mut table, 0), {"turn": 2, "takebacks": 1, "board": {"cells": ["x..", "o..", "..."]}});

    let mut table = come_back(&mut server, table);
    assert_includes!(table.state, {"turn": 2, "takebacks": 1});
    assert_eq!(table.refusal(0, |table| table.a_move(2, cell(2, 2))), "wrong_turn");
    assert_eq!(table.refusal(0, |table| after(0, table.a_move(2, cell(2, 2)))), "wrong_turn");
    table.play(&[(0, 1)]);
    table.act(1, |table| after(1, table.a_move(3, cell(1, 1))));
    table.act(0, |table| after(1, table.a_move(4, cell(0, 2))));
    let record = server.get(&format!("/api/records/{}", table.room));
    assert_includes!(record, {"turn": 5, "takebacks": 1, "board": {"cells": ["xxx", "oo.", "..."]}});
}

#[test]
fn a_game_file_is_replayed_for_a_takeback_and_again_after_a_kill() {
    let folder = GameFolder::with(&[("nim.js", NIM)]);
    let mut server = Server::with_line(&folder.flags());
    let mut table = Table::invite(&server, json!({"game": "nim"}));
    let before = table.choose(0, "1")["view"].take();
    table.choose(1, "2");
    assert_includes!(take_back(&mut table, 1), {"turn": 1, "view": before, "to_move": [1]});
    let mut table = come_back(&mut server, table);
    assert_includes!(table.state, {"turn": 1, "view": before, "takebacks": 1});
    table.choose(1, "1");
}

#[test]
fn a_bot_that_is_still_thinking_answers_the_move_that_stands() {
    let server = Server::start();
    let mut ada = server.guest("Ada");
    // Black has three stones at each of two edges, so its fourth leaves white one move that does not lose at once.
    let opening = [(0, 0), (7, 1), (0, 1), (7, 4), (0, 2), (7, 7), (14, 0), (7, 10), (14, 1), (7, 13), (14, 2), (4, 9)];
    let opening = opening.map(|(row, col)| cell(row, col));
    let create =
        json!({"type": "create", "game": "gomoku", "seat": 0, "opening": opening, "opponent": {"level": "hard"}});
    let room = ada.ask(create)["room"].take();
    let fourth = |row| json!({"type": "move", "room": room, "turn": 12, "move": cell(row, 3)});
    ada.send(fourth(0));
    ada.send(json!({"type": "offer", "room": room, "offer": "takeback", "takebacks": 0}));
    ada.send(after(1, fourth(14)));
    ada.take(json!({"type": "moved", "turn": 12, "moves": [cell(14, 3), null]}));
    ada.take(json!({"type": "moved", "turn": 13, "moves": [null, cell(14, 4)]}));
}
