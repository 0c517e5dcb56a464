//! What a bot prints.

use boardwire_protocol::printable;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;

use crate::limits::LOG_BYTES;

const CHUNK_BYTES: usize = 4096;

#[derive(Debug)]
pub(crate) struct Log {
    pipe: ChildStderr,
    bytes: Vec<u8>,
    is_open: bool,
}

impl Log {
    pub(crate) fn new(pipe: ChildStderr) -> Log {
        Log { pipe, bytes: Vec::new(), is_open: true }
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.bytes.len() > LOG_BYTES
    }

    /// Collects the log, and returns only if there is too much. It is safe to cancel.
    pub(crate) async fn overflow(&mut self) {
        while !self.is_over_limit() {
            if !self.is_open {
                return std::future::pending().await;
            }
            self.bytes.reserve(CHUNK_BYTES);
            self.is_open = matches!(self.pipe.read_buf(&mut self.bytes).await, Ok(1..));
        }
    }

    /// Collects what is in the pipe now, which the runtime may not have noticed yet.
    pub(crate) async fn catch_up(&mut self) {
        #[cfg(unix)]
        {
            let mut chunk = [0; CHUNK_BYTES];
            while !self.is_over_limit()
                && let Ok(count @ 1..) = rustix::io::read(&self.pipe, &mut chunk)
            {
                self.bytes.extend_from_slice(&chunk[..count]);
            }
        }
        #[cfg(not(unix))]
        let _ = tokio::time::timeout(std::time::Duration::from_millis(2), self.overflow()).await;
    }

    pub(crate) fn last_line(&self) -> String {
        String::from_utf8_lossy(&self.bytes).trim_end().lines().last().unwrap_or_default().into()
    }

    pub(crate) fn contains(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.bytes).contains(text)
    }

    pub(crate) fn take(&mut self) -> String {
        let raw = String::from_utf8_lossy(&std::mem::take(&mut self.bytes)).replace("\r\n", "\n");
        let mut text = String::new();
        for piece in raw.split_inclusive(['\n', '\t']) {
            let words = piece.trim_end_matches(['\n', '\t']);
            text.push_str(&printable(words));
            text.push_str(&piece[words.len()..]);
        }
        text.truncate(text.floor_char_boundary(LOG_BYTES));
        text
    }
}
