//! The Tokio runtime that everything runs on.

use std::time::Duration;

use anyhow::{Context, Result};

use super::database::Database;
use crate::support::wakeups;

/// How long the exit waits for blocking work, such as a bot that is still thinking or a password being hashed.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(500);

pub(crate) fn block_on(database: &Database, work: impl Future<Output = Result<()>>) -> Result<()> {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    if matches!(database, Database::File(_)) && std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        // One core is for the thread that commits. A worker that shared it would add only wake-ups.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        runtime.worker_threads((cores - 1).max(1));
    }
    let runtime = runtime.enable_all().on_thread_park(wakeups::on_idle).build().context("cannot start")?;
    let outcome = runtime.block_on(work);
    runtime.shutdown_timeout(SHUTDOWN_TIMEOUT);
    outcome
}
