//! Group commit: many rooms' writes share one transaction, and so one sync to disk.

use std::time::{Duration, Instant};

use tokio::sync::mpsc::Receiver;

pub(super) const MAX_BATCH: usize = 2_048;
const FULL_BATCH: usize = 128;
const LONGEST_GATHERING: Duration = Duration::from_millis(4);

/// A commit costs as much as dozens of moves. So while many rooms are writing, a small batch waits a moment for more.
pub(super) async fn gather<T>(queue: &mut Receiver<T>, batch: &mut Vec<T>, live_rooms: usize) {
    let (worthwhile, began) = ((live_rooms / 4).min(FULL_BATCH), Instant::now());
    while batch.len() + queue.len() < worthwhile && began.elapsed() < LONGEST_GATHERING {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    let queued = std::iter::from_fn(|| queue.try_recv().ok());
    batch.extend(queued.take(MAX_BATCH - batch.len()));
}
