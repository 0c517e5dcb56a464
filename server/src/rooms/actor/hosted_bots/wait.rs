//! Telling a room what its hosted bots are waiting for, so that its players are not left looking at a still board.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use boardwire_protocol::BotWait;
use parking_lot::Mutex;

use crate::net::connection::{RoomSignals, Signal};

/// A shorter wait is not worth a message.
const NOTICEABLE: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub(super) struct WaitReporter {
    current: Arc<Mutex<Option<BotWait>>>,
    room: RoomSignals,
}

impl WaitReporter {
    pub(super) fn new(room: RoomSignals) -> WaitReporter {
        WaitReporter { current: Arc::default(), room }
    }

    pub(super) fn current(&self) -> Option<BotWait> {
        *self.current.lock()
    }

    pub(super) async fn during<T>(&self, wait: BotWait, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        if let Ok(done) = tokio::time::timeout(NOTICEABLE, &mut work).await {
            return done;
        }
        self.set(Some(wait));
        let _until_done_or_dropped = EndsWait(self);
        work.await
    }

    fn set(&self, wait: Option<BotWait>) {
        *self.current.lock() = wait;
        self.room.signal(Signal::BotWait);
    }
}

struct EndsWait<'a>(&'a WaitReporter);

impl Drop for EndsWait<'_> {
    fn drop(&mut self) {
        self.0.set(None);
    }
}
