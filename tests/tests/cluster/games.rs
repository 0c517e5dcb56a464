//! Games and ways of playing them that several tests use.

use std::thread::sleep;
use std::time::Duration;

use boardwire_tests::{Client, Table, X_WINS, assert_includes, cell, includes, wait_until};
use serde_json::{Value, json};

/// Sends the request until its answer is not `unavailable`, as a client should.
#[track_caller]
pub(crate) fn retry_while_unavailable(client: &mut Client, request: &Value) -> Value {
    let mut answer = Value::Null;
    wait_until(|| {
        answer = client.ask(request.clone());
        answer["code"] != "unavailable" || {
            sleep(Duration::from_millis(50));
            false
        }
    });
    answer
}

/// Tic-tac-toe in which the third move of [`X_WINS`] is next. The fourth starts the clock, so a short one cannot run
/// out while a test is setting up.
pub(crate) fn nearly_won(per_move_ms: u32) -> Value {
    let opening: Vec<_> = X_WINS[..2].iter().map(|&(row, col)| cell(row, col)).collect();
    json!({"game": "tictactoe", "opening": opening, "clock": {"per_move_ms": per_move_ms}})
}

pub(crate) fn winning_move(table: &Table) -> Value {
    table.a_move(4, cell(0, 2))
}

/// Plays the last move of [`X_WINS`], as soon as that can be done.
#[track_caller]
pub(crate) fn win(table: &mut Table) {
    let request = winning_move(table);
    assert_includes!(retry_while_unavailable(&mut table.seats[0], &request), {"type": "ok"});
    table.seats.iter_mut().for_each(expect_the_win);
}

/// By `ended` or by a `state`, and with no word of any other ending before it.
#[track_caller]
pub(crate) fn expect_the_win(client: &mut Client) {
    let result = loop {
        let mut message = client.take(json!({}));
        if !message["result"].is_null() {
            break message["result"].take();
        }
    };
    assert_includes!(result, {"winner": 0, "reason": "line"});
}

/// Passes over the messages before the one with these fields.
#[track_caller]
pub(crate) fn skip_to(client: &mut Client, wanted: Value) -> Value {
    let mut skipped = Vec::new();
    loop {
        match client.try_take(json!({})) {
            Some(message) if includes(&message, &wanted) => return message,
            Some(message) => skipped.push(message),
            None => panic!("no {wanted} among {}", json!(skipped)),
        }
    }
}
