//! One bot's view of one game: each event is checked, and then timed.

use boardwire_games::Seat;
use boardwire_protocol::request::InRoom;
use boardwire_protocol::{ErrorCode, Message, RoomId, Status};
use tokio::time::Instant;

use super::checker::Checker;
use super::followed_game::FollowedGame;
use super::game_end::GameEnd;
use super::game_log::SharedGameLog;
use super::stats::{Delay, Stats};

pub(super) struct Follower {
    pub room: RoomId,
    pub log: SharedGameLog,
    /// `None` for a spectator.
    seat: Option<Seat>,
    /// `None` after a mismatch, since every later message would count as one too.
    checker: Option<Checker>,
}

impl Follower {
    pub(super) fn new(log: SharedGameLog, seat: Option<Seat>) -> Follower {
        let (room, checker) = (log.borrow().room, Checker::new(&log.borrow(), seat));
        Follower { room, log, seat, checker: Some(checker) }
    }

    /// The game so far, unless the server has departed from it.
    pub(super) fn game(&self) -> Option<&FollowedGame> {
        self.checker.as_ref().map(Checker::game)
    }

    pub(super) fn connection_lost(&mut self) {
        if let Some(checker) = &mut self.checker {
            checker.expect_state(&self.log.borrow());
        }
    }

    /// Takes in a message about this room, and returns whether the game is over.
    pub(super) fn handle_message(&mut self, message: &Message, stats: &mut Stats, now: Instant) -> bool {
        if let Some(checker) = &mut self.checker {
            let first_new_turn = checker.game().turn();
            let checked = checker.check(message, &self.log.borrow());
            match checked {
                Ok(()) => self.time(message, first_new_turn, stats, now),
                Err(mismatch) => self.mismatch(&format!("{mismatch:#}"), stats),
            }
        }
        let (result, ratings) = match message {
            Message::Ended(ended) => (Some(&ended.result), ended.ratings),
            Message::State(state) if state.status == Status::Finished => (state.result.as_ref(), state.ratings),
            _ => return false,
        };
        let Some(result) = result else { return true };
        self.log.borrow_mut().end(result.reason, stats, now);
        let ours = self.log.borrow().ours;
        let is_known = |game: &FollowedGame| Seat::BOTH.map(|seat| ours[seat] || !game.hides(seat, self.seat));
        if let Some(finish) = self.game().map(|game| GameEnd::new(game.turns(), is_known(game), result, ratings)) {
            let agreement = finish.agrees_with(self.log.borrow_mut().finish.get_or_insert_with(|| finish.clone()));
            agreement.unwrap_or_else(|difference| self.mismatch(&format!("it ended with {difference}"), stats));
        }
        true
    }

    /// Whether another bot has heard something of the game that this one has not.
    pub(super) fn is_behind(&self) -> bool {
        let log = self.log.borrow();
        log.has_ended() || self.game().is_some_and(|game| game.turn() < log.announced)
    }

    /// The server refused a request about this room, though a bot makes only those that the rules allow.
    pub(super) fn refused(&mut self, code: ErrorCode, stats: &mut Stats) {
        self.log.borrow_mut().was_disrupted = true;
        let was_overtaken_by_ticks = code == ErrorCode::WrongTurn && self.log.borrow().is_real_time();
        if !was_overtaken_by_ticks && self.checker.is_some() {
            self.mismatch(&format!("a legal request was refused as {code:?}"), stats);
        }
    }

    /// Counts the turns that a spectator was still waiting for when the run ended.
    pub(super) fn give_up_watching(&self, stats: &mut Stats, now: Instant) {
        let (Some(game), log) = (self.game(), self.log.borrow()) else { return };
        for since in (game.turn()..=log.announced).filter_map(|turn| log.turn_due(turn)) {
            stats.time(Delay::Spectator, since, now);
        }
        stats.error("spectator_behind");
    }

    fn mismatch(&mut self, what: &str, stats: &mut Stats) {
        let turn = self.checker.take().map_or(0, |checker| checker.game().turn());
        stats.mismatch(format_args!("room {}, turn {turn}: {what}", self.room));
    }

    fn time(&self, message: &Message, first_new_turn: u32, stats: &mut Stats, now: Instant) {
        let (Some(game), mut log) = (self.game(), self.log.borrow_mut()) else { return };
        log.announced = log.announced.max(game.turn());
        // Turns that come in a `state` were missed by arriving late or by dropping, not delayed by the server.
        if let Message::Moved(moved) = message {
            let (delay, since) = match self.seat {
                Some(_) => (Delay::Tick, log.tick_due(moved.turn)),
                None => (Delay::Spectator, log.turn_due(moved.turn)),
            };
            if let Some(since) = since {
                stats.time(delay, since, now);
            }
        }
        let Some(seat) = self.seat else { return };
        // An opponent from outside this run cannot be observed, so the echo of the bot's own move stands in for it.
        let mover = if log.ours[seat.other()] { seat.other() } else { seat };
        for turn in first_new_turn..game.turn() {
            let played = game.moves_of(turn).and_then(|moves| moves[mover]);
            if played == log.move_of(mover, turn) {
                log.deliver(mover, turn, stats, now);
            } else {
                log.miss(mover, turn, played);
            }
        }
        let has_chosen_in_secret = match message {
            Message::Committed(committed) => committed.seat == mover,
            Message::State(state) => state.status == Status::Playing && !state.to_move.contains(&mover),
            _ => false,
        };
        if has_chosen_in_secret {
            log.deliver(mover, game.turn(), stats, now);
        }
    }
}

pub(super) fn in_room(room: RoomId) -> InRoom {
    InRoom::new(room.to_string())
}
