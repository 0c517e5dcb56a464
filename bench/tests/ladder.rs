//! The ladder benchmark, small. It starts the server that `cargo test --workspace` builds.
#![cfg(target_os = "linux")]

use std::process::Command;

#[test]
fn three_bots_far_apart_end_in_order() {
    let flags = ["ladder", "--bots", "3", "--gap", "1200"];
    let output = Command::new(env!("CARGO_BIN_EXE_boardwire-bench")).args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.stdout.starts_with(b"3 bots, 1200 Elo apart, settled after "));
}
