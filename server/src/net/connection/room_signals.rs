//! How a room's actor learns that something changed outside it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};
use std::task::{Context, Poll};

use boardwire_games::Seat;
use futures::task::AtomicWaker;
use serde::{Deserialize, Serialize};

/// A seat is the one that its player started on, so a signal stays true if an opening rule exchanges the seats.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Signal {
    /// A connection that follows the room has closed.
    ConnectionClosed,
    /// A seated player gained or lost a connection.
    Attendance,
    /// The player of a finished game has joined a queue.
    Queued(Seat),
    /// The player of a finished game has taken a seat elsewhere.
    MovedOn(Seat),
    /// The seat's hosted bot was deleted, or the account that it is reserved for.
    Deleted(Seat),
    /// The seat's player has left the game's tournament.
    Withdrew(Seat),
    /// The game's tournament was cancelled.
    CalledOff,
    /// The players' messages could not arrive for a while: the link to a node was lost, or this process was paused.
    CutOff,
    /// The room's hosted bots have begun to wait for something, or have stopped.
    BotWait,
    /// The seat's player has blocked the other player of a challenge.
    Blocked(Seat),
}

impl Signal {
    fn bit(self) -> u16 {
        1 << match self {
            Signal::ConnectionClosed => 0,
            Signal::Attendance => 1,
            Signal::Queued(seat) => 2 + seat.index(),
            Signal::MovedOn(seat) => 4 + seat.index(),
            Signal::Deleted(seat) => 6 + seat.index(),
            Signal::Withdrew(seat) => 8 + seat.index(),
            Signal::CalledOff => 10,
            Signal::CutOff => 11,
            Signal::BotWait => 12,
            Signal::Blocked(seat) => 13 + seat.index(),
        }
    }
}

/// Signals are bit flags and not a queue, so sending one never blocks, fails or allocates, and is safe under a lock.
#[derive(Clone, Default)]
pub(crate) struct RoomSignals(Arc<(AtomicU16, AtomicWaker)>);

pub(crate) struct PendingSignals(u16);

impl RoomSignals {
    pub(crate) fn signal(&self, signal: Signal) {
        self.0.0.fetch_or(signal.bit(), Ordering::SeqCst);
        self.wake();
    }

    pub(crate) fn wake(&self) {
        self.0.1.wake();
    }

    /// Ready while any signal has not been taken. Only the room's actor may call it.
    pub(crate) fn poll_pending(&self, context: &Context) -> Poll<()> {
        self.0.1.register(context.waker());
        if self.0.0.load(Ordering::SeqCst) == 0 { Poll::Pending } else { Poll::Ready(()) }
    }

    pub(crate) fn take(&self) -> Option<PendingSignals> {
        Some(self.0.0.swap(0, Ordering::SeqCst)).filter(|&bits| bits != 0).map(PendingSignals)
    }
}

impl PendingSignals {
    pub(crate) fn has(&self, signal: Signal) -> bool {
        self.0 & signal.bit() != 0
    }
}
