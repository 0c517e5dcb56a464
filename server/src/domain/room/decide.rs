//! What a room does with each command. Nothing here changes the room.

use boardwire_games::{IllegalMove, Move, Outcome, Position, Reason, Seat, Turn};
use boardwire_protocol::{Error, ErrorCode, Offer, Status};

use super::event::{Ending, Event, Fact};
use super::occupant::Occupant;
use super::view::public_fault;
use super::{Cause, Room, StepRequest};
use crate::support::errors::account_required;
use crate::support::time::{Timestamp, UnixMs};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Take the free seat.
    Sit {
        occupant: Occupant,
        at: UnixMs,
    },
    /// Begin the game if it is ready to.
    Start {
        at: UnixMs,
    },
    Leave(Seat),
    /// `thinking_ms` is given for a bot that the server runs, which is charged only for the time it held a worker.
    Move {
        seat: Seat,
        turn: u64,
        chosen: Move,
        /// The count of takebacks that it was chosen after, if its sender says.
        takebacks: Option<u32>,
        thinking_ms: Option<u32>,
    },
    /// `thinking_ms` is given when the server's engine chose it.
    Step {
        seat: Seat,
        step: StepRequest,
        thinking_ms: Option<u32>,
    },
    Resign(Seat),
    Forfeit(Seat, Cause),
    /// Abort a game in play, through no fault of its players.
    CallOff(Cause),
    Offer(Seat, Offer),
    /// With the count of takebacks that the player knew of, if they say.
    OfferTakeback(Seat, Option<u32>),
    Decline(Seat, Offer),
    WithdrawRematch(Seat),
    /// The player has chosen to stop following the finished game.
    WalkAway(Seat),
    Presence {
        seat: Seat,
        connected: bool,
    },
    /// The server has been out of touch with a player of a game in play.
    Interrupt,
}

type Decision = Result<Vec<Event>, Error>;

