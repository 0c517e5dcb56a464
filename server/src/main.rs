//! The Boardwire server. `ARCHITECTURE.md` explains how its parts fit together.

mod accounts;
mod api;
mod app;
mod bots;
mod catalogue;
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

/// How long the exit waits for blocking work, such as a bot that is still thinking or a password being hashed.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(500);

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
        Some(Task::Admin(admin)) => block_on(admin.run(&options.database)),
        Some(Task::Backup(backup)) => block_on(backup.run(&options.database)),
        Some(Task::Migrate(migrate)) => block_on(migrate.run(&options.database)),
        None => block_on(serve::run(options)),
    }
}

fn block_on(work: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start")?;
    let outcome = runtime.block_on(work);
    runtime.shutdown_timeout(SHUTDOWN_TIMEOUT);
    outcome
}
