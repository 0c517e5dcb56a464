//! What a player sends in one game, and when.

use std::time::Duration;

use boardwire_games::Seat;
use boardwire_protocol::request::MakeMove;
use boardwire_protocol::{Message, Request};
use tokio::time::Instant;

use super::follower::{Follower, in_room};

/// A pause before resigning, so that the last timed moves do not queue behind every game's ending.
const RESIGN_DELAY: Duration = Duration::from_millis(250);
/// How long to wait at the end for the opponent to hear of this bot's last move.
const TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct ActiveGame {
    pub follower: Follower,
    seat: Seat,
    /// When this turn's move is due, until it has been sent.
    due: Option<Instant>,
    stopping_since: Option<Instant>,
    /// The server has this turn's secret move.
    has_committed: bool,
    has_resigned: bool,
    /// False from losing a connection until the next `state`.
    is_current: bool,
    /// It ended while the bot was away, so its result has to be asked for, and then the room left.
    pub ended_unseen: bool,
    has_asked_for_result: bool,
}

impl ActiveGame {
    pub(super) fn new(follower: Follower, seat: Seat) -> ActiveGame {
        ActiveGame {
            follower,
            seat,
            due: None,
            stopping_since: None,
            has_committed: false,
            has_resigned: false,
            is_current: true,
            ended_unseen: false,
            has_asked_for_result: false,
        }
    }

    /// Acts on a message that the follower has already checked.
    pub(super) fn react(&mut self, message: &Message, now: Instant) {
        match message {
            // It may come from a new owner of the room, who knows nothing of what was sent before.
            Message::State(state) => {
                (self.is_current, self.has_resigned, self.has_committed) = (true, false, state.pending.is_some());
                self.plan_move(now);
                self.due.take_if(|_| self.has_committed);
            }
            Message::Moved(_) => {
                (self.is_current, self.has_committed) = (true, false);
                self.plan_move(now);
            }
            Message::Committed(committed) => self.has_committed |= committed.seat == self.seat,
            _ => {}
        }
    }

    pub(super) fn is_current(&self) -> bool {
        self.is_current
    }

    pub(super) fn expects_news(&self) -> bool {
        let log = self.follower.log.borrow();
        let has_sent = |seat| self.follower.game().is_some_and(|now| log.move_of(seat, now.turn()).is_some());
        // In real time a move has no answer but the tick, and there may be none until both seats have steered.
        let is_unanswered = if log.is_real_time() { has_sent(self.seat.other()) } else { !self.has_committed };
        !self.is_current || self.has_resigned || self.follower.is_behind() || has_sent(self.seat) && is_unanswered
    }

    pub(super) fn connection_lost(&mut self) {
        self.is_current = false;
        self.follower.log.borrow_mut().was_disrupted = true;
        self.follower.connection_lost();
    }

    pub(super) fn ask_again(&mut self, now: Instant) {
        (self.has_resigned, self.has_asked_for_result) = (false, false);
        self.follower.log.borrow_mut().was_disrupted = true;
        self.plan_move(now);
    }

    pub(super) fn wake_at(&self, now: Instant) -> Option<Instant> {
        let to_resign = || {
            [RESIGN_DELAY, TIMEOUT]
                .into_iter()
                .filter_map(|wait| Some(self.stopping_since? + wait))
                .find(|&at| at > now)
        };
        self.due.or_else(to_resign).filter(|_| self.is_current)
    }

    fn plan_move(&mut self, now: Instant) {
        let game = self.follower.game().filter(|game| game.awaits(self.seat));
        self.due = game.map(|game| self.follower.log.borrow().due(self.seat, game.turn(), now));
    }

    pub(super) fn next_request(&mut self, is_stopping: bool, now: Instant) -> Option<Request> {
        let room = self.follower.room;
        if !self.is_current {
            let must_ask = self.ended_unseen && !std::mem::replace(&mut self.has_asked_for_result, true);
            return must_ask.then(|| Request::Watch(in_room(room)));
        }
        let mut log = self.follower.log.borrow_mut();
        if let (Some(game), Some(due)) = (self.follower.game(), self.due.take_if(|due| *due <= now || is_stopping)) {
            let turn = game.turn();
            // A move that may not have arrived is repeated even now, or it would count as lost.
            let fresh = || (!is_stopping).then(|| game.choose(self.seat)).flatten();
            if let Some(chosen) = log.move_of(self.seat, turn).or_else(fresh) {
                log.send(self.seat, turn, chosen, due, now);
                return Some(Request::Move(MakeMove::new(room.to_string(), turn.into(), chosen)));
            }
        }
        let is_time_to_go = self.follower.game().is_none()
            || is_stopping && {
                let waited = now - *self.stopping_since.get_or_insert(now);
                // A resignation could overtake the opponent's last move, or end the game before a secret move is
                // revealed.
                let is_own_move_settled = !log.awaits_delivery(self.seat) || waited >= TIMEOUT;
                waited >= RESIGN_DELAY && is_own_move_settled && !log.awaits_delivery(self.seat.other())
            };
        (is_time_to_go && !self.has_resigned).then(|| {
            (self.has_resigned, log.resigned[self.seat]) = (true, true);
            Request::Resign(in_room(room))
        })
    }
}
