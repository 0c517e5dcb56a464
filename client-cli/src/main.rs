//! The `boardwire` command. Every way of playing is a [`driver::Table`], where the game is, joined to
//! [`driver::Controls`], where the moves come from.

mod args;
mod bot;
mod clock_text;
mod commands;
mod dialog;
mod driver;
mod engine;
mod local;
mod menu;
mod online;
mod plain;
mod screen;
mod stop;
mod typed;
mod view;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::args::Args;
use crate::stop::Stop;

fn main() -> ExitCode {
    let Err(error) = run(Args::from_command_line()) else { return ExitCode::SUCCESS };
    if let Some(stop) = error.downcast_ref::<Stop>() {
        return stop.exit_code();
    }
    // Unlike `eprintln!`, this does not panic when there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "boardwire: {error:#}");
    ExitCode::FAILURE
}

fn run(args: Args) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(commands::run(args));
    // An engine may still be thinking about a game that is over.
    runtime.shutdown_background();
    outcome
}
