//! A finished game, and the conversions between it and a room.

use boardwire_games::opening::Step;
use boardwire_games::{GameKind, Outcome, Reason, Seat, Turn};
use boardwire_protocol::{RatingChange, RoomId};

use super::event::{Ending, Event, Fact};
use super::occupant::Occupant;
use super::opening_rule::starting_seat;
use super::settings::{Origin, Settings};
use super::takebacks::Takebacks;
use super::{Cause, Inconsistent, Room};
use crate::support::time::{Timestamp, UnixMs};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub room: RoomId,
    pub settings: Settings,
    pub seats: [Occupant; 2],
    /// Every turn, the opening's included.
    pub history: Vec<Turn>,
    /// Under an opening rule. All else in the record is by the seats that these steps led to.
    pub opening_steps: Vec<Step>,
    /// Moves accepted for a turn that was never completed.
    pub unplayed: Turn,
    /// How many there were. `history` has only the moves that stood.
    pub takebacks: u32,
    pub outcome: Outcome,
    pub forfeit_cause: Option<Cause>,
    /// What went wrong in a game file.
    pub fault: Option<String>,
    pub clocks: [u32; 2],
    pub ratings: Option<[RatingChange; 2]>,
    pub started_at: UnixMs,
    pub ended_at: UnixMs,
    pub next_room: Option<RoomId>,
    /// For a game that never began: whether each player declined it or did not come.
    pub called_off_by: Option<[bool; 2]>,
}

impl Record {
    pub(crate) fn starting_seat(&self, seat: Seat) -> Seat {
        starting_seat(&self.opening_steps, seat)
    }

    /// An aborted game is kept, but counts towards no rating or total.
    pub(crate) fn counts(&self) -> bool {
        self.outcome.reason != Reason::Aborted
    }

    /// A bot that the server could not run may lose a tournament's point, but no rating.
    pub(crate) fn moves_ratings(&self) -> bool {
        self.settings.rated && self.counts() && self.forfeit_cause != Some(Cause::CannotRun)
    }
}

impl Room {
    /// The record that `events` and then `ending` would leave. A game that never began leaves one only if a back end
    /// arranged it, and so awaits its result.
    pub(crate) fn record_after(&self, events: &[Event], ending: &Ending, ended_at: UnixMs) -> Option<Record> {
        let last_turn = events.iter().find_map(|event| match event.fact() {
            Some(&Fact::Played { moves, .. }) => Some(moves),
            _ => None,
        });
        let started_at = self.started_at.or((self.settings.origin == Origin::Service).then_some(ended_at))?;
        let has_begun = self.started_at.is_some();
        let occupant = |seat| self.occupant(seat).or(self.reserved_for(seat)).cloned();
        Some(Record {
            room: self.id,
            settings: Settings { public: self.settings.public && has_begun, key: None, ..self.settings.clone() },
            seats: [occupant(Seat::First)?, occupant(Seat::Second)?],
            history: self.turns().chain(last_turn).collect(),
            opening_steps: self.position.opening_steps().to_vec(),
            unplayed: if last_turn.is_some() { [None; 2] } else { self.pending },
            takebacks: self.takebacks(),
            outcome: ending.outcome.clone(),
            forfeit_cause: ending.forfeit_cause,
            fault: ending.fault.clone(),
            clocks: ending.clocks,
            ratings: ending.ratings,
            started_at,
            // The system clock can be set back during a game.
            ended_at: ended_at.max(started_at),
            next_room: None,
            called_off_by: (!has_begun).then_some(ending.aborted_by),
        })
    }

    pub(crate) fn from_record(game: GameKind, record: Record, now: Timestamp) -> Result<Room, Inconsistent> {
        let (forfeit_cause, fault) = (record.forfeit_cause, record.fault.clone());
        let (starting_seats, steps) = (Seat::BOTH.map(|seat| record.starting_seat(seat)), record.opening_steps);
        let takebacks = Takebacks::counted(record.takebacks);
        let Record {
            room, settings, seats, history, unplayed, outcome, clocks, ratings, started_at, next_room, ..
        } = record;
        let opening_turns = settings.opening.len() + steps.iter().map(|step| step.stones().len()).sum::<usize>();
        let turns = history.into_iter().skip(opening_turns).map(|moves| Fact::Played { moves, clocks });
        let steps = steps.into_iter().map(|Step { choice, cells, .. }| Fact::Stepped { choice, cells, clocks });
        let seated =
            starting_seats.into_iter().zip(seats).map(|(seat, it)| Fact::Seated { seat, occupant: Box::new(it) });
        let facts = [Fact::Opened(Box::new(settings))].into_iter().chain(seated);
        let facts = facts.chain([Fact::Started { at: started_at }]).chain(steps).chain(turns);

        let mut room = Room::restore(room, game, facts.collect(), now)?;
        room.takebacks = takebacks;
        for seat in Seat::BOTH {
            if let Some(chosen) = unplayed[seat] {
                room.apply(&Event::Chose { seat, chosen, spent_ms: 0 }, now);
            }
        }
        let ending =
            Ending { outcome, forfeit_cause, fault, full_fault: None, clocks, aborted_by: [false; 2], ratings };
        room.apply(&Event::Ended(ending), now);
        if let Some(next_room) = next_room {
            room.apply(&Event::Rematched(next_room), now);
        }
        Ok(room)
    }
}
