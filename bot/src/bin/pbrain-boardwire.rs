//! Boardwire's gomoku engine, for Gomocup managers.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

const USAGE: &str = "\
Boardwire's gomoku engine. It speaks the Gomocup (Piskvork) protocol on standard input and output.

Usage: pbrain-boardwire [--help | --version]

To try it, type START 15, then BEGIN or TURN 7,7, and END to leave.";

fn main() -> ExitCode {
    match std::env::args_os().nth(1) {
        None => return play(),
        Some(flag) if flag == "--help" || flag == "-h" => println!("{USAGE}"),
        Some(flag) if flag == "--version" || flag == "-V" => println!("pbrain-boardwire {}", env!("CARGO_PKG_VERSION")),
        Some(other) => {
            eprintln!("pbrain-boardwire: unexpected argument {other:?}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn play() -> ExitCode {
    match boardwire_bot::run_gomocup(io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("pbrain-boardwire: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
