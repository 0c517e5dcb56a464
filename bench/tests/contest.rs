//! The contest benchmark, small. It starts the server that `cargo test --workspace` builds.
#![cfg(target_os = "linux")]

use std::process::Command;

#[test]
fn a_small_contest_plays_every_game_once_through_a_kill() {
    let flags = ["contest", "--bots", "4", "--cpu-ms", "500", "--busy", "2"];
    let output = Command::new(env!("CARGO_BIN_EXE_boardwire-bench")).args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.stdout.starts_with(b"4 bots played 12 games, each once"));
}
