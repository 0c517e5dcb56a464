//! Keeping the network, and in a cluster the other nodes, from costing a player time.

use boardwire_games::Seat;
use boardwire_protocol::Status;
use futures::future::join_all;

use super::driver::Driver;
use crate::room::{Command, Event, Room};
use crate::time::Timestamp;

/// A node that is later than this for a deadline may have left a move unread.
const LATEST_MS: u32 = 500;

impl Driver {
    pub(super) fn note_lag(&mut self) {
        let credit = Seat::BOTH.map(|seat| self.audience.lag_ms(seat).min(self.hub.caps.lag_credit_ms));
        self.room.apply(&Event::Lag(credit), Timestamp::default());
    }

    pub(super) fn is_due(&mut self, now: Timestamp) -> bool {
        let is_due = |room: &Room| room.deadline().is_some_and(|deadline| deadline <= now);
        is_due(&self.room) && {
            self.note_lag();
            is_due(&self.room)
        }
    }

    /// Whether another node could hold a move that is in time for this room's next deadline.
    pub(super) fn hangs_on_other_nodes(&self) -> bool {
        self.hub.peers.is_some() && self.room.is_waiting_for_a_move()
    }

    pub(super) fn is_too_late_to_judge(&self) -> bool {
        let is_long_past = |deadline| Timestamp::now().ms_since(deadline) > LATEST_MS;
        self.hangs_on_other_nodes() && self.room.deadline().is_some_and(is_long_past)
    }

    /// Brings in whatever the players' nodes have read by now.
    pub(super) async fn catch_up_with_the_players(&mut self) {
        let caught_up = join_all(self.audience.seated().map(|connection| connection.catch_up()).collect::<Vec<_>>());
        if caught_up.await.contains(&false) {
            self.interrupt();
        }
    }

    /// Starts the turn again, once both players are there.
    pub(super) fn interrupt(&mut self) {
        self.take_attendance();
        if self.room.status() == Status::Playing {
            self.note(Command::Interrupt);
        }
    }
}
