//! What a room does about signals from outside it, above all its players' coming and going.

use std::sync::Arc;

use boardwire_games::Seat;
use boardwire_protocol::Status;

use super::RoomActor;
use crate::domain::room::{Cause, Command, Event};
use crate::net::connection::{Connection, Signal};
use crate::support::time::{Timestamp, UnixMs};

impl RoomActor {
    pub(super) async fn handle_signals(&mut self) {
        let Some(signals) = self.mailbox.signals.take() else { return };
        if signals.has(Signal::ConnectionClosed) {
            self.audience.remove_closed();
        }
        for named in Seat::BOTH {
            let seat = self.room.present_seat(named);
            if signals.has(Signal::Queued(named)) || signals.has(Signal::MovedOn(named)) {
                self.note(Command::WithdrawRematch(seat));
            }
            if signals.has(Signal::MovedOn(named)) {
                self.audience.remove_seat(seat);
                self.note_if_left(seat);
            }
            let must_leave = signals.has(Signal::Deleted(seat)) || signals.has(Signal::Blocked(seat));
            if must_leave && self.room.status() == Status::Waiting {
                Box::pin(self.perform(Command::Leave(seat), Timestamp::now())).await.ok();
            }
            for (signal, cause) in
                [(Signal::Deleted(named), Cause::Deleted), (Signal::Withdrew(named), Cause::Withdrew)]
            {
                if signals.has(signal) {
                    Box::pin(self.perform(Command::Forfeit(seat, cause), Timestamp::now())).await.ok();
                }
            }
        }
        if signals.has(Signal::CutOff) {
            self.interrupt();
        }
        if let Some(hosted) = self.hosted.as_ref().filter(|_| signals.has(Signal::BotWait)) {
            self.apply_and_tell(&[Event::BotWait(hosted.wait())]);
        }
        if signals.has(Signal::CalledOff) {
            Box::pin(self.perform(Command::CallOff(Cause::Cancelled), Timestamp::now())).await.ok();
        }
        let has_lost_a_follower = signals.has(Signal::ConnectionClosed) && self.room.status() == Status::Finished;
        if signals.has(Signal::Attendance) || has_lost_a_follower {
            self.update_presence();
            if self.room.status() == Status::Waiting && !self.room.is_stalled() {
                Box::pin(self.perform(Command::Start { at: UnixMs::now() }, Timestamp::now())).await.ok();
            }
        }
    }

    /// A player is present in a waiting or live room while connected, and in a finished one while they follow it.
    /// Where presence could start a game, only a connection that supports the room's opening rule counts.
    pub(super) fn update_presence(&mut self) {
        let rule = self.room.settings().opening_rule.filter(|_| self.room.status() != Status::Playing);
        if self.room.status() == Status::Finished {
            for (seat, _) in self.room.remote_seats() {
                let connected = self.audience.has_anyone_at(seat) && self.audience.supports_at(seat).covers(rule);
                self.note(Command::Presence { seat, connected });
            }
            return;
        }
        let connections: Vec<_> = {
            let roster = self.manager.roster.lock();
            self.room.remote_seats().map(|(seat, player)| (seat, roster.connections(player).to_vec())).collect()
        };
        for (seat, connections) in &connections {
            let connected = connections.iter().any(|connection| connection.supports().covers(rule));
            self.note(Command::Presence { seat: *seat, connected });
        }
        for (seat, connections) in connections {
            connections.iter().for_each(|connection| self.seat_in_audience(seat, connection));
        }
    }

    /// For a player who has chosen to stop following the room, on one connection or on all.
    pub(super) fn note_if_left(&mut self, seat: Seat) {
        // With a rematch both move on, which is no news.
        if self.room.is_finished_without_a_rematch() && !self.audience.has_anyone_at(seat) {
            self.note(Command::WalkAway(seat));
        }
    }

    /// Makes sure that a player's connection gets this room's events, starting from a `state`.
    pub(super) fn seat_in_audience(&mut self, seat: Seat, connection: &Arc<Connection>) {
        if !self.audience.has(Some(seat), connection) {
            self.audience.add(Some(seat), connection);
            connection.send(&self.state_for(Some(seat)));
        }
    }
}
