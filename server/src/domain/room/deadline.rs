//! A room's timers: when the next one is due, and which events it causes.

use boardwire_games::{Outcome, Reason, Seat};
use boardwire_protocol::{Offer, Status};

use super::Room;
use super::event::{Event, Fact};
use crate::support::time::Timestamp;

pub(super) const ABSENCE_MS: u32 = 60_000;
pub(super) const RETRY_MS: u32 = 500;
const WAITING_ROOM_MS: u32 = 15 * 60_000;
const SIMULTANEOUS_DRAW_OFFER_MS: u32 = 10_000;

/// When two fall on the same instant, the one listed first happens first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Due {
    RetryWrite,
    NoOneCame,
    /// A game file was over as it was set up, or failed as it was replayed.
    Decided,
    FirstMove,
    Tick,
    Flag,
    Absence(Seat),
    Resume,
    DrawOfferLapses(Seat),
}

impl Room {
    /// When [`Room::expire`] next has something to do.
    pub(crate) fn deadline(&self) -> Option<Timestamp> {
        self.next_due().map(|(at, _)| at)
    }

    /// The events of the next deadline, as of that deadline, however late it is noticed.
    pub(crate) fn expire(&self) -> Vec<Event> {
        let Some((at, due)) = self.next_due() else { return Vec::new() };
        match due {
            Due::RetryWrite => vec![Fact::Recovered.into()],
            Due::NoOneCame => self.abort(self.unanswered_invitations(), at),
            Due::Decided => self.end_as_decided(&self.position, self.clocks.banked),
            Due::FirstMove => self.miss_first_move(at),
            Due::Tick => self.tick(at),
            Due::Flag => {
                let flagged = Seat::BOTH.map(|seat| self.flag_falls_at(seat) == Some(at));
                Outcome::from_losses(flagged, Reason::Timeout).map_or_else(Vec::new, |outcome| self.end(outcome, at))
            }
            Due::Absence(seat) if self.absent_since[seat.other()].is_some() => self.abort([false; 2], at),
            // The opener's time for the first step is longer than an absence may last.
            Due::Absence(seat) if self.position.is_in_opening() && self.steps_taken() == 0 && self.may_abort(seat) => {
                self.abort(Seat::BOTH.map(|other| other == seat), at)
            }
            Due::Absence(seat) => self.end(Outcome::new(Some(seat.other()), Reason::Abandoned), at),
            Due::Resume => vec![Event::Resumed],
            Due::DrawOfferLapses(seat) => vec![Event::Withdrawn { seat, offer: Offer::Draw }],
        }
    }

    /// Whether a move that came in time would change what happens at the next deadline.
    pub(crate) fn is_waiting_for_a_move(&self) -> bool {
        matches!(self.next_due(), Some((_, Due::FirstMove | Due::Tick | Due::Flag)))
    }

    fn next_due(&self) -> Option<(Timestamp, Due)> {
        if let Some(retry_at) = self.clocks.retry_at {
            return Some((retry_at, Due::RetryWrite));
        }
        match self.status() {
            Status::Waiting => Some((self.stops_waiting_at(), Due::NoOneCame)),
            Status::Finished => None,
            Status::Playing if self.position.outcome().is_some() => Some((self.clocks.turn_began, Due::Decided)),
            Status::Playing => {
                let of_the_room = [
                    (self.first_move_due_at(), Due::FirstMove),
                    (self.tick_at(), Due::Tick),
                    (self.clocks.resume_at, Due::Resume),
                ];
                let of_each_seat = Seat::BOTH.into_iter().flat_map(|seat| {
                    [
                        (self.flag_falls_at(seat), Due::Flag),
                        (self.forfeits_at(seat), Due::Absence(seat)),
                        (self.draw_offer_lapses_at(seat), Due::DrawOfferLapses(seat)),
                    ]
                });
                of_the_room.into_iter().chain(of_each_seat).filter_map(|(at, due)| Some((at?, due))).min()
            }
        }
    }

    pub(super) fn stops_waiting_at(&self) -> Timestamp {
        self.opened_at + WAITING_ROOM_MS
    }

    /// A bot that the server runs is never late: it may be waiting for a worker, and keeps to its time once it has one.
    /// Nor is one that has left its step to the engine.
    pub(super) fn can_be_late(&self, seat: Seat) -> bool {
        self.lacks_move_from(seat) && !self.is_server_bot(seat) && self.clocks.stopped_after(seat).is_none()
    }

    pub(super) fn awaits_a_first_move(&self) -> bool {
        !self.is_on_the_clock() && Seat::BOTH.into_iter().any(|seat| self.can_be_late(seat))
    }

    pub(super) fn first_move_due_at(&self) -> Option<Timestamp> {
        let counting = self.awaits_a_first_move() && !self.clocks.is_held();
        counting.then(|| self.clocks.turn_began + self.settings.first_move_limit_ms())
    }

    fn tick_at(&self) -> Option<Timestamp> {
        (self.clocks.ticking && self.clocks_are_running()).then(|| self.clocks.runs_out_at(Seat::First))
    }

    fn flag_falls_at(&self, seat: Seat) -> Option<Timestamp> {
        let can_flag = self.clocks_are_running() && !self.settings.clock.is_real_time() && self.can_be_late(seat);
        // When both seats are late, both get the larger lag, so that a slower network cannot turn a draw into a win.
        let grace = Seat::BOTH.into_iter().filter(|&seat| self.can_be_late(seat)).map(|seat| self.clocks.lag[seat]);
        can_flag.then(|| self.clocks.runs_out_at(seat) + grace.max().unwrap_or(0))
    }

    pub(super) fn forfeits_at(&self, seat: Seat) -> Option<Timestamp> {
        self.absent_since[seat].filter(|_| self.status() == Status::Playing).map(|since| since + ABSENCE_MS)
    }

    fn draw_offer_lapses_at(&self, seat: Seat) -> Option<Timestamp> {
        let active = self.offers.find(seat, Offer::Draw)?;
        Seat::BOTH
            .into_iter()
            .all(|seat| self.position.awaits(seat))
            .then(|| active.made_at + SIMULTANEOUS_DRAW_OFFER_MS)
    }

    /// A restored real-time game also waits for first moves. Missing one there loses, or a player could escape a loss.
    fn miss_first_move(&self, at: Timestamp) -> Vec<Event> {
        let late = Seat::BOTH.map(|seat| self.can_be_late(seat));
        // Being connected makes no difference, or closing the page would be a way to abort.
        let may_abort = Seat::BOTH.into_iter().all(|seat| !late[seat] || self.may_abort(seat));
        let must_be_decided = self.moved == [true; 2] || !may_abort;
        match Outcome::from_losses(late, Reason::Timeout) {
            Some(outcome) if must_be_decided && outcome.winner.is_some() => self.end(outcome, at),
            _ => self.abort(late, at),
        }
    }

    fn tick(&self, at: Timestamp) -> Vec<Event> {
        let previous = self.position.last_turn().unwrap_or_default();
        let moves = Seat::BOTH.map(|seat| self.pending[seat].or(previous[seat]));
        self.play(moves, self.clocks.banked).unwrap_or_else(|_| self.abort([false; 2], at))
    }
}
