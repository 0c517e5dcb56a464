use std::time::Duration;

use boardwire_games::Clock;

/// People dislike waiting longer than this, whatever the clock allows.
const LONGEST_MS: u32 = 1_000;
/// Never spent on searching. It covers the delays of the network and the disk in a game of hundreds of moves.
const RESERVE_MS: u32 = 10_000;
const MOVES_AHEAD: u32 = 25;

/// A safe budget for one move, when the seat's clock shows `remaining_ms`.
///
/// ```
/// use std::time::Duration;
///
/// use boardwire_games::Clock;
///
/// let clock = Clock::PerMove { per_move_ms: 5_000 };
/// assert_eq!(boardwire_bot::think_time(clock, 5_000), Duration::from_millis(500));
/// ```
pub fn think_time(clock: Clock, remaining_ms: u32) -> Duration {
    let share_ms = match clock {
        Clock::Increment { initial_ms, increment_ms } => {
            let spare_ms = remaining_ms.saturating_sub(RESERVE_MS.min(initial_ms / 2));
            spare_ms / MOVES_AHEAD + increment_ms / 2
        }
        Clock::Tick { tick_ms } => tick_ms / 5,
        _ => clock.starting_ms() / 10,
    };
    Duration::from_millis(share_ms.min(remaining_ms / 4).min(LONGEST_MS).into())
}
