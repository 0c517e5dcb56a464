//! How a room learns that something changed outside it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use boardwire_games::Seat;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Notice {
    /// A connection that follows the room has closed.
    ConnectionClosed,
    /// A seated player gained or lost a connection.
    Attendance,
    /// The player of a finished game has joined a queue.
    Queued(Seat),
    /// The player of a finished game has taken a seat elsewhere.
    MovedOn(Seat),
    /// The seat's hosted bot was deleted.
    Deleted(Seat),
    /// The seat's player has left the game's tournament.
    Withdrew(Seat),
    /// The game's tournament was cancelled.
    CalledOff,
    /// The players could not be heard for a while: the way to one's node was lost, or this server was paused.
    CutOff,
    /// The room's hosted bots have begun to wait for something, or have stopped.
    BotWait,
}

impl Notice {
    fn bit(self) -> u16 {
        1 << match self {
            Notice::ConnectionClosed => 0,
            Notice::Attendance => 1,
            Notice::Queued(seat) => 2 + seat.index(),
            Notice::MovedOn(seat) => 4 + seat.index(),
            Notice::Deleted(seat) => 6 + seat.index(),
            Notice::Withdrew(seat) => 8 + seat.index(),
            Notice::CalledOff => 10,
            Notice::CutOff => 11,
            Notice::BotWait => 12,
        }
    }
}

/// Notices are flags and not a queue, so ringing never waits, fails or grows, even under a lock.
#[derive(Clone, Default)]
pub(crate) struct Doorbell(Arc<(AtomicU16, Notify)>);

pub(crate) struct Notices(u16);

impl Doorbell {
    pub(crate) fn ring(&self, notice: Notice) {
        self.0.0.fetch_or(notice.bit(), Ordering::SeqCst);
        self.0.1.notify_one();
    }

    pub(crate) async fn rung(&self) {
        self.0.1.notified().await;
    }

    pub(crate) fn take(&self) -> Option<Notices> {
        Some(self.0.0.swap(0, Ordering::SeqCst)).filter(|&bits| bits != 0).map(Notices)
    }
}

impl Notices {
    pub(crate) fn has(&self, notice: Notice) -> bool {
        self.0 & notice.bit() != 0
    }
}
