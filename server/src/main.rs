//! The Boardwire server. `ARCHITECTURE.md` explains how its parts fit together.

mod accounts;
mod api;
mod app;
mod bots;
mod coordinator;
mod domain;
mod net;
mod rooms;
mod sessions;
#[cfg(test)]
mod simulation;
mod store;
mod support;
mod tournaments;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};

use app::options::{self, Options, Task};
use app::{allocator, logging, serve};

/// A bot that is still thinking, or a password being hashed, does not hold up the exit for longer.
const LAST_WORK_LIMIT: Duration = Duration::from_millis(500);

fn main() -> ExitCode {
    boardwire_sandbox::run_child_if_asked();
    allocator::return_large_blocks();
    let outcome = run();
    let log_is_read = logging::flush();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if log_is_read {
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
        Some(Task::Admin(admin)) => on_a_runtime(admin.run(&options.database)),
        Some(Task::Backup(backup)) => on_a_runtime(backup.run(&options.database)),
        Some(Task::Migrate(migrate)) => on_a_runtime(migrate.run(&options.database)),
        None => on_a_runtime(serve::run(options)),
    }
}

fn on_a_runtime(work: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start")?;
    let outcome = runtime.block_on(work);
    runtime.shutdown_timeout(LAST_WORK_LIMIT);
    outcome
}
