//! Keeps time for a local game as a server would.

use std::time::Duration;

use boardwire_games::{Clock, Seat};
use tokio::time::Instant;

pub(super) struct Clocks {
    clock: Clock,
    /// Each seat's time when this turn began, or when it stopped.
    left_ms: [u32; 2],
    counting_since: [Option<Instant>; 2],
}

impl Clocks {
    pub(super) fn new(clock: Clock) -> Clocks {
        Clocks { clock, left_ms: [clock.starting_ms(); 2], counting_since: [None; 2] }
    }

    pub(super) fn start(&mut self, seat: Seat, now: Instant) {
        if !matches!(self.clock, Clock::Increment { .. }) {
            self.left_ms[seat] = self.clock.starting_ms();
        }
        self.counting_since[seat] = Some(now);
    }

    pub(super) fn stop(&mut self, seat: Seat, now: Instant) {
        self.left_ms[seat] = self.left_ms(seat, now);
        self.counting_since[seat] = None;
    }

    /// Stops `seat`'s clock because it has moved.
    pub(super) fn finish_move(&mut self, seat: Seat, now: Instant) {
        let was_counting = self.counting_since[seat].is_some();
        self.stop(seat, now);
        match self.clock {
            Clock::Increment { increment_ms, .. } if was_counting => self.left_ms[seat] += increment_ms,
            Clock::PerMove { per_move_ms } => self.left_ms[seat] = per_move_ms,
            _ => {}
        }
    }

    /// Each player's time goes with them to the other seat.
    pub(super) fn exchange_seats(&mut self) {
        self.left_ms.reverse();
        self.counting_since.reverse();
    }

    pub(super) fn left_ms(&self, seat: Seat, now: Instant) -> u32 {
        self.flag_time(seat).map_or(self.left_ms[seat], |flag| flag.saturating_duration_since(now).as_millis() as u32)
    }

    /// When the first clock runs out; `None` while none is counting.
    pub(super) fn deadline(&self) -> Option<Instant> {
        Seat::BOTH.into_iter().filter_map(|seat| self.flag_time(seat)).min()
    }

    pub(super) fn flag_time(&self, seat: Seat) -> Option<Instant> {
        Some(self.counting_since[seat]? + Duration::from_millis(self.left_ms[seat].into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_costs_its_time_and_earns_the_increment_once_the_clock_runs() {
        let mut clocks = Clocks::new(Clock::Increment { initial_ms: 10_000, increment_ms: 2_000 });
        let start = Instant::now();
        let later = start + Duration::from_secs(3);
        clocks.finish_move(Seat::First, start);
        clocks.start(Seat::First, start);
        assert_eq!(clocks.deadline(), Some(start + Duration::from_secs(10)));
        clocks.finish_move(Seat::First, later);
        assert_eq!((clocks.left_ms(Seat::First, later), clocks.deadline()), (9_000, None));
    }
}
