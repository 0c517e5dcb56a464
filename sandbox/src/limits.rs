//! What a bot may use, besides the time that each question gives it.

use std::time::Duration;

pub(crate) const KIB: usize = 1 << 10;
pub(crate) const MIB: usize = 1 << 20;

pub(crate) const SOURCE_BYTES: usize = 256 * KIB;
pub(crate) const MODULE_BYTES: usize = 8 * MIB;
pub(crate) const MEMORY_BYTES: usize = 128 * MIB;
pub(crate) const STACK_BYTES: usize = 8 * MIB;
/// For each turn.
pub(crate) const LOG_BYTES: usize = 16 * KIB;
/// One line from the child.
pub(crate) const REPORT_BYTES: usize = 64 * KIB;

/// CPU for compiling a bot and running its top level.
pub(crate) const START_UP: Duration = Duration::from_secs(3);
/// CPU beyond the budget, for reading the question and writing the answer.
pub(crate) const GRACE: Duration = Duration::from_millis(25);
/// How much longer than its budget a bot may sleep.
pub(crate) const SLEEP: Duration = Duration::from_secs(1);
/// How far below its parent's priority a bot runs.
#[cfg(unix)]
pub(crate) const NICENESS: i32 = 10;
