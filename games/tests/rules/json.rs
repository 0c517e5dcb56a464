//! The JSON of the value types, which is part of the wire protocol and of stored games.

use std::fmt::Debug;

use boardwire_games::{Cell, Clock, Direction, GameKind, Layout, Level, Move, Outcome, Reason, Seat};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

use crate::start;

#[track_caller]
fn assert_shape<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, shape: Value) {
    assert_eq!(to_value(&value).unwrap(), shape);
    assert_eq!(from_value::<T>(shape).unwrap(), value);
}

#[track_caller]
fn refusal<T: DeserializeOwned + Debug>(shape: Value) -> String {
    from_value::<T>(shape).unwrap_err().to_string()
}

#[test]
fn names_and_seats() {
    assert_shape(
        GameKind::ALL.to_vec(),
        json!(["tictactoe", "gomoku", "gomoku-standard", "renju", "snake", "snake-wide"]),
    );
    assert_shape(Level::ALL.to_vec(), json!(["easy", "medium", "hard"]));
    assert_shape(Seat::BOTH, json!([0, 1]));
    assert!(refusal::<GameKind>(json!("chess")).contains("tictactoe, gomoku"));
    assert_eq!(refusal::<Seat>(json!(2)), "a seat is 0 or 1");
}

#[test]
fn a_move_is_a_cell_or_a_direction() {
    assert_shape([Some(Move::Place(Cell::new(7, 8))), None], json!([{"row": 7, "col": 8}, null]));
    assert_shape(Direction::ALL.map(Move::Go), json!(["up", "right", "down", "left"]));
    for (malformed, hint) in [
        (json!("north"), r#"a direction such as "up""#),
        (json!("1"), r#"in a game file {"action":"3"}"#),
        (json!([7, 7]), "a cell such as"),
        (json!({"row": 7}), "`col`"),
        (json!({"row": 7.5, "col": 7}), "an integer"),
        (json!({"row": "7", "col": 7}), "an integer"),
    ] {
        assert!(refusal::<Move>(malformed.clone()).contains(hint), "{malformed}");
    }
}

#[test]
fn a_huge_coordinate_is_off_the_board_and_does_not_wrap_onto_it() {
    for text in [r#"{"row":4294967296,"col":-4294967296}"#, r#"{"row":99999999999999999999999,"col":-1e30}"#] {
        assert_eq!(serde_json::from_str::<Move>(text).unwrap(), Cell::new(i32::MAX, i32::MIN).into());
    }
}

#[test]
fn boards_and_results() {
    let mut position = start(GameKind::TIC_TAC_TOE, None);
    for (row, col) in [(0, 0), (1, 0), (0, 2), (1, 1), (0, 1)] {
        position.play_next(Cell::new(row, col).into()).unwrap();
    }
    assert_shape(position.board(), json!({"cells": ["xxx", "oo.", "..."]}));
    let line = json!([{"row": 0, "col": 0}, {"row": 0, "col": 1}, {"row": 0, "col": 2}]);
    assert_shape(position.outcome().unwrap().clone(), json!({"winner": 0, "reason": "line", "line": line}));
    assert_shape(Outcome::new(None, Reason::BoardFull), json!({"winner": null, "reason": "board_full"}));
    assert_eq!(from_value::<Reason>(json!("from_a_newer_release")).unwrap(), Reason::Unknown);

    let snakes = &to_value(start(GameKind::SNAKE_WIDE, None).board()).unwrap()["snakes"];
    assert_eq!(*snakes, json!([[{"row": 11, "col": 1}], [{"row": 1, "col": 12}]]));
}

#[test]
fn a_layout_is_a_rectangle_of_bounded_size() {
    assert_shape(GameKind::TIC_TAC_TOE.layout(None, 0).unwrap(), json!(["...", "...", "..."]));
    for malformed in [json!([""]), json!(["...", ".."]), json!(["#".repeat(40)])] {
        assert!(refusal::<Layout>(malformed).contains("shape"));
    }
}

#[test]
fn default_clocks() {
    let clocks = [GameKind::TIC_TAC_TOE, GameKind::GOMOKU, GameKind::SNAKE].map(GameKind::default_clock);
    let gomoku = json!({"initial_ms": 300_000, "increment_ms": 2_000});
    assert_shape(clocks, json!([{"per_move_ms": 30_000}, gomoku, {"per_move_ms": 5_000}]));
}

#[test]
fn clock_limits_are_inclusive() {
    for (others, field, min, max) in [
        (json!({"increment_ms": 0}), "initial_ms", 1_000, 10_800_000),
        (json!({"initial_ms": 1_000}), "increment_ms", 0, 180_000),
        (json!({}), "per_move_ms", 100, 3_600_000),
        (json!({}), "tick_ms", 50, 2_000),
    ] {
        let with = |value: i64| {
            let mut clock = others.clone();
            clock[field] = value.into();
            clock
        };
        for value in [min, max] {
            assert_eq!(to_value(from_value::<Clock>(with(value)).unwrap()).unwrap(), with(value));
        }
        assert!(from_value::<Clock>(with(min - 1)).is_err());
        assert_eq!(refusal::<Clock>(with(max + 1)), format!("{field} must be from {min} to {max}"));
    }
}

#[test]
fn a_clock_is_of_exactly_one_kind() {
    for mixed in [
        json!({}),
        json!({"increment_ms": 1_000}),
        json!({"per_move_ms": 1_000, "tick_ms": 100}),
        json!({"per_move_ms": 1_000, "increment_ms": 100}),
        json!({"initial_ms": 1_000, "increment_ms": 0, "tick_ms": 100}),
    ] {
        assert!(refusal::<Clock>(mixed).contains("exactly one"));
    }
}
