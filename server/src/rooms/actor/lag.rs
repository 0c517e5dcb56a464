//! Keeping the network, and in a cluster the other nodes, from costing a player time.

use std::iter::from_fn;

use boardwire_games::Seat;
use boardwire_protocol::Status;
use futures::future::join_all;

use super::RoomActor;
use crate::domain::room::{Command, Event, Room};
use crate::rooms::request::Envelope;
use crate::support::time::Timestamp;

/// A node that is later than this for a deadline may have left a move unread.
const LATEST_MS: u32 = 500;

impl RoomActor {
    pub(super) fn note_lag(&mut self) {
        let credit = Seat::BOTH.map(|seat| self.audience.lag_ms(seat).min(self.manager.caps.lag_credit_ms));
        self.room.apply(&Event::Lag(credit), Timestamp::default());
    }

    pub(super) fn is_due(&mut self, now: Timestamp) -> bool {
        let is_due = |room: &Room| room.deadline().is_some_and(|deadline| deadline <= now);
        is_due(&self.room) && {
            self.note_lag();
            is_due(&self.room)
        }
    }

    /// Whether a deadline has passed that a move on its way from another node could still be in time for.
    pub(super) fn awaits_remote_moves(&mut self, now: Timestamp) -> bool {
        self.audience.seated().any(|it| it.is_remote()) && self.room.is_waiting_for_a_move() && self.is_due(now)
    }

    /// Brings in all that the players' nodes have read, and handles first what was read before the deadline.
    pub(super) async fn settle_across_nodes(&mut self, now: Timestamp, received: Option<Envelope>) {
        let (deadline, turn_began) = (self.room.deadline().unwrap_or(now), self.room.turn_began());
        let is_too_late = Timestamp::now().ms_since(deadline) > LATEST_MS;
        let links = Vec::from_iter(self.audience.seated().map(|connection| connection.catch_up(turn_began)));
        let was_disturbed = join_all(links).await.contains(&false) || is_too_late;

        let waiting = Vec::from_iter(received.into_iter().chain(from_fn(|| self.mailbox.try_receive())));
        let waiting = waiting.into_iter().filter_map(|envelope| self.queue_if_spectators(envelope));
        let (in_time, late): (Vec<_>, Vec<_>) = waiting.partition(|envelope| envelope.at < deadline);
        for envelope in in_time {
            self.handle_signals().await;
            self.answer(envelope).await;
        }
        if was_disturbed && self.is_due(now) {
            self.interrupt();
        }
        self.expire_until(now).await;
        for envelope in late {
            self.handle_signals().await;
            self.answer(envelope).await;
        }
    }

    /// Starts the turn again, once both players are there.
    pub(super) fn interrupt(&mut self) {
        self.update_presence();
        if self.room.status() == Status::Playing {
            self.note(Command::Interrupt);
        }
    }
}
