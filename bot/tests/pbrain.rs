//! The Gomocup engine, as a manager sees it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use boardwire_bot::run_gomocup;
use boardwire_games::{Cell, GameKind, Position};

const QUICK: &str = "INFO max_node 2000\n";

fn answers(script: &str) -> Vec<String> {
    let mut output = Vec::new();
    run_gomocup(format!("{script}\n").as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// The move on a 15×15 board, given the engine's points and then the other's.
fn reply(rule: u32, own: &str, other: &str) -> String {
    let list = |points: &str, who| points.split(' ').map(|point| format!("{point},{who}\n")).collect::<String>();
    answers(&format!("{QUICK}START 15\nINFO rule {rule}\nBOARD\n{}{}DONE", list(own, 1), list(other, 2))).remove(1)
}

#[test]
fn the_program_plays_whole_games_without_waiting_for_a_line_feed() {
    for (kind, rule, size) in [(GameKind::GOMOKU, 0, 20), (GameKind::GOMOKU_STANDARD, 1, 15), (GameKind::RENJU, 4, 15)]
    {
        let program = env!("CARGO_BIN_EXE_pbrain-boardwire");
        let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        let mut ask = |command: String| {
            write!(input, "{command}\r").unwrap();
            output.next().unwrap().unwrap()
        };
        assert_eq!(ask(format!("{QUICK}INFO rule {rule}\rSTART {size}")), "OK");
        let mut position = Position::new(kind, kind.layout(Some(size), 0).unwrap()).unwrap();
        let mut command = "BEGIN".to_owned();
        let outcome = loop {
            let answer = ask(command);
            let (x, y) = answer.split_once(',').unwrap();
            position.play_next(Cell::new(y.parse().unwrap(), x.parse().unwrap()).into()).unwrap();
            if let Some(outcome) = position.outcome() {
                break outcome;
            }
            let cell = position.layout().cells().find(|&cell| position.play_next(cell.into()).is_ok()).unwrap();
            command = format!("TURN {},{}", cell.col, cell.row);
        };
        assert_eq!(outcome.winner.map(|seat| seat.index()), Some(0));
        write!(input, "END\r").unwrap();
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn case_blank_lines_and_line_endings_do_not_matter() {
    let script = "\u{feff}info Timeout_Turn 0\r\n\r\n  start\t20 \rinfo folder C:\\x y\n\nboard\rdone\r\nrectstart 9,8\nend\nABOUT";
    assert_eq!(answers(script), ["OK", "10,10", "UNKNOWN"]);
    assert_eq!(answers("about"), [format!(r#"name="Boardwire", version="{}""#, env!("CARGO_PKG_VERSION"))]);
}

#[test]
fn points_are_column_first_and_stones_are_by_owner() {
    let (row, column) = ("0,3 1,3 2,3 3,3", "9,0 9,1 9,2 9,3");
    assert_eq!(reply(0, row, column), "4,3");
    assert_eq!(reply(0, column, row), "9,4");
    assert_eq!(reply(0, "14,14", row), "4,3");
}

#[test]
fn the_rule_decides_whether_six_wins() {
    let (six, four) = ("2,7 3,7 4,7 6,7 7,7", "0,0 1,0 2,0 3,0 14,14");
    assert_eq!([0, 1].map(|rule| reply(rule, six, four)), ["5,7", "4,0"]);
}

#[test]
fn stones_can_be_taken_back_and_the_board_cleared() {
    let script = "START 15\nBEGIN\nTAKEBACK 7,7\nBEGIN\nRESTART\nBEGIN\nSTART 9\nBEGIN";
    assert_eq!(answers(script), ["OK", "7,7", "OK", "7,7", "OK", "7,7", "OK", "4,4"]);
}

#[test]
fn a_cap_on_nodes_repeats_the_play() {
    let script = format!("{QUICK}START 15\nTURN 7,7\nTURN 0,0\nTURN 14,14");
    assert_eq!(answers(&script), answers(&script));
}

#[test]
fn a_bad_command_is_explained_and_changes_nothing() {
    assert_eq!(answers("BEGIN"), ["ERROR there is no board yet; send START first"]);
    for (command, cause) in [
        ("START 4", "5"),
        ("START big", "expected a board size"),
        ("TURN 15,0", "15,0 is off the board"),
        ("TURN -1,99999999999", "expected a point"),
        ("TAKEBACK 1,2", "no stone at 1,2"),
        ("BOARD\n1,2,1\n1,2,2\n3,3,1\nDONE", "already a stone at 1,2"),
        ("BOARD\n1,2\nDONE", "expected x,y,1"),
        ("SWAP2BOARD\n1,2\nDONE", "takes 0, 3 or 5 stones, but got 1"),
        ("SWAP2BOARD\n1,2\n1,2\n3,3\nDONE", "already a stone at 1,2"),
        ("SWAP2BOARD\n1,2,1\nDONE", "expected a point"),
        ("INFO rule 8\nTURN 1,1\nINFO rule 0", "rule 8 is not supported"),
        ("INFO time_left soon", "not a whole number"),
    ] {
        let said = answers(&format!("START 15\n{command}\nBEGIN"));
        assert!(said[1].contains(cause) && said[2] == "7,7", "{command}: {said:?}");
    }
}

#[test]
fn a_full_board_has_no_move() {
    let stones: String = (0..25).map(|index| format!("{},{},{}\n", index % 5, index / 5, index / 2 % 2 + 1)).collect();
    assert_eq!(answers(&format!("START 5\nBOARD\n{stones}DONE")), ["OK", "ERROR there is no point left to play"]);
}

#[test]
fn swap2_is_opened_with_three_points_and_answered_with_the_better_colour() {
    for rule in [0, 1, 4] {
        let answer = |points: &str| {
            let list = points.replace(' ', "\n");
            answers(&format!("INFO max_node 20000\nINFO rule {rule}\nSTART 15\nswap2board\n{list}\nDONE")).remove(1)
        };
        assert_eq!(answer("").split(' ').count(), 3);
        assert_eq!(["7,7 0,0 8,7", "7,7 0,0 8,7 0,14 7,8"].map(answer), ["SWAP", "SWAP"]);
        for good_for_white in ["0,0 7,7 14,14", "0,0 7,7 14,14 8,7 0,14"] {
            assert_eq!(answer(good_for_white).split(',').count(), 2, "{good_for_white}");
        }
    }
}

#[test]
fn after_swap2_a_turn_is_answered_in_the_colour_that_was_taken() {
    let said = answers(&format!("{QUICK}START 15\nSWAP2BOARD\n6,7\n0,0\n7,7\n0,14\n8,7\nDONE\nTURN 14,0\nTURN 14,14"));
    // Black makes its open four, and then its five.
    assert!(said[1] == "SWAP" && said[2..].iter().all(|point| point.ends_with(",7")), "{said:?}");
}
