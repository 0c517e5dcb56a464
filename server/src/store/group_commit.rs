//! Group commit: many rooms' writes share one transaction, and so one sync to disk.

use std::time::{Duration, Instant};

use tokio::sync::mpsc::Receiver;

pub(super) const MAX_BATCH: usize = 2_048;
const FULL_BATCH: usize = 128;
pub(super) const LONGEST_GATHERING: Duration = Duration::from_millis(4);

/// A commit costs as much as dozens of moves. So while many rooms are writing, a smaller batch than this waits for more.
pub(super) fn worthwhile_batch(live_rooms: usize) -> usize {
    (live_rooms / 4).min(FULL_BATCH)
}

pub(super) async fn gather<T>(queue: &mut Receiver<T>, batch: &mut Vec<T>, live_rooms: usize) {
    let began = Instant::now();
    while batch.len() + queue.len() < worthwhile_batch(live_rooms) && began.elapsed() < LONGEST_GATHERING {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    take_queued(queue, batch);
}

pub(super) fn take_queued<T>(queue: &mut Receiver<T>, batch: &mut Vec<T>) {
    let queued = std::iter::from_fn(|| queue.try_recv().ok());
    batch.extend(queued.take(MAX_BATCH - batch.len()));
}
