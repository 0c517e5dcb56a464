//! Fan-out to many connections without holding up the sender or other tasks.

use std::sync::Arc;

use super::Connection;

/// The connections whose staged messages this is responsible for flushing.
#[derive(Default)]
pub(crate) struct Fanout(Vec<Arc<Connection>>);

impl Fanout {
    /// How many sockets are written to before other tasks get a turn.
    pub(crate) const BATCH_SIZE: usize = 32;

    pub(crate) fn stage(&mut self, connection: &Arc<Connection>, text: &str) {
        if connection.stage_for_one_flush(text) {
            self.0.push(connection.clone());
        }
    }

    /// Flushes a few connections in place, and more than that in a spawned task.
    pub(crate) fn flush(&mut self) {
        if self.0.len() <= Fanout::BATCH_SIZE {
            return self.0.drain(..).for_each(|connection| connection.flush());
        }
        let connections = std::mem::take(&mut self.0);
        tokio::spawn(async move {
            for batch in connections.chunks(Fanout::BATCH_SIZE) {
                batch.iter().for_each(|connection| connection.flush());
                tokio::task::yield_now().await;
            }
        });
    }
}

/// Each outbox expects this flush, so without it later messages would never be sent.
impl Drop for Fanout {
    fn drop(&mut self) {
        self.0.iter().for_each(|connection| connection.flush());
    }
}