impl Room {
    /// Deadlines up to `now` must already have expired. No events means success with nothing to do.
    pub(crate) fn decide(&self, command: Command, now: Timestamp) -> Decision {
        match command {
            Command::Sit { occupant, at } => self.sit(occupant, at),
            Command::Start { at } => {
                let ready = self.status() == Status::Waiting && self.free_seat().is_none() && self.no_one_is_missed();
                Ok(ready.then_some(Fact::Started { at }.into()).into_iter().collect())
            }
            Command::Leave(seat) => self.leave(seat, now),
            Command::Move { seat, turn, chosen, .. } if self.accepted_move(seat, turn) == Some(chosen) => {
                Ok(Vec::new())
            }
            Command::Move { seat, turn, chosen, takebacks, thinking_ms } => {
                self.require_play()?;
                self.check_is_not_stale(turn, chosen, takebacks)?;
                self.make_move(seat, turn, chosen, thinking_ms, now)
            }
            Command::Step { seat, step, thinking_ms } => self.take_step(seat, step, thinking_ms, now),
            Command::Resign(seat) => self.resign(seat, now),
            Command::Forfeit(seat, cause) => {
                self.end_for(cause, Outcome::new(Some(seat.other()), Reason::Forfeit), now)
            }
            Command::CallOff(cause) => self.end_for(cause, Outcome::new(None, Reason::Aborted), now),
            Command::Offer(seat, offer) => self.offer(seat, offer, now),
            Command::OfferTakeback(seat, takebacks) => self.offer_takeback(seat, takebacks, now),
            Command::Decline(seat, offer) => Ok(self.decline(seat, offer)),
            Command::WithdrawRematch(seat) => Ok(self.withdraw(seat, Offer::Rematch)),
            Command::WalkAway(seat) => {
                let unanswered = self.withdraw(seat.other(), Offer::Rematch);
                Ok([self.presence(seat, false), unanswered, vec![Event::WalkedAway(seat)]].concat())
            }
            Command::Presence { seat, connected } => Ok(self.presence(seat, connected)),
            Command::Interrupt if self.absent_since == [None; 2] => Ok(vec![Event::Interrupted, Event::Resumed]),
            Command::Interrupt => Ok(vec![Event::Interrupted]),
        }
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.seats[seat].is_none())
    }

    pub(crate) fn is_waiting_for_its_host(&self) -> bool {
        self.status() == Status::Waiting && !self.host_is_present()
    }

    fn host_is_present(&self) -> bool {
        self.settings.host().is_none_or(|host| self.absent_since[host].is_none())
    }

    /// Whether the game must not start until this seat's player is back. Under an opening rule that goes for both,
    /// since one who is absent may have only a client that cannot play it.
    pub(super) fn is_missed(&self, seat: Seat) -> bool {
        self.absent_since[seat].is_some()
            && (self.settings.host() == Some(seat) || self.settings.opening_rule.is_some())
    }

    fn no_one_is_missed(&self) -> bool {
        !Seat::BOTH.into_iter().any(|seat| self.is_missed(seat))
    }

    pub(super) fn require_play(&self) -> Result<(), Error> {
        match self.status() {
            Status::Waiting => Err(Error::new(ErrorCode::NotStarted, "the game has not started")),
            Status::Playing => Ok(()),
            Status::Finished => Err(IllegalMove::GameOver.into()),
        }
    }

    fn sit(&self, occupant: Occupant, at: UnixMs) -> Decision {
        let seat = self.seat_to_take(occupant.id)?;
        if self.settings.rated && occupant.guest {
            return Err(account_required());
        }
        let mut events = vec![Fact::Seated { seat, occupant: Box::new(occupant) }.into()];
        if self.seats[seat.other()].is_some() && self.no_one_is_missed() {
            events.push(Fact::Started { at }.into());
        }
        Ok(events)
    }

    fn leave(&self, seat: Seat, now: Timestamp) -> Decision {
        match self.status() {
            Status::Waiting if self.settings.host() == Some(seat) => Ok(self.abort([false; 2], now)),
            Status::Waiting if self.reserved_for(seat).is_some() => Ok(self.decline_invitation(seat, now)),
            Status::Waiting => Ok(vec![Fact::Unseated { seat }.into()]),
            Status::Playing => Err(Error::new(ErrorCode::AlreadyPlaying, "your game is in play; resign to leave it")),
            Status::Finished => Ok(self.withdraw(seat, Offer::Rematch)),
        }
    }

    fn make_move(&self, seat: Seat, turn: u64, chosen: Move, thinking_ms: Option<u32>, now: Timestamp) -> Decision {
        let current = u64::from(self.turn());
        let real_time = self.settings.clock.is_real_time();
        // A key pressed just before a tick may arrive just after it.
        let just_missed = real_time && current.checked_sub(1) == Some(turn);
        if turn != current && !just_missed {
            return Err(Error::new(ErrorCode::WrongTurn, format!("the game is at turn {current}, not {turn}")));
        }
        if self.pending[seat].is_some() && just_missed {
            return Ok(Vec::new());
        }
        if self.pending[seat].is_some() && !real_time {
            return Err(Error::new(ErrorCode::AlreadyMoved, "you have already moved this turn"));
        }
        self.position.check(seat, chosen)?;

        let spent_ms = self.time_to_charge(seat, thinking_ms, now);
        if real_time || self.lacks_move_from(seat.other()) {
            return Ok(vec![Event::Chose { seat, chosen, spent_ms }]);
        }
        let mut moves = self.pending;
        moves[seat] = Some(chosen);
        Ok(self.play(moves, self.clocks_after(seat, spent_ms))?)
    }

    pub(super) fn time_to_charge(&self, seat: Seat, thinking_ms: Option<u32>, now: Timestamp) -> u32 {
        let elapsed = thinking_ms.unwrap_or_else(|| now.ms_since(self.clocks.turn_began + self.clocks.lag[seat]));
        if self.clocks_are_running() { elapsed } else { 0 }
    }

    /// What each seat has once `seat` has completed the turn or the step.
    pub(super) fn clocks_after(&self, seat: Seat, spent_ms: u32) -> [u32; 2] {
        if self.is_on_the_clock() { self.clocks.after_turn(seat, spent_ms) } else { self.clocks.banked }
    }

    fn accepted_move(&self, seat: Seat, turn: u64) -> Option<Move> {
        let turn = usize::try_from(turn).ok().filter(|&turn| turn >= self.opening_turns())?;
        if turn == self.turn() as usize { self.pending[seat] } else { self.turns().nth(turn)?[seat] }
    }

    pub(super) fn play(&self, moves: Turn, clocks: [u32; 2]) -> Result<Vec<Event>, IllegalMove> {
        if self.settings.is_of_a_file() {
            return Ok(vec![Event::TurnReady { moves, clocks }]);
        }
        let outcome = self.position.outcome_after(moves)?;
        Ok(self.turn_and_its_effects(Fact::Played { moves, clocks }.into(), &moves, clocks, outcome))
    }

    /// The events of an [`Event::TurnReady`], once playing it has led to `next`. A turn with a fault is not stored.
    pub(crate) fn adopt_turn(&self, next: Position, moves: Turn, clocks: [u32; 2]) -> Vec<Event> {
        if next.fault().is_some() {
            return self.end_as_decided(&next, clocks);
        }
        let outcome = next.outcome().cloned();
        let turn = Event::Computed { played: Fact::Played { moves, clocks }, position: Box::new(next) };
        self.turn_and_its_effects(turn, &moves, clocks, outcome)
    }

    fn turn_and_its_effects(
        &self,
        turn: Event,
        moves: &Turn,
        clocks: [u32; 2],
        outcome: Option<Outcome>,
    ) -> Vec<Event> {
        let mut events = vec![turn];
        if let Some(outcome) = outcome {
            events.extend(self.finish(outcome, clocks, [false; 2]));
        } else {
            events.extend(self.offers.lapsing_with(moves));
        }
        events
    }

    /// Ends the game with the outcome that a game file's position has reached without a turn to store.
    pub(super) fn end_as_decided(&self, position: &Position, clocks: [u32; 2]) -> Vec<Event> {
        let outcome = position.outcome().cloned().unwrap_or(Outcome::new(None, Reason::Aborted));
        let mut events = self.finish(outcome, clocks, [false; 2]);
        if let (Some(Event::Ended(ending)), Some(words)) = (events.last_mut(), public_fault(position)) {
            (ending.forfeit_cause, ending.fault) = (Some(Cause::GameFault), Some(words));
            ending.full_fault = position.fault().cloned();
        }
        events
    }

    fn resign(&self, seat: Seat, now: Timestamp) -> Decision {
        self.require_play()?;
        let both_have_moved = Seat::BOTH.into_iter().all(|seat| self.moved[seat] || self.pending[seat].is_some());
        let is_moving_again = self.moved[seat] && self.clocks_are_running();
        Ok(if both_have_moved || is_moving_again || !self.may_abort(seat) {
            self.end(Outcome::new(Some(seat.other()), Reason::Resigned), now)
        } else {
            self.abort(Seat::BOTH.map(|other| other == seat), now)
        })
    }

    /// Whether `seat` may still call off a game that has barely begun. In a rated game file it may not once it could know
    /// that it stands badly: it has seen its deal, or the other seat has had a run of moves.
    pub(super) fn may_abort(&self, seat: Seat) -> bool {
        let is_rated_file = self.settings.rated && self.settings.is_of_a_file();
        let other_has_moved_twice = || self.turns().filter_map(|turn| turn[seat.other()]).nth(1).is_some();
        let knows_too_much = is_rated_file && (self.position.kind().has_secrets() || other_has_moved_twice());
        self.settings.tournament().is_none() && !knows_too_much
    }

    fn presence(&self, seat: Seat, connected: bool) -> Vec<Event> {
        if connected == self.absent_since[seat].is_none() {
            return Vec::new();
        }
        let mut events = vec![Event::Presence { seat, connected }];
        if connected && self.absent_since[seat.other()].is_none() && self.clocks.resume_at.is_some() {
            events.push(Event::Resumed);
        }
        // Otherwise the opponent could accept it, and start a game that the absent player would lose without seeing.
        if !connected {
            events.extend(self.withdraw(seat, Offer::Rematch));
        }
        events
    }

    fn end_for(&self, cause: Cause, outcome: Outcome, now: Timestamp) -> Decision {
        self.require_play()?;
        let mut events = self.end(outcome, now);
        if let Some(Event::Ended(ending)) = events.last_mut() {
            ending.forfeit_cause = Some(cause);
        }
        Ok(events)
    }

    pub(super) fn end(&self, outcome: Outcome, now: Timestamp) -> Vec<Event> {
        self.finish(outcome, self.remaining(now), [false; 2])
    }

    pub(super) fn abort(&self, aborted_by: [bool; 2], now: Timestamp) -> Vec<Event> {
        self.finish(Outcome::new(None, Reason::Aborted), self.remaining(now), aborted_by)
    }

    fn finish(&self, outcome: Outcome, clocks: [u32; 2], aborted_by: [bool; 2]) -> Vec<Event> {
        let lapsing = self.offers.active.iter().filter(|_| outcome.reason != Reason::Agreed);
        let mut events: Vec<_> = lapsing.map(|open| Event::Withdrawn { seat: open.seat, offer: open.offer }).collect();
        events.push(Event::Ended(Ending {
            outcome,
            forfeit_cause: None,
            fault: None,
            full_fault: None,
            clocks,
            aborted_by,
            ratings: None,
        }));
        events
    }
}
