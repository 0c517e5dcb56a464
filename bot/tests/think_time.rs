use boardwire_bot::think_time;
use boardwire_games::Clock;

fn think_ms(clock: Clock, remaining_ms: u32) -> u32 {
    think_time(clock, remaining_ms).as_millis() as u32
}

#[test]
fn the_longest_game_does_not_flag_even_with_lag() {
    const MOVES_ON_THE_LARGEST_BOARD: u32 = (25 * 25_u32).div_ceil(2);
    for (initial_ms, increment_ms, lag_ms) in [(60_000, 0, 25), (1_000, 0, 1), (1_000, 100, 40), (1_000, 180_000, 500)]
    {
        let clock = Clock::Increment { initial_ms, increment_ms };
        let mut remaining_ms = initial_ms;
        for played in 0..MOVES_ON_THE_LARGEST_BOARD {
            let spent_ms = think_ms(clock, remaining_ms) + lag_ms;
            assert!(spent_ms < remaining_ms, "{clock:?} flagged after {played} moves");
            remaining_ms = remaining_ms - spent_ms + increment_ms;
        }
    }
}

#[test]
fn short_turns_are_mostly_left_for_the_network() {
    assert_eq!(think_ms(Clock::PerMove { per_move_ms: 100 }, 100), 10);
    assert_eq!(think_ms(Clock::Tick { tick_ms: 50 }, 50), 10);
}

#[test]
fn thought_is_capped_by_a_second_and_by_what_is_left() {
    for clock in [
        Clock::Increment { initial_ms: u32::MAX, increment_ms: u32::MAX },
        Clock::PerMove { per_move_ms: u32::MAX },
        Clock::Tick { tick_ms: u32::MAX },
    ] {
        assert_eq!([u32::MAX, 40, 0].map(|remaining_ms| think_ms(clock, remaining_ms)), [1_000, 10, 0]);
    }
}
