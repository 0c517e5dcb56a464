//! The child's side: it confines itself, and only then reads the bot.

mod javascript;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;
mod wasm;

use std::io::{self, Read, Write};
use std::{env, process};

#[cfg(target_os = "linux")]
use linux as platform;
#[cfg(not(target_os = "linux"))]
use portable as platform;

use crate::Fault;
use crate::ipc::{CHILD_FLAG, Engine, Report, Setup};
use crate::limits::{MEMORY_BYTES, MIB};

/// The engines count a bot's memory themselves. This much address space is the backstop, with room for their own
/// needs, and for a module's memory to reserve double as it grows.
const JAVASCRIPT_SPACE: usize = MEMORY_BYTES + 64 * MIB;
const WASM_SPACE: usize = 2 * MEMORY_BYTES + 64 * MIB;

/// If this process was started as a bot's sandbox, runs the bot and exits. Otherwise it does nothing.
///
/// Call it first in `main`, before any thread or runtime starts.
pub fn run_child_if_asked() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != CHILD_FLAG) {
        return;
    }
    let fault = match serde_json::from_slice(arguments.next().unwrap_or_default().as_encoded_bytes()) {
        Ok(setup) => run(setup),
        Err(error) => Fault::unavailable(format!("the child's arguments are wrong: {error}")),
    };
    report(&Report::Fault(fault));
    process::exit(1)
}

/// A bot plays until it fails, is killed, or loses its parent.
fn run(Setup { parent, engine }: Setup) -> Fault {
    match engine {
        Engine::JavaScript => platform::run_confined(parent, JAVASCRIPT_SPACE, || javascript::run(&read_code())),
        Engine::Wasm => platform::run_confined(parent, WASM_SPACE, || wasm::run(read_code())),
        Engine::Python(python) => platform::exec_python(parent, &python),
    }
}

fn read_code() -> Vec<u8> {
    report(&Report::Confined);
    let mut code = vec![0; read_line().trim().parse().unwrap_or_else(|_| exit_without_parent())];
    io::stdin().read_exact(&mut code).unwrap_or_else(|_| exit_without_parent());
    code
}

fn read_line() -> String {
    let mut line = String::new();
    if matches!(io::stdin().read_line(&mut line), Ok(1..)) { line } else { exit_without_parent() }
}

fn report(report: &Report) {
    let line = serde_json::to_string(report).expect("a report has only string keys") + "\n";
    io::stdout().write_all(line.as_bytes()).unwrap_or_else(|_| exit_without_parent());
}

fn log(text: &[u8]) {
    io::stderr().write_all(text).unwrap_or_else(|_| exit_without_parent());
}

fn exit_without_parent() -> ! {
    process::exit(0)
}

/// The clock for a bot to budget by: CPU time where the parent measures that, and otherwise all time.
fn time_used(started: std::time::Instant) -> std::time::Duration {
    crate::meter::cpu_clock(0).unwrap_or_else(|| started.elapsed())
}
