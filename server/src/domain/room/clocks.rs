//! The seats' clocks. They are computed from when the turn began, never ticked.

use boardwire_games::{Clock, Seat};

use crate::support::time::Timestamp;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Clocks {
    control: Clock,
    /// What each seat had when the turn began. This is the value that is stored.
    pub banked: [u32; 2],
    pub turn_began: Timestamp,
    /// The time that a seat took over this turn, once it has chosen its move.
    spent: [Option<u32>; 2],
    /// Each seat's network delay, which is not charged to its clock.
    pub lag: [u32; 2],
    /// Whether a real-time game is under way.
    pub ticking: bool,
    /// After a restart or an interruption: when to stop waiting for the players.
    pub resume_at: Option<Timestamp>,
    /// After a failed write: when to try another.
    pub retry_at: Option<Timestamp>,
}

impl Clocks {
    pub(super) fn new(control: Clock, now: Timestamp) -> Clocks {
        let banked = [control.starting_ms(); 2];
        Clocks {
            control,
            banked,
            turn_began: now,
            spent: [None; 2],
            lag: [0; 2],
            ticking: false,
            resume_at: None,
            retry_at: None,
        }
    }

    /// Whether time is stopped through no fault of the players.
    pub(super) fn is_held(&self) -> bool {
        self.resume_at.is_some() || self.retry_at.is_some()
    }

    /// `counting_until` is the present for a seat whose clock is running.
    pub(super) fn remaining(&self, seat: Seat, counting_until: Option<Timestamp>) -> u32 {
        let spent = self.spent[seat].or(counting_until.map(|now| now.ms_since(self.turn_began)));
        self.banked[seat].saturating_sub(spent.unwrap_or(0))
    }

    pub(super) fn runs_out_at(&self, seat: Seat) -> Timestamp {
        self.turn_began + self.banked[seat]
    }

    /// What each seat has once the turn is played, `last` being the seat that completes it after `spent_ms`.
    pub(super) fn after_turn(&self, last: Seat, spent_ms: u32) -> [u32; 2] {
        let Clock::Increment { increment_ms, .. } = self.control else { return self.banked };
        Seat::BOTH.map(|seat| match if seat == last { Some(spent_ms) } else { self.spent[seat] } {
            Some(spent) => self.banked[seat].saturating_sub(spent).saturating_add(increment_ms),
            None => self.banked[seat],
        })
    }

    pub(super) fn stop_seat(&mut self, seat: Seat, spent_ms: u32) {
        self.spent[seat] = Some(spent_ms);
    }

    pub(super) fn stopped_after(&self, seat: Seat) -> Option<u32> {
        self.spent[seat]
    }

    /// Between two turns.
    pub(super) fn exchange_seats(&mut self) {
        self.banked.reverse();
        self.lag.reverse();
    }

    pub(super) fn start_ticking(&mut self, now: Timestamp) {
        self.ticking = true;
        self.turn_began = now;
    }

    pub(super) fn next_turn(&mut self, banked: [u32; 2], now: Timestamp) {
        // Ticks keep to their schedule, unless catching up would leave the players no time to react.
        let tick = self.control.starting_ms();
        let scheduled = self.turn_began + tick;
        self.turn_began = if self.ticking && now < scheduled + tick { scheduled } else { now };
        self.banked = banked;
        self.spent = [None; 2];
    }

    pub(super) fn stop(&mut self, remaining: [u32; 2]) {
        *self = Clocks { banked: remaining, ..Clocks::new(self.control, self.turn_began) };
    }

    pub(super) fn restart_turn(&mut self, now: Timestamp) {
        self.turn_began = now;
    }
}
