//! The Boardwire server. `ARCHITECTURE.md` explains how its parts fit together.

mod accounts;
mod api;
mod app;
mod bots;
mod catalogue;
mod coordinator;
mod domain;
mod ladders;
mod net;
mod rooms;
mod sessions;
#[cfg(test)]
mod simulation;
mod store;
mod support;
mod tournaments;

use std::process::ExitCode;

use anyhow::{Context, Result};

use app::options::{self, Options, Task};
use app::runtime::block_on;
use app::{allocator, logging, serve};

fn main() -> ExitCode {
    boardwire_sandbox::run_child_if_asked();
    allocator::return_large_blocks();
    let outcome = run();
    let is_flushed = logging::flush();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // If no one is reading standard error, printing would block for ever.
            if is_flushed {
                eprintln!("error: {error:#}");
            }
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let (options, warnings) = Options::read()?;
    logging::start(options.monitoring.log_format, options.monitoring.log_level).context("cannot start the log")?;
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    match options.task {
        Some(Task::Completions { shell }) => {
            options::print_completions(shell);
            Ok(())
        }
        Some(Task::Admin(admin)) => block_on(&options.database, admin.run(&options.database)),
        Some(Task::Backup(backup)) => block_on(&options.database, backup.run(&options.database)),
        Some(Task::Migrate(migrate)) => block_on(&options.database, migrate.run(&options.database)),
        None => block_on(&options.database.clone(), serve::run(options)),
    }
}
