//! The seats' clocks. They are computed from when the turn began, never ticked.

use boardwire_games::{Clock, Seat};

use crate::support::time::Timestamp;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Clocks {
    control: Clock,
    /// What each seat had when the turn began. This is the value that is stored.
    banked: [u32; 2],
    turn_began: Timestamp,
    /// What a seat that has already chosen used of this turn.
    spent: [Option<u32>; 2],
    /// What a move of each seat's spends on the network.
    lag: [u32; 2],
    /// Whether a real-time game is under way.
    ticking: bool,
    /// After a restart: when to stop waiting for the players.
    patience_ends: Option<Timestamp>,
    /// After a failed write: when to try another.
    retry_at: Option<Timestamp>,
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
            patience_ends: None,
            retry_at: None,
        }
    }

    pub(super) fn turn_began(&self) -> Timestamp {
        self.turn_began
    }

    pub(super) fn is_ticking(&self) -> bool {
        self.ticking
    }

    pub(super) fn patience_ends(&self) -> Option<Timestamp> {
        self.patience_ends
    }

    pub(super) fn retry_at(&self) -> Option<Timestamp> {
        self.retry_at
    }

    /// Whether time is stopped through no fault of the players.
    pub(super) fn is_held(&self) -> bool {
        self.patience_ends.is_some() || self.retry_at.is_some()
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

    pub(super) fn lag(&self, seat: Seat) -> u32 {
        self.lag[seat]
    }

    pub(super) fn credit_lag(&mut self, lag: [u32; 2]) {
        self.lag = lag;
    }

    pub(super) fn banked(&self) -> [u32; 2] {
        self.banked
    }

    pub(super) fn stop_seat(&mut self, seat: Seat, spent_ms: u32) {
        self.spent[seat] = Some(spent_ms);
    }

    pub(super) fn start_ticking(&mut self, now: Timestamp) {
        self.ticking = true;
        self.turn_began = now;
    }

    pub(super) fn stop_ticking(&mut self) {
        self.ticking = false;
    }

    pub(super) fn next_turn(&mut self, banked: [u32; 2], now: Timestamp) {
        // Ticks keep to their schedule, unless that would make up for a delay with a step no one could react to.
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

    pub(super) fn wait_for_players(&mut self, until: Option<Timestamp>) {
        self.patience_ends = until;
    }

    pub(super) fn wait_for_storage(&mut self, retry_at: Option<Timestamp>) {
        self.retry_at = retry_at;
    }
}
