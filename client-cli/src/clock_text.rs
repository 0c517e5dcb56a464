//! Time controls as people write them.

use std::time::Duration;

use boardwire_games::{Clock, normalize_typed};

pub(crate) const FORMS: &str =
    "Minutes plus seconds a move (5+2), time for each move (10s), or for snakes milliseconds a step (tick:250)";

pub(crate) fn parse(typed: &str) -> Result<Clock, String> {
    let clock = read(&normalize_typed(typed)).ok_or("a clock is written 5+2, 10s or tick:250")?;
    clock.validated().map_err(|_| {
        match clock {
            Clock::Increment { .. } => "the time must be from 1 second to 180 minutes, plus at most 180 seconds a move",
            Clock::Tick { .. } => "a tick must be from 50 to 2000 milliseconds",
            _ => "the time for each move must be from 100ms to 3600s",
        }
        .into()
    })
}

/// A length of time, such as `200ms` or `1.5s`.
pub(crate) fn duration(typed: &str) -> Result<Duration, &'static str> {
    match read(&normalize_typed(typed)) {
        Some(Clock::PerMove { per_move_ms: ms @ ..=3_600_000 }) => Ok(Duration::from_millis(ms.into())),
        _ => Err("a time is written 200ms or 1.5s, and is at most 3600s"),
    }
}

pub(crate) fn describe(clock: Clock) -> String {
    let seconds = |ms| f64::from(ms) / 1000.0;
    match clock {
        Clock::Increment { initial_ms, increment_ms } => {
            format!("{}+{}", (seconds(initial_ms) / 0.6).round() / 100.0, seconds(increment_ms))
        }
        Clock::Tick { tick_ms } => format!("real time, {tick_ms} ms a step"),
        _ => format!("{} s a move", seconds(clock.starting_ms())),
    }
}

/// What a clock face shows: `4:07`, or tenths when time is short.
pub(crate) fn countdown(ms: u32) -> String {
    let seconds = ms.div_ceil(1000);
    if ms < 10_000 {
        format!("0:0{}.{}", ms / 1000, ms % 1000 / 100)
    } else {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

fn read(text: &str) -> Option<Clock> {
    if let Some(tick) = text.strip_prefix("tick:") {
        Some(Clock::Tick { tick_ms: milliseconds(tick.trim_end_matches("ms"), 1.0)? })
    } else if let Some((minutes, seconds)) = text.split_once('+') {
        Some(Clock::Increment { initial_ms: milliseconds(minutes, 60e3)?, increment_ms: milliseconds(seconds, 1e3)? })
    } else if let Some(ms) = text.strip_suffix("ms") {
        Some(Clock::PerMove { per_move_ms: milliseconds(ms, 1.0)? })
    } else {
        Some(Clock::PerMove { per_move_ms: milliseconds(text.strip_suffix('s')?, 1e3)? })
    }
}

fn milliseconds(number: &str, unit_ms: f64) -> Option<u32> {
    number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0).map(|number| (number * unit_ms).round() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_clock_is_read_and_described() {
        for (typed, described) in [
            ("5+2", "5+2"),
            ("0.5 + 0", "0.5+0"),
            ("10S", "10 s a move"),
            ("500ms", "0.5 s a move"),
            ("tick:250", "real time, 250 ms a step"),
        ] {
            assert_eq!(describe(parse(typed).unwrap()), described);
        }
    }

    #[test]
    fn a_bare_number_or_a_value_out_of_range_is_refused() {
        for typed in ["5", "", "5+-2", "5+nan", "0+0", "1e99+0", "tick:10", "0s"] {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_face_shows_tenths_only_when_time_is_short() {
        assert_eq!([300_000, 59_001, 9_999, 0].map(countdown), ["5:00", "1:00", "0:09.9", "0:00.0"]);
    }
}
