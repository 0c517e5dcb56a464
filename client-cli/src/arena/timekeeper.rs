//! One player's time in one game.

use std::time::Duration;

use boardwire_games::Clock;

use crate::player::GameTime;

/// A whole game's clock is shared out as if this many moves were always still to come.
const MOVES_AHEAD: u32 = 20;

pub(super) struct Timekeeper {
    move_time: Option<Duration>,
    clock: Option<Clock>,
    /// The starting time and every increment so far.
    earned: Duration,
    used: Duration,
}

impl Timekeeper {
    pub(super) fn new(move_time: Option<Duration>, clock: Option<Clock>) -> Timekeeper {
        let earned = clock.map_or(Duration::MAX, |clock| Duration::from_millis(clock.starting_ms().into()));
        Timekeeper { move_time, clock, earned, used: Duration::ZERO }
    }

    pub(super) fn game_time(&self) -> Option<GameTime> {
        let left_ms = self.left().as_millis().min(i32::MAX as u128) as u32;
        self.clock.map(|clock| GameTime { initial_ms: clock.starting_ms(), left_ms })
    }

    /// What a player is told that it has for its move. One that reads the clock is offered all that is left.
    pub(super) fn offer(&self, reads_clock: bool) -> Duration {
        let left = self.left();
        let share = if reads_clock { left } else { (left / MOVES_AHEAD + self.increment()).min(left / 2) };
        share.min(self.move_time.unwrap_or(Duration::MAX))
    }

    /// How long the move may take before it is late. The clock grants its margin once a game, not once a move.
    pub(super) fn limit(&self, margin: Duration) -> Duration {
        let by_clock = self.earned.saturating_add(margin).saturating_sub(self.used);
        self.move_time.map_or(by_clock, |time| time.saturating_add(margin).min(by_clock))
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.used += time;
        self.earned += self.increment();
    }

    fn left(&self) -> Duration {
        self.earned.saturating_sub(self.used)
    }

    fn increment(&self) -> Duration {
        match self.clock {
            Some(Clock::Increment { increment_ms, .. }) => Duration::from_millis(increment_ms.into()),
            _ => Duration::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLOCK: Option<Clock> = Some(Clock::Increment { initial_ms: 10_000, increment_ms: 100 });

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_move_costs_its_time_and_earns_the_increment() {
        let mut time = Timekeeper::new(None, CLOCK);
        assert_eq!([time.offer(true), time.offer(false), time.limit(ms(50))], [10_000, 600, 10_050].map(ms));
        time.charge(ms(4_100));
        assert_eq!([time.offer(true), time.offer(false), time.limit(ms(50))], [6_000, 400, 6_050].map(ms));
        assert_eq!(time.game_time().map(|time| [time.initial_ms, time.left_ms]), Some([10_000, 6_000]));
    }

    #[test]
    fn the_margin_is_not_granted_again_once_it_is_spent() {
        let mut time = Timekeeper::new(None, CLOCK);
        time.charge(ms(10_900));
        assert_eq!([time.offer(true), time.limit(ms(1_000))], [0, 200].map(ms));
    }

    #[test]
    fn a_move_time_holds_with_a_clock_or_without() {
        for clock in [None, CLOCK] {
            let mut time = Timekeeper::new(Some(ms(200)), clock);
            time.charge(ms(500));
            assert_eq!([time.offer(true), time.offer(false), time.limit(ms(50))], [200, 200, 250].map(ms));
        }
    }
}
