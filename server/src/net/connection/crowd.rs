//! Fan-out to many connections without holding up the sender or other tasks.

use std::sync::Arc;

use super::Connection;

/// The connections whose staged messages this is responsible for flushing.
#[derive(Default)]
pub(crate) struct Crowd(Vec<Arc<Connection>>);

impl Crowd {
    /// How many sockets are written to before other tasks get a turn.
    pub(crate) const STRETCH: usize = 32;

    pub(crate) fn stage(&mut self, connection: &Arc<Connection>, text: &str) {
        if connection.stage_for_one_flush(text) {
            self.0.push(connection.clone());
        }
    }

    /// Flushes a few connections in place, and more than that in a spawned task.
    pub(crate) fn flush(&mut self) {
        if self.0.len() <= Crowd::STRETCH {
            return self.0.drain(..).for_each(|connection| connection.flush());
        }
        let connections = std::mem::take(&mut self.0);
        tokio::spawn(async move {
            for stretch in connections.chunks(Crowd::STRETCH) {
                stretch.iter().for_each(|connection| connection.flush());
                tokio::task::yield_now().await;
            }
        });
    }
}

/// Each outbox expects this flush, so without it later messages would never be sent.
impl Drop for Crowd {
    fn drop(&mut self) {
        self.0.iter().for_each(|connection| connection.flush());
    }
}
