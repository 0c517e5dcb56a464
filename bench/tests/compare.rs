//! The comparison, small and without the peers. It starts the server that `cargo test --workspace` builds.
#![cfg(target_os = "linux")]

use std::process::Command;

#[test]
fn the_rust_client_plays_whole_games_with_and_without_rate_limits() {
    let flags = "--server boardwire --server limits --client rust --load flat-out --games 2 --runs 1 --warm-up 0";
    let output = Command::new(env!("CARGO_BIN_EXE_boardwire-bench")).args(flags.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tables = String::from_utf8(output.stdout).unwrap();
    assert!(tables.contains("| Boardwire with rate limits | CPU per move, × without limits | "), "{tables}");
}
