//! Sending to many connections without making anyone else wait for it.

use std::sync::Arc;

use super::Connection;

/// Connections with staged messages that no one else has undertaken to flush.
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

    /// A few are written to at once, and more by a task of their own.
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

/// Otherwise later messages would go on waiting for the flush that this had undertaken.
impl Drop for Crowd {
    fn drop(&mut self) {
        self.0.iter().for_each(|connection| connection.flush());
    }
}
