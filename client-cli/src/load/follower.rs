//! One bot's view of one game: each event is checked, and then timed.

use boardwire_games::{Position, Seat};
use boardwire_protocol::request::InRoom;
use boardwire_protocol::{ErrorCode, Message, RoomId, Status};
use tokio::time::Instant;

use super::checker::Checker;
use super::finish::Finish;
use super::ledger::SharedLedger;
use super::tally::{Delay, Tally};

pub(super) struct Follower {
    pub room: RoomId,
    pub ledger: SharedLedger,
    /// `None` for a spectator.
    seat: Option<Seat>,
    /// `None` after a mismatch, since all that follows would be another.
    checker: Option<Checker>,
}

impl Follower {
    pub(super) fn new(ledger: SharedLedger, seat: Option<Seat>) -> Follower {
        let (room, checker) = (ledger.borrow().room, Checker::new(&ledger.borrow(), seat));
        Follower { room, ledger, seat, checker: Some(checker) }
    }

    /// The game so far, unless the server has departed from it.
    pub(super) fn position(&self) -> Option<&Position> {
        self.checker.as_ref().map(Checker::position)
    }

    pub(super) fn lose_touch(&mut self) {
        self.checker.iter_mut().for_each(|checker| checker.expect_state(&self.ledger.borrow()));
    }

    /// Takes in a message about this room, and returns whether the game is over.
    pub(super) fn hear(&mut self, message: &Message, tally: &mut Tally, now: Instant) -> bool {
        if let Some(checker) = &mut self.checker {
            let first_new_turn = checker.position().turn();
            let checked = checker.check(message, &self.ledger.borrow());
            match checked {
                Ok(()) => self.time(message, first_new_turn, tally, now),
                Err(mismatch) => self.mismatch(&format!("{mismatch:#}"), tally),
            }
        }
        let (result, ratings) = match message {
            Message::Ended(ended) => (Some(&ended.result), ended.ratings),
            Message::State(state) if state.status == Status::Finished => (state.result.as_ref(), state.ratings),
            _ => return false,
        };
        let Some(result) = result else { return true };
        self.ledger.borrow_mut().end(result.reason, tally, now);
        if let Some(finish) = self.position().map(|position| Finish::new(position.history(), result, ratings)) {
            let agreement = finish.agrees_with(self.ledger.borrow_mut().finish.get_or_insert_with(|| finish.clone()));
            agreement.unwrap_or_else(|difference| self.mismatch(&format!("it ended with {difference}"), tally));
        }
        true
    }

    /// Whether another bot has heard something of the game that this one has not.
    pub(super) fn is_behind(&self) -> bool {
        let ledger = self.ledger.borrow();
        ledger.has_ended() || self.position().is_some_and(|position| position.turn() < ledger.announced)
    }

    /// The server refused a request about this room, though a bot makes only those that the rules allow.
    pub(super) fn refused(&mut self, code: ErrorCode, tally: &mut Tally) {
        self.ledger.borrow_mut().had_a_mishap = true;
        let was_overtaken_by_ticks = code == ErrorCode::WrongTurn && self.ledger.borrow().is_real_time();
        if !was_overtaken_by_ticks && self.checker.is_some() {
            self.mismatch(&format!("a legal request was refused as {code:?}"), tally);
        }
    }

    /// Counts the turns that a spectator was still waiting for when the run ended.
    pub(super) fn give_up_watching(&self, tally: &mut Tally, now: Instant) {
        let (Some(position), ledger) = (self.position(), self.ledger.borrow()) else { return };
        for since in (position.turn()..=ledger.announced).filter_map(|turn| ledger.turn_due(turn)) {
            tally.time(Delay::Spectator, since, now);
        }
        tally.error("spectator_behind");
    }

    fn mismatch(&mut self, what: &str, tally: &mut Tally) {
        let turn = self.checker.take().map_or(0, |checker| checker.position().turn());
        tally.mismatch(format_args!("room {}, turn {turn}: {what}", self.room));
    }

    fn time(&self, message: &Message, first_new_turn: u32, tally: &mut Tally, now: Instant) {
        let (Some(position), mut ledger) = (self.position(), self.ledger.borrow_mut()) else { return };
        ledger.announced = ledger.announced.max(position.turn());
        // Turns that come in a `state` were missed by arriving late or by dropping, not delayed by the server.
        if let Message::Moved(moved) = message {
            let (delay, since) = match self.seat {
                Some(_) => (Delay::Tick, ledger.tick_due(moved.turn)),
                None => (Delay::Spectator, ledger.turn_due(moved.turn)),
            };
            since.into_iter().for_each(|since| tally.time(delay, since, now));
        }
        let Some(seat) = self.seat else { return };
        // A stranger's connection cannot be seen from here, so the echo of the bot's own move stands in for it.
        let mover = if ledger.ours[seat.other()] { seat.other() } else { seat };
        for turn in first_new_turn..position.turn() {
            let played = position.history()[turn as usize][mover];
            if played == ledger.move_of(mover, turn) {
                ledger.deliver(mover, turn, tally, now);
            } else {
                ledger.miss(mover, turn, played);
            }
        }
        let has_chosen_in_secret = match message {
            Message::Committed(committed) => committed.seat == mover,
            Message::State(state) => state.status == Status::Playing && !state.to_move.contains(&mover),
            _ => false,
        };
        if has_chosen_in_secret {
            ledger.deliver(mover, position.turn(), tally, now);
        }
    }
}

pub(super) fn in_room(room: RoomId) -> InRoom {
    InRoom::new(room.to_string())
}
