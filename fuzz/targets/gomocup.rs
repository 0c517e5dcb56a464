//! The Gomocup protocol from both ends: lines that the bridge reads, and commands for `pbrain-boardwire`.

#![no_main]

#[path = "../../client-cli/src/player/gomocup/lines/response.rs"]
mod response;

use std::io::Read;

use boardwire_protocol::printable;
use response::Response;

/// Keeps each search short, so that the time goes to the parser.
const PREAMBLE: &[u8] = b"INFO max_node 20\n";
const LARGEST_BOARD: i32 = 25;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    text.lines().for_each(as_an_engines_line);
    if !text.to_ascii_lowercase().contains("max_node") {
        as_commands(bytes);
    }
});

fn as_an_engines_line(line: &str) {
    let response = response::read(line);
    assert_eq!(response::read(&format!(" {}\r", line.to_ascii_uppercase())), response);
    assert_eq!(response::read(&format!("MESSAGE {line}")), Response::Aside);
    assert!(response::is_about_a_setting(&format!("{line} rule"), &format!("{line}\nINFO rule 1")));
    if let Response::Move(cell) = response {
        assert_eq!(response::read(&format!("{},{}", cell.col, cell.row)), response);
    }
}

/// Whatever the engine is told, each answer is one printable line that the bridge understands.
fn as_commands(bytes: &[u8]) {
    let mut output = Vec::new();
    boardwire_bot::run_gomocup(PREAMBLE.chain(bytes), &mut output).unwrap();
    for answer in str::from_utf8(&output).unwrap().split_terminator('\n') {
        assert_eq!(printable(answer), answer);
        match response::read(answer) {
            Response::Move(cell) => {
                assert!([cell.row, cell.col].iter().all(|index| (0..LARGEST_BOARD).contains(index)))
            }
            response => assert_ne!(response, Response::Other, "{answer}"),
        }
    }
}
