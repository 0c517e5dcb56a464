//! A harness for end-to-end tests: the real server as a child process, and a blocking client that speaks raw JSON so
//! that it shares no mistake with the protocol crate.
//!
//! `cargo test --workspace` builds the binaries first. With `-p boardwire-tests`, build them yourself.

mod account;
mod client;
mod fixture;
mod games;
mod http;
mod ladder;
mod postgres;
mod process;
mod server;
mod service;
mod table;

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

pub use account::{Account, FIRST_MOVER};
pub use client::{Client, includes};
pub use fixture::{
    assert_as_before, assert_club_goes_on, assert_game_file_goes_on, assert_ladder_goes_on, assert_opens_whole,
};
pub use games::{GameFolder, HIGH_CARD, NIM, nim_of};
pub use http::{Response, fetch};
pub use ladder::assert_ladder_adds_up;
pub use postgres::{Database, query};
pub use server::{PASSWORD, Server};
pub use service::{BackEnd, SERVICE_KEY, SiteUser};
pub use table::{Table, X_WINS, cell};

/// How long to wait for something that should happen at once, on a machine that may be very busy.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// What a command that must succeed prints.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The path of one of the workspace's binaries, built with the same profile as the test, or in `BOARDWIRE_BIN` if set.
pub fn binary(name: &str) -> PathBuf {
    let test = std::env::current_exe().expect("the test knows its own path");
    let built = test.ancestors().nth(2).expect("tests are in target/PROFILE/deps");
    let folder = std::env::var_os("BOARDWIRE_BIN").map_or(built.into(), |it| std::path::absolute(it).unwrap());
    let path = folder.join(name);
    let path = path.with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{} is not built; run `cargo test --workspace`", path.display());
    path
}
