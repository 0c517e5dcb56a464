//! A room under an opening rule: the steps, and the exchanges of seats that they cause.
//!
//! Whatever outlasts an exchange outside the room, such as a tournament's pairing, names a player by their starting seat.

use boardwire_games::opening::{Choice, Step};
use boardwire_games::{Cell, IllegalMove, Seat};
use boardwire_protocol::{Error, ErrorCode, Offer};
use serde::{Deserialize, Serialize};

use super::Room;
use super::event::{Event, Fact};
use crate::support::errors::not_allowed;
use crate::support::time::Timestamp;

/// A step as a player asks for it. Its JSON passes between nodes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StepRequest {
    /// How many steps come before it.
    pub number: u64,
    /// `None` leaves the step to the server's engine.
    pub choice: Option<Choice>,
    pub cells: Vec<Cell>,
}

/// Turns a seat after these steps into the seat that its player started on, and the other way round.
pub(super) fn starting_seat(steps: &[Step], seat: Seat) -> Seat {
    if steps.first().is_some_and(|first| first.seat == Seat::Second) { seat.other() } else { seat }
}

impl Room {
    pub(crate) fn starting_seat(&self, seat: Seat) -> Seat {
        starting_seat(self.position.opening_steps(), seat)
    }

    pub(crate) fn present_seat(&self, starting_seat: Seat) -> Seat {
        self.starting_seat(starting_seat)
    }

    pub(crate) fn steps_taken(&self) -> u64 {
        self.position.opening_steps().len() as u64
    }

    /// How many of the first turns were no one's moves: a fixed opening's, or the stones that steps placed.
    pub(crate) fn opening_turns(&self) -> usize {
        self.settings.opening.len() + self.position.opening_stones()
    }

    /// The seat whose step the server's engine is to choose.
    pub(crate) fn seat_left_to_the_engine(&self) -> Option<Seat> {
        let is_left = |&seat: &Seat| self.lacks_move_from(seat) && !self.can_be_late(seat);
        self.position.is_in_opening().then(|| Seat::BOTH.into_iter().find(is_left)).flatten()
    }

    pub(super) fn take_step(
        &self,
        seat: Seat,
        StepRequest { number, choice, cells }: StepRequest,
        thinking_ms: Option<u32>,
        now: Timestamp,
    ) -> Result<Vec<Event>, Error> {
        if choice.is_none() && !self.occupant(seat).is_some_and(|occupant| occupant.bot) {
            return Err(not_allowed("only a bot may leave its choice to the server's engine"));
        }
        let is_this_one =
            |taken: &Step| taken.seat == seat && choice.is_none_or(|it| (it, &cells) == (taken.choice, &taken.cells));
        if usize::try_from(number).ok().and_then(|it| self.position.opening_steps().get(it)).is_some_and(is_this_one) {
            return Ok(Vec::new());
        }
        self.check_awaits_step(seat, number)?;

        // A clock that was stopped for the engine is not charged for the wait for a worker.
        let stopped_after = self.clocks.stopped_after(seat);
        let thinking_ms = thinking_ms.or(stopped_after.and(Some(0)));
        let spent_ms = stopped_after.unwrap_or(0).saturating_add(self.time_to_charge(seat, thinking_ms, now));
        let Some(choice) = choice else { return Ok(vec![Event::LeftToTheEngine { seat, spent_ms }]) };
        self.position.check_step(choice, &cells)?;
        // Before the step, which may change what the seat means.
        let mut events = self.withdraw(seat.other(), Offer::Draw);
        events.push(Fact::Stepped { choice, cells, clocks: self.clocks_after(seat, spent_ms) }.into());
        Ok(events)
    }

    fn check_awaits_step(&self, seat: Seat, number: u64) -> Result<(), Error> {
        self.require_play()?;
        let current = self.steps_taken();
        if number != current && self.settings.opening_rule.is_some() {
            Err(Error::new(ErrorCode::WrongTurn, format!("the opening is at step {current}, not {number}")))
        } else if !self.position.is_in_opening() {
            Err(IllegalMove::MoveExpected.into())
        } else if !self.position.awaits(seat) {
            Err(IllegalMove::NotYourTurn.into())
        } else {
            Ok(())
        }
    }

    /// An illegal step changes nothing.
    pub(super) fn apply_step(
        &mut self,
        choice: Choice,
        cells: &[Cell],
        clocks: [u32; 2],
        now: Timestamp,
    ) -> Result<(), IllegalMove> {
        let acted = Seat::BOTH.map(|seat| self.position.awaits(seat));
        let exchanges_seats = self.position.exchanges_seats(choice);
        self.position.play_step(choice, cells)?;
        self.note_actions(acted, clocks, now);
        // Whoever has seen the first stones is on the clock, and can no longer abort.
        self.moved = [true; 2];
        if exchanges_seats {
            self.exchange_seats();
        }
        Ok(())
    }

    fn exchange_seats(&mut self) {
        self.seats.reverse();
        self.absent_since.reverse();
        self.clocks.exchange_seats();
        self.offers.exchange_seats();
    }
}
