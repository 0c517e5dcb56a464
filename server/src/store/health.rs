//! Whether the latest writes failed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::Result;
use super::error::Failure;

#[derive(Default)]
pub(super) struct Health {
    failing: AtomicBool,
    /// The number of rooms that this node reported when it last renewed its lease.
    pub live_rooms: AtomicUsize,
}

impl Health {
    pub(super) fn is_failing(&self) -> bool {
        self.failing.load(Ordering::Relaxed)
    }

    /// Logs only changes, so that an outage is two lines.
    pub(super) fn note_write<T>(&self, result: &Result<T>) {
        if result.as_ref().is_err_and(|error| error.kind == Failure::Busy) {
            return;
        }
        let fault = result.as_ref().err().filter(|error| error.kind != Failure::Conflict);
        match (fault, self.failing.swap(fault.is_some(), Ordering::Relaxed)) {
            (Some(error), false) => {
                tracing::error!(%error, "cannot write to the database; games pause until writes work")
            }
            (None, true) => tracing::info!("writes to the database work again"),
            _ => {}
        }
    }
}
